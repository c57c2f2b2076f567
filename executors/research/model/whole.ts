/** Has a model read documents from start to end. If they do not fit in one request, it takes notes on them part by part. */
import type { Coverage } from '../../../schemas/index.ts';
import { describeCitation } from '../../../schemas/places.ts';
import { placeOf } from '../citations.ts';
import type { Document } from '../types.ts';
import { findQuote, objectToClaims } from './claims.ts';
import { formatPassages, type QuotablePassage, sizeOf, sizeOfAll } from './material.ts';
import type { Session } from './session.ts';

/** In one attempt. */
const MAX_PARTS = 40;
/** In bytes: about what a claim and its quote take. */
const NOTE_SIZE = 500;
const MAX_NOTES_OF_A_PART = 20;
/** Some of the room is kept for what the model may ask for next. */
const SHARE_OF_ROOM = 0.8;

type Part = QuotablePassage[];

/** It stops one part after `most`, so that a huge document is not held in memory passage by passage. */
function divide(documents: Document[], { inquiry, material }: Session, most: number): Part[] {
  const parts: Part[] = [];
  let size = Infinity;
  for (const document of documents) {
    for (const { start, end } of inquiry.newPassagesOf(document)) {
      const passage = { document, start, end };
      if (size + sizeOf(passage) > material.room) {
        if (parts.length > most) return parts;
        parts.push([]);
        size = 0;
      }
      parts.at(-1)?.push(passage);
      size += sizeOf(passage);
    }
  }
  return parts;
}

/** Undefined if no model gave a usable reply. A note whose quote is not in the part is dropped. */
async function takeNotes(part: Part, position: string, count: number, session: Session): Promise<Part | undefined> {
  const { tools, text } = session.inquiry;
  const passages = formatPassages(part);
  tools.progress(`reading part ${position}`);
  const reply = await tools.model.ask({
    role: 'research',
    prompt: tools.prompts.render('research-part', { brief: session.brief, position, count: `${count}`, passages }),
    schema: 'research-notes',
    objections({ claims }) {
      const objections = objectToClaims(claims, part);
      return objections.length > claims.length / 2 ? objections : [];
    },
    reuseKey: JSON.stringify([text, session.guidance, passages]),
  });
  return reply?.claims.flatMap((claim) => {
    const excerpt = findQuote(claim, part);
    return excerpt ? [{ ...excerpt, remark: `Your note from part ${position}: ${claim.text}` }] : [];
  });
}

/** If the notes do not all fit, every part loses its last ones, so that the end of a document fares as well as its start. */
function fitNotes(notesByPart: Part[], room: number): Part[] {
  const firstOfEach = (count: number): Part[] => notesByPart.map((notes) => notes.slice(0, count));
  let count = MAX_NOTES_OF_A_PART;
  while (count > 1 && sizeOfAll(firstOfEach(count).flat()) > room) count--;
  return firstOfEach(count);
}

/** `unread` is the first passage that was not read, if there is one. */
function coverageOf(documents: Document[], unread: QuotablePassage | undefined): Coverage[] {
  const stoppedIn = unread ? documents.indexOf(unread.document) : documents.length;
  return documents.map((document, index) => {
    const { source } = document;
    if (index < stoppedIn) return { source };
    const start = index === stoppedIn ? (unread?.start ?? 0) : 0;
    if (!start) return { source, missed: `all of ${source}` };
    const share = Math.ceil(100 * (1 - start / document.text.length));
    return { source, missed: `the last ${share}%, from ${describeCitation({ source, ...placeOf(document, start) })}` };
  });
}

/** Shows the documents whole if they take no more than their share of the room that is left. */
export function showIfShort(documents: Document[], session: Session): boolean {
  const { material } = session;
  const [part = [], another] = divide(documents, session, 1);
  if (another || sizeOfAll(part) > SHARE_OF_ROOM * material.roomLeft) return false;
  material.add(part);
  return true;
}

async function readInParts(documents: Document[], session: Session): Promise<QuotablePassage | undefined> {
  const { material } = session;
  const room = SHARE_OF_ROOM * material.roomLeft;
  const most = Math.min(MAX_PARTS - session.partsRead.length, Math.floor(room / NOTE_SIZE));
  const parts = divide(documents, session, most);
  const readable = parts.slice(0, most);
  const count = Math.min(MAX_NOTES_OF_A_PART, Math.floor(room / NOTE_SIZE / readable.length));
  const notesByPart: Part[] = [];
  for (const [index, part] of readable.entries()) {
    const notes = await takeNotes(part, `${index + 1} of ${readable.length}`, count, session);
    if (!notes) break;
    notesByPart.push(notes);
    session.partsRead.push(part);
  }
  let partsShown = 0;
  for (const notes of fitNotes(notesByPart, room)) {
    // A part whose notes the model will not see might as well not have been read.
    if (sizeOfAll(notes) > material.roomLeft) break;
    material.add(
      notes.sort((a, b) => documents.indexOf(a.document) - documents.indexOf(b.document) || a.start - b.start),
    );
    partsShown++;
  }
  return parts[partsShown]?.[0];
}

/** Records in the session how much of each was read. */
export async function readWhole(documents: Document[], session: Session): Promise<void> {
  const unread = showIfShort(documents, session) ? undefined : await readInParts(documents, session);
  for (const coverage of coverageOf(documents, unread)) session.covered.set(coverage.source, coverage);
}
