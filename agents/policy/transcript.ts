/** What is worked out from the entries of a transcript. */

import type { TranscriptEntry } from '../../schemas/index.ts';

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
