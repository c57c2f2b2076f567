/** Keeps the transcript of an agent's run: without secrets, within a size, and as the loop's line of progress. */

import type { TimedEntry, TranscriptEntry } from '../../schemas/index.ts';
import type { Clock } from '../base/clock.ts';
import { cutMiddle, plural } from '../base/text.ts';
import { instant } from '../base/time.ts';
import type { Transcript } from '../capabilities/context.ts';
import { EntryTally, type RunAccount, usageOfRun } from '../policy/run-usage.ts';
import { cleanEntry, mapEntryText, progressOf } from '../policy/transcript.ts';
import type { AppendLine } from '../store/transcripts.ts';

const LONGEST_TEXT = 100_000;
/** Past this size, entries are held back, and only the last of them are written, when the run ends. */
const LARGEST_FILE = 8 * 2 ** 20;
const LAST_ENTRIES = 200;
const LONGEST_TEXT_OF_LAST = 10_000;

interface TranscriptParts {
  agent: string;
  append: AppendLine;
  clock: Pick<Clock, 'now'>;
  redact(text: string): string;
  progress(line: string): void;
}

export function createTranscript({ agent, append, clock, redact, progress }: TranscriptParts): Transcript {
  const heldBack: TimedEntry[] = [];
  const tally = new EntryTally();
  let bytes = 0;
  let leftOut = 0;
  let unwritten = 0;
  let isClosed = false;

  const noteNow = (text: string): number | undefined =>
    append({ at: instant(clock.now()), entry: { kind: 'note', text } });

  function noteUnwritten(): void {
    if (!unwritten) return;
    const written = noteNow(`${plural(unwritten, 'entry', 'entries')} could not be written to the disk.`);
    if (written) unwritten = 0;
  }

  function write(at: string, entry: TranscriptEntry): void {
    noteUnwritten();
    const written = append({ at, entry });
    if (written) bytes += written;
    else unwritten++;
  }

  function holdBack(at: string, entry: TranscriptEntry): void {
    if (!heldBack.length) {
      noteNow(`The transcript is at its limit of 8 MB. Its last ${LAST_ENTRIES} entries are added when the run ends.`);
    }
    heldBack.push({ at, entry });
    if (heldBack.length <= LAST_ENTRIES) return;
    heldBack.shift();
    leftOut++;
  }

  function add(given: TranscriptEntry): void {
    if (isClosed) return;
    const isFull = bytes >= LARGEST_FILE;
    // Secrets go first, since a cut could leave a part of one that is no longer recognised.
    const entry = mapEntryText(cleanEntry(given, redact), (text) =>
      cutMiddle(text, isFull ? LONGEST_TEXT_OF_LAST : LONGEST_TEXT),
    );
    tally.add(entry);
    const at = instant(clock.now());
    if (isFull) holdBack(at, entry);
    else write(at, entry);
    const line = progressOf(agent, entry);
    if (line) progress(line);
  }

  function close(account?: RunAccount): void {
    if (isClosed) return;
    isClosed = true;
    if (leftOut) noteNow(`Left out here: ${plural(leftOut, 'entry', 'entries')}.`);
    for (const { at, entry } of heldBack) write(at, entry);
    noteUnwritten();
    append({ ended_at: instant(clock.now()), usage: account && usageOfRun(tally, account) });
  }

  return { add, close };
}
