/** Reads the files that came with a request, from their saved bytes. */
import type { Artifact } from '../../schemas/index.ts';
import { isPicture, readAttachment } from '../shared/attachments.ts';
import { withDistinctNames } from './distinct-names.ts';
import { redactDocument } from './documents.ts';
import { readBytes } from './readers/index.ts';
import { MAX_FILE_BYTES, TOO_LARGE } from './readers/limits.ts';
import type { Reading, ResearchTools } from './types.ts';

export const READABLE_KINDS =
  'What can be read is plain text, Markdown, CSV, JSON, HTML, code, Word, Excel, PowerPoint, OpenDocument, notebooks, email, and a PDF that has text in it.';

/** By the name under which each is cited: its own, with a number if an earlier file has the same. */
export function nameAttachments(files: Artifact[] = []): Map<string, Artifact> {
  const named = withDistinctNames(files.map((file) => ({ name: file.name, file })));
  return new Map(named.map(({ name, file }) => [name, file]));
}

/** `source` is the name that it is cited by. Secrets are masked. */
export async function readAttached(
  source: string,
  file: Artifact,
  { artifacts, secrets }: ResearchTools,
): Promise<Reading> {
  if (isPicture(file)) return { problem: 'it is a picture, which must be sent by itself' };
  if (file.bytes > MAX_FILE_BYTES) return { problem: TOO_LARGE };
  const reading = await readBytes(source, file.name, await readAttachment(file, artifacts));
  if ('problem' in reading) return reading;
  if (!reading.document.text.trim()) return { problem: 'it is empty' };
  return { document: redactDocument(reading.document, secrets) };
}
