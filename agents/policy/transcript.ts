/** What is worked out from the entries of a transcript. */

import { withoutEscapeCodes } from '../../executors/shared/escape-codes.ts';
import type { TranscriptEntry, TranscriptView } from '../../schemas/index.ts';
import { clip, plural } from '../base/text.ts';

/** How many lines are shown from the start of a long text, and as many from its end. */
const LINES_SHOWN = 6;
const LONGEST_LINE_SHOWN = 300;

/** A copy in which each piece of free text has been through `change`. */
export function mapEntryText(entry: TranscriptEntry, change: (text: string) => string): TranscriptEntry {
  switch (entry.kind) {
    case 'tokens':
      return entry;
    case 'tool_call':
      return { ...entry, name: change(entry.name), input: change(entry.input) };
    case 'tool_result':
      return { ...entry, ...(entry.name && { name: change(entry.name) }), text: change(entry.text) };
    default:
      return { ...entry, text: change(entry.text) };
  }
}

/** Without colours, cursor movements and secrets. The codes go first, since one in a secret would hide it. */
export function cleanEntry(entry: TranscriptEntry, redact: (text: string) => string): TranscriptEntry {
  return mapEntryText(entry, (text) => redact(withoutEscapeCodes(text)).replace(/\r\n?/g, '\n'));
}

function shortenText(text: string, way: string): string {
  const all = text.trimEnd().split('\n');
  const clipLine = (line: string): string =>
    line.length > LONGEST_LINE_SHOWN ? `${clip(line, LONGEST_LINE_SHOWN)} [the rest with ${way}]` : line;
  const hidden = all.length - 2 * LINES_SHOWN;
  if (hidden <= 1) return all.map(clipLine).join('\n');
  const gap = `[… ${plural(hidden, 'more line')} with ${way} …]`;
  return [...all.slice(0, LINES_SHOWN), gap, ...all.slice(-LINES_SHOWN)].map(clipLine).join('\n');
}

/** Cuts long tool calls, results and reasoning. Each cut names `way`, which is how to ask for the whole. */
export function shortenTranscript(view: TranscriptView, way: string): TranscriptView {
  const shorten = (entry: TranscriptEntry): TranscriptEntry =>
    ['tool_call', 'tool_result', 'reasoning'].includes(entry.kind)
      ? mapEntryText(entry, (text) => shortenText(text, way))
      : entry;
  const runs = view.runs.map((run) => ({
    ...run,
    entries: run.entries.map(({ at, entry }) => ({ at, entry: shorten(entry) })),
  }));
  return { ...view, runs };
}

/** The loop's line of progress after this entry. Undefined if the line before it should stay. */
export function progressOf(agent: string, entry: TranscriptEntry): string | undefined {
  switch (entry.kind) {
    case 'tokens':
    case 'tool_result':
      return undefined;
    case 'tool_call':
      return `${agent}: ${entry.name} ${entry.input.trim().split('\n', 1)[0]}`;
    case 'reasoning':
      return `${agent}: thinking`;
    case 'output':
      return entry.text.trim() || undefined;
    default:
      return entry.text.trim() ? `${agent}: ${entry.text}` : undefined;
  }
}
