/** state/artifacts/transcripts/ID/N.jsonl holds the transcript of a loop's Nth run of an agent, one entry to a line. */

import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tolerating } from '../../executors/shared/system-errors.ts';
import type { TranscriptLine, TranscriptStart } from '../../schemas/index.ts';
import { CANNOT_WRITE, makeFolder, namesIn, succeeds } from '../base/disk.ts';

const rootOf = (state: string): string => join(state, 'artifacts/transcripts');

export const transcriptPath = (state: string, loop: string, run: number): string =>
  join(rootOf(state), loop, `${run}.jsonl`);

/** The numbers of the loop's runs that have a transcript, in order. */
export function transcriptNumbers(state: string, loop: string): number[] {
  const names = namesIn(join(rootOf(state), loop)).filter((name) => /^[1-9]\d*\.jsonl$/.test(name));
  return names.map((name) => Number.parseInt(name, 10)).sort((a, b) => a - b);
}

/** Takes the next free number, so that runs which start together each get their own. Returns the file's path. */
function createFile(state: string, loop: string, content: string): string {
  makeFolder(join(rootOf(state), loop));
  const last = transcriptNumbers(state, loop).at(-1) ?? 0;
  for (let run = last + 1; ; run++) {
    const path = transcriptPath(state, loop, run);
    if (succeeds(['EEXIST'], () => writeFileSync(path, content, { flag: 'wx' }))) return path;
  }
}

/** Appends one line, and returns its size in bytes. Undefined if the disk would not take it. */
export type AppendLine = (line: TranscriptLine) => number | undefined;

/** A full or read-only disk loses lines, and never stops the run. */
export function createTranscriptFile(state: string, loop: string, start: TranscriptStart): AppendLine {
  const path = tolerating(CANNOT_WRITE, () => createFile(state, loop, `${JSON.stringify(start)}\n`));
  let mayBeTorn = false;
  return (line) => {
    if (!path) return undefined;
    const text = `${mayBeTorn ? '\n' : ''}${JSON.stringify(line)}\n`;
    mayBeTorn = !succeeds([...CANNOT_WRITE, 'ENOENT'], () => appendFileSync(path, text));
    return mayBeTorn ? undefined : Buffer.byteLength(text);
  };
}
