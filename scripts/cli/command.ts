import { usageError } from '../../agents/base/errors.ts';
import { nearest } from '../../agents/base/text.ts';
import type { Runtime } from '../../agents/runtime/runtime.ts';

export interface Invocation<Options = Record<string, unknown>> {
  args: string[];
  options: Options;
  json: boolean;
  home(): string;
  open(home?: string): Promise<Runtime>;
  /** Prints at once, and never among JSON. */
  say(text: string): void;
}

export interface CommandSpec<View = unknown, Options = Record<string, unknown>> {
  usage: string;
  summary: string;
  group: 'Work' | 'Look' | 'Decide' | 'Set up';
  options?: Record<string, string>;
  examples: string[];
  /** The schema of its `--json` output, in schemas/commands/. */
  view: string;
  run(call: Invocation<Options>): Promise<View>;
  /** The view's text has been made safe for a terminal. */
  render(view: View, call: Invocation<Options>): string;
  exitCode?(view: View): number;
}

export const command = <View, Options = object>(spec: CommandSpec<View, Options>): CommandSpec => spec as CommandSpec;

export const nameOf = ({ usage }: Pick<CommandSpec, 'usage'>): string => usage.split(' ')[0] ?? '';

export function numberOption(flag: string, typed: string | undefined, fallback: number): number {
  if (typed === undefined) return fallback;
  if (/^\d+(\.\d+)?$/.test(typed)) return Number(typed);
  throw usageError('usage', `${flag} takes a number, not "${typed}".`, `For example, ${flag} 30.`);
}

/** The first signal lets work end in good order, and the second does not wait. */
export function stopOnSignals(stopping: AbortController): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => (stopping.signal.aborted ? process.exit(130) : stopping.abort()));
  }
}

export function oneOf<Word extends string>(what: string, typed: string, words: Word[]): Word {
  const word = words.find((each) => each === typed.toLowerCase());
  if (word) return word;
  throw usageError(
    'usage',
    `${what} takes ${words.join(', ')}, not "${typed}".`,
    `Did you mean "${nearest(typed, words)}"?`,
  );
}
