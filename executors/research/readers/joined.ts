/** Makes one document of several: the messages of a mailbox, or an email and its attachments. */
import type { Document, Place, Table } from '../types.ts';
import { countLineBreaks, partAt } from './layout.ts';
import { MAX_TEXT_BYTES } from './limits.ts';

export interface Part {
  document: Document;
  /** Its name, if it is an attachment. */
  attachment?: string;
}

const SEPARATOR = '\n\n\f\n\n';

/** An attachment's own attachment is named as a path: "Fwd.eml/terms.pdf". */
function placeIn({ attachment }: Part, place: Place): Place {
  if (!attachment) return place;
  return { ...place, attachment: place.attachment ? `${attachment}/${place.attachment}` : attachment };
}

function tablesOf(part: Part): Table[] {
  return (part.document.tables?.() ?? []).map(({ name, header, rows }) => ({
    name: !part.attachment || name === part.attachment ? name : `${part.attachment}, ${name}`,
    header,
    rows: rows.map(({ place, cells }) => ({ place: placeIn(part, place), cells })),
  }));
}

function omissionsOf({ attachment, document: { omissions = [] } }: Part): string[] {
  return attachment ? omissions.map((omission) => `In attachment ${attachment}: ${omission}`) : omissions;
}

export function joinDocuments(source: string, parts: Part[]): Document {
  const kept: (Part & { firstLine: number })[] = [];
  const omissions = parts.flatMap(omissionsOf);
  let text = '';
  let size = 0;
  let firstLine = 0;
  for (const part of parts) {
    const added = part.document.text.trimEnd() + SEPARATOR;
    const addedSize = Buffer.byteLength(added);
    if (size + addedSize > MAX_TEXT_BYTES) {
      omissions.push(
        `${part.attachment ? `Attachment ${part.attachment}` : 'A message'} was left out, as the whole is too long.`,
      );
      continue;
    }
    kept.push({ ...part, firstLine });
    text += added;
    size += addedSize;
    firstLine += countLineBreaks(added);
  }
  function placeOfLine(index: number): Place {
    const part = partAt(kept, index);
    if (!part) return {};
    const line = index - part.firstLine;
    return placeIn(part, part.document.placeOfLine?.(line) ?? { line: line + 1 });
  }
  return {
    source,
    kind: 'markdown',
    text,
    placeOfLine,
    omissions: [...new Set(omissions)],
    tables: () => kept.flatMap(tablesOf),
  };
}
