import { NAME_SEPARATOR, type TestResults } from './types.ts';

/** The owner may give a test's whole name, or any end of it that starts at a word of its own. */
export function isKnownFailure(name: string, known: string[]): boolean {
  const normalise = (text: string): string => text.trim().replace(/\s*(::|›|»)\s*/g, NAME_SEPARATOR);
  const whole = normalise(name);
  return known.map(normalise).some((each) => whole === each || whole.endsWith(`${NAME_SEPARATOR}${each}`));
}

/** A suite that cannot start is not a few red tests, which the owner could choose to live with. */
export const couldNotStart = (tests: TestResults): boolean => !tests.passedCount && !tests.failedCount;

export function failsOnlyKnownTests(tests: TestResults | undefined, known: string[]): boolean {
  if (!tests || couldNotStart(tests) || tests.failed.length < tests.failedCount) return false;
  const failing = [...tests.failed, ...tests.broken];
  return failing.length > 0 && failing.every((name) => isKnownFailure(name, known));
}
