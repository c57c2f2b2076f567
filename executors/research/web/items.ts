/** Lays out the entries of a feed or a JSON list as Markdown, with a heading for each, and gives each an identity. */
import { digestOf } from '../digest.ts';
import { oneLine } from '../readers/layout.ts';
import type { Document, Item } from '../types.ts';

export interface Entry {
  title: string;
  /** The lines under its heading. */
  body: string;
  /** What the source identifies it by, if anything. */
  key?: string;
  /** What tells it from other entries if its key does not, and is the least likely to be edited. */
  marks: string;
}

const HASH_LENGTH = 16;
/** The start of a line that Markdown would take for a heading, or for the underline of one. */
const HEADING_LIKE = /^(?=#+ |=+ |[=\-~^*]{3,}\s*$)/gm;

const hashOf = (...parts: string[]): string => digestOf(JSON.stringify(parts), HASH_LENGTH);

/** From the identity that best survives an edit to the one that best tells entries apart. */
function identitiesOf({ key = '', marks, title, body }: Entry): string[] {
  return [key, hashOf(key, marks), hashOf(key, title, body)];
}

/** Each entry gets the first of its identities that no other has. One that is listed twice is kept once. */
function identify(entries: Entry[]): Map<string, Entry> {
  const distinct = new Map(entries.map((entry) => [hashOf(entry.key ?? '', entry.title, entry.body), entry]));
  const candidates = [...distinct.values()].map((entry) => ({ entry, ids: identitiesOf(entry) }));
  const uses = new Map<string, number>();
  for (const id of candidates.flatMap(({ ids }) => ids)) uses.set(id, (uses.get(id) ?? 0) + 1);
  return new Map(candidates.map(({ entry, ids }) => [ids.find((id) => id && uses.get(id) === 1) ?? '', entry]));
}

/** A line that would read as a heading is indented by a space. */
export const withoutHeadings = (text: string): string => text.replace(HEADING_LIKE, ' ');

/** `opening` comes before the first item. */
export function listDocument(source: string, opening: string, entries: Entry[]): Document {
  const blocks = opening ? [opening] : [];
  const items: Item[] = [];
  let start = opening ? opening.length + 2 : 0;
  for (const [id, { title, body }] of identify(entries)) {
    // A heading with nothing under it would not be a passage of its own.
    const block = `## ${oneLine(title)}\n${withoutHeadings(body) || '.'}`;
    blocks.push(block);
    items.push({ id, start, end: start + block.length });
    start += block.length + 2;
  }
  return { source, kind: 'markdown', text: blocks.join('\n\n'), items, placeOfLine: () => ({}) };
}
