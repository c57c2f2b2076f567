/** Reads the reports that the hooks wrote. */
import { join } from 'node:path';
import { limitedReader, listFolder } from './files.ts';
import type { ReportLine } from './hooks/protocol.ts';
import { addResult, hasFailure, isEmpty, newRun, type Run } from './run.ts';

export interface Reports {
  runs: Run[];
  /** The runners that failed, or may have, and whose report does not say how. */
  unexplained: Set<string>;
}

const REPORT_NAME = /^(node|vitest|jest|mocha|ava|pytest|go)\.[\d-]+\.jsonl$/;

function parseLine(text: string): ReportLine | undefined {
  try {
    const line = JSON.parse(text);
    if (line.event === 'finished' || (line.event === 'exited' && typeof line.code === 'number')) return line;
    const hasName = line.name.length > 0 && line.name.every((part: unknown) => typeof part === 'string');
    return hasName && ['passed', 'failed', 'broken'].includes(line.event) ? line : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined if a line is malformed. */
function parseLines(text: string): ReportLine[] | undefined {
  const lines: ReportLine[] = [];
  for (const [written] of text.matchAll(/[^\n]+/g)) {
    const line = parseLine(written);
    if (!line) return undefined;
    lines.push(line);
  }
  return lines;
}

/** Go finishes once for each package. */
function splitIntoRuns(runner: string, lines: ReportLine[]): { finished: Run[]; unfinished: Run } {
  const finished: Run[] = [];
  let current = newRun(runner);
  for (const line of lines) {
    if (line.event === 'finished') {
      finished.push(current);
      current = newRun(runner);
    } else if (line.event !== 'exited') addResult(current, line.event, line.name);
  }
  return { finished, unfinished: current };
}

/** Undefined if the report is malformed, or has no results although its runner did not succeed. */
function parseReport(runner: string, text: string): Run[] | undefined {
  const lines = parseLines(text);
  if (!lines) return undefined;
  const { finished, unfinished } = splitIntoRuns(runner, lines);
  const runs = isEmpty(unfinished) ? finished : [...finished, unfinished];
  const exitCode = lines.find((line) => line.event === 'exited')?.code;
  const last = runs.at(-1);
  if (!last) return exitCode === 0 ? [] : undefined;
  const wasCutShort = last === unfinished || exitCode === undefined;
  const hasOtherFailure = exitCode !== 0 && !runs.some(hasFailure);
  if ((wasCutShort || hasOtherFailure) && !last.broken.length) last.broken.push(runner);
  return runs;
}

export function readReports(folder: string): Reports {
  const read = limitedReader();
  const reports: Reports = { runs: [], unexplained: new Set() };
  for (const { name } of listFolder(folder)) {
    const runner = REPORT_NAME.exec(name)?.[1];
    if (!runner) continue;
    const text = read(join(folder, name));
    const runs = text === undefined ? undefined : parseReport(runner, text);
    if (!runs) reports.unexplained.add(runner);
    for (const run of runs ?? []) reports.runs.push(run);
  }
  return reports;
}
