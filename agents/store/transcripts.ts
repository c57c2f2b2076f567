/** state/artifacts/transcripts/ID/N.jsonl holds the transcript of a loop's Nth run of an agent, one entry to a line. */

import { appendFileSync, closeSync, fstatSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tolerating } from '../../executors/shared/system-errors.ts';
import {
  fits,
  type TimedEntry,
  type TranscriptEnd,
  type TranscriptLine,
  type TranscriptStart,
} from '../../schemas/index.ts';
import { createOnce } from '../base/create-once.ts';
import { CANNOT_WRITE, ifPresent, namesIn, readRange, removeTree, succeeds } from '../base/disk.ts';
import { cleanEntry } from '../policy/transcript.ts';
import { isOlderThan } from './sweeping.ts';

const rootOf = (state: string): string => join(state, 'artifacts/transcripts');

const transcriptPath = (state: string, loop: string, run: number): string => join(rootOf(state), loop, `${run}.jsonl`);

/** The numbers of the loop's runs that have a transcript, in order. */
export function transcriptNumbers(state: string, loop: string): number[] {
  const names = namesIn(join(rootOf(state), loop)).filter((name) => /^[1-9]\d*\.jsonl$/.test(name));
  return names.map((name) => Number.parseInt(name, 10)).sort((a, b) => a - b);
}

/** Takes the next free number, so that runs which start together each get their own. Returns the file's path. */
function createFile(state: string, loop: string, content: string): string {
  const last = transcriptNumbers(state, loop).at(-1) ?? 0;
  for (let run = last + 1; ; run++) {
    const path = transcriptPath(state, loop, run);
    if (createOnce(path, content)) return path;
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

/** Undefined if it is damaged. */
function parseLine(text: string): TranscriptLine | undefined {
  try {
    const line = JSON.parse(text);
    return fits('transcript-line', line) ? line : undefined;
  } catch {
    return undefined;
  }
}

/** The first line and the last are shorter than this, in bytes. */
const LONGEST_OUTER_LINE = 2 ** 16;

/** At most `limit` bytes. A negative `offset` counts from the end. */
function readFrom(path: string, offset: number, limit: number): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const start = offset < 0 ? Math.max(0, size + offset) : Math.min(offset, size);
    return readRange(descriptor, start, Math.min(limit, size - start));
  } finally {
    closeSync(descriptor);
  }
}

/** Reads a transcript that may still be growing. A line is read once its line break has been written. */
export class TranscriptReader {
  readonly path: string;
  /** Set once the last line has been read. */
  end: TranscriptEnd | undefined;
  /** In bytes: where the next line starts. */
  offset = 0;
  /** Whether the last call of `readEntries` stopped at its limit. */
  hasReachedLimit = false;
  private latestAt = '';

  constructor(state: string, loop: string, run: number) {
    this.path = transcriptPath(state, loop, run);
  }

  /** Call it first. Undefined if the first line is damaged. */
  readStart(): TranscriptStart | undefined {
    const bytes = this.read(0, LONGEST_OUTER_LINE);
    this.offset = bytes.indexOf('\n') + 1;
    const line = parseLine(bytes.toString('utf8', 0, this.offset));
    if (!line || !('agent' in line)) return undefined;
    this.latestAt = line.started_at;
    return line;
  }

  /** Reads the last line without the entries before it. Undefined if the run has not ended. */
  readEnd(): TranscriptEnd | undefined {
    const lastLine = this.read(-LONGEST_OUTER_LINE, LONGEST_OUTER_LINE).toString().split('\n').at(-2);
    const line = parseLine(lastLine ?? '');
    return line && 'ended_at' in line ? line : undefined;
  }

  /** Those that were added since the last call, within `limit` bytes. A note stands in for a damaged line. */
  readEntries(limit = Infinity): TimedEntry[] {
    const bytes = this.read(this.offset, limit);
    this.hasReachedLimit = bytes.length === limit;
    const length = bytes.lastIndexOf('\n') + 1;
    this.offset += length;
    const entries: TimedEntry[] = [];
    for (const text of bytes.toString('utf8', 0, length).split('\n').filter(Boolean)) {
      const line = parseLine(text);
      if (line && 'ended_at' in line) {
        this.end = line;
      } else if (line && 'entry' in line) {
        this.latestAt = line.at;
        entries.push(line);
      } else {
        entries.push({ at: this.latestAt, entry: { kind: 'note', text: `A line of ${this.path} is damaged.` } });
      }
    }
    return entries;
  }

  private read(offset: number, limit: number): Buffer {
    return ifPresent(() => readFrom(this.path, offset, limit)) ?? Buffer.alloc(0);
  }
}

/** The text of each of the loop's transcripts, in order. */
export const readTranscriptFiles = (state: string, loop: string): string[] =>
  transcriptNumbers(state, loop).map((run) => readFileSync(transcriptPath(state, loop, run), 'utf8'));

export interface TranscriptOrigin {
  loop: string;
  action: number;
  worker: string;
}

/** Keeps a transcript that a worker has sent, without this home's secrets. One that is already here is not added again. */
export function importTranscript(
  state: string,
  { loop, action, worker }: TranscriptOrigin,
  sent: string,
  redact: (text: string) => string,
): void {
  const adopt = (text: string): string => {
    const line = parseLine(text);
    if (!line) return redact(text);
    if ('agent' in line) return JSON.stringify({ ...line, action, worker, holder: undefined });
    return JSON.stringify('entry' in line ? { ...line, entry: cleanEntry(line.entry, redact) } : line);
  };
  const content = sent.split('\n').map(adopt).join('\n');
  if (!readTranscriptFiles(state, loop).includes(content)) createFile(state, loop, content);
}

/** Removes the transcripts of each loop that is not `inUse` and has had none written since `cutoff`. */
export function removeTranscripts(state: string, cutoff: number, inUse: ReadonlySet<string>): void {
  for (const loop of namesIn(rootOf(state))) {
    const folder = join(rootOf(state), loop);
    const isOld = namesIn(folder).every((name) => isOlderThan(join(folder, name), cutoff));
    if (isOld && !inUse.has(loop)) removeTree(folder);
  }
}
