/**
 * What the hooks, which run in the sandbox, agree on with the code that installs them and reads their reports.
 * `pytest-plugin.py` follows it too.
 *
 * A run of a check has a folder of its own. Each start of a test runner makes one report in it, a file of JSON lines
 * that is named `<runner>.<unique>.jsonl`.
 */
import { join } from 'node:path';

export type Outcome = 'passed' | 'failed' | 'broken';

/** `finished` says that the runner came to its normal end. `exited` is the last line, unless it was killed. */
export type ReportLine = { event: Outcome; name: string[] } | { event: 'finished' } | { event: 'exited'; code: number };

export const formatLine = (line: ReportLine): string => `${JSON.stringify(line)}\n`;

export interface Layout {
  /** It is named node_modules so that coverage tools and transpilers leave the hooks alone. */
  hooks: string;
  /** Goes on PATH. */
  shims: string;
  /** Goes on PYTHONPATH. */
  python: string;
  reports: string;
  /** Goes in NODE_OPTIONS, with its final space. */
  nodeOption: string;
}

export function layoutOf(folder: string): Layout {
  const hooks = join(folder, 'node_modules');
  return {
    hooks,
    shims: join(folder, 'bin'),
    python: join(folder, 'python'),
    reports: join(folder, 'reports'),
    nodeOption: `--require ${JSON.stringify(join(hooks, 'preload.cjs'))} `,
  };
}

/** Holds the paths of the report and of Mocha, as JSON, because Mocha may load the listener in another process. */
export const MOCHA_REPORT_VARIABLE = 'LOOP_MOCHA_REPORT';
