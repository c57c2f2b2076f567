/** Which tests ran, as far as the runner's own output says. */
import type { Check } from '../../../schemas/index.ts';
import { pass, review, some } from '../../shared/check.ts';
import type { Trial } from '../../shared/trial.ts';
import type { Change } from './change.ts';

const sum = (text: string, pattern: RegExp): number =>
  [...text.matchAll(pattern)].reduce((total, [, count]) => total + Number(count), 0);

/** Each gives the tests that passed or failed, or undefined if the output is not its runner's. */
const COUNTERS: ((output: string) => number | undefined)[] = [
  // node:test and tape
  (output) => (/^[#ℹ] tests +\d+/m.test(output) ? sum(output, /^[#ℹ] (?:pass|fail) +(\d+)/gm) : undefined),
  // pytest, Jest, Vitest and cargo
  (output) => {
    const lines = output.match(/^(?:=* ?(?:\d+ \w+,? )+in [\d.]+s|=* ?no tests ran| *Tests:? +\d|test result: ).*/gm);
    return lines ? sum(lines.join(' '), /(?<!\d)(\d+) (?:passed|failed)/g) : undefined;
  },
  // unittest
  (output) =>
    /^Ran \d+ tests? in/m.test(output)
      ? sum(output, /^Ran (\d+) tests? in/gm) - sum(output, /(?:skipped|expected failures)=(\d+)/g)
      : undefined,
  // Mocha
  (output) => (/^ +\d+ passing/m.test(output) ? sum(output, /^ +(\d+) (?:passing|failing)/gm) : undefined),
  // Plain TAP, and go test -v
  (output) =>
    /^(1\.\.\d+|=== RUN)/m.test(output)
      ? (output.match(/^(?:(?:not )?ok \d(?!.*# *(?:skip|todo))|--- (?:PASS|FAIL))/gim)?.length ?? 0)
      : undefined,
];

const NAMES =
  /^ *(?:(?:not )?ok \d+ - (?!.*# (?:SKIP|TODO))(.+)|--- (?:PASS|FAIL): (\S+).*|test (\S+) \.\.\. (?:ok|FAILED)|(?=\S+::\S)(\S+) (?:PASSED|FAILED).*)$/gm;

function inventoryOf({ ran }: Trial): { count?: number; names: Set<string> } {
  const outputs = ran
    .filter(({ stage }) => stage === 'check')
    .map(({ finished }) => finished.output.replace(/\p{Cc}\[[\d;]*m/gu, ''));
  const counts = outputs.flatMap(
    (output) => COUNTERS.map((counter) => counter(output)).find((count) => count !== undefined) ?? [],
  );
  const names = outputs.flatMap((output) =>
    [...output.matchAll(NAMES)].map((match) => match.slice(1).find(Boolean) ?? ''),
  );
  // A file that fails to load is reported as one test, under its own name.
  return {
    count: counts.length ? counts.reduce((a, b) => a + b) : undefined,
    names: new Set(names.filter((name) => !/\.[cm]?[jt]s$/.test(name))),
  };
}

export function compareInventories(baseTrial: Trial, trial: Trial, { files, isTest }: Change): Check[] {
  const [before, after] = [inventoryOf(baseTrial), inventoryOf(trial)];
  if (before.count === undefined) return [];
  const blamed = some(files.map(({ path }) => path));
  const lost = [...before.names].filter((name) => !after.names.has(name));
  // A test that was edited may only have been renamed.
  const mayBeRenamed = files.some(({ path, status }) => status !== 'A' && isTest(path));
  if ((after.count ?? 0) >= Math.max(before.count, 1) && (mayBeRenamed || !lost.length))
    return [pass('tests run', `${after.count} ran, and ${before.count} on the base.`)];
  const missing = lost.length ? ` Missing: ${some(lost, 5)}.` : '';
  return [
    review(
      'tests run',
      `Fewer of the base’s tests ran: ${before.count} before, and ${after.count ?? 'none reported'} now, after changes to ${blamed}.${missing}`,
    ),
  ];
}
