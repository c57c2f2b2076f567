/** What the page of one loop asks for. */

import { isUtf8 } from 'node:buffer';
import { usageError } from '../../agents/api/basics.ts';
import { outlineReview, readChangedBlob } from '../../agents/api/review.ts';
import { evidenceOfLoop, log, readEvidence, showInFull, transcriptExcerpt } from '../../agents/api/views.ts';
import type { TranscriptExcerpt } from '../../schemas/evidence.ts';
import type { LoopPageData } from './loop-shapes.ts';
import { type ApiRequest, FileReply } from './route.ts';

/** It is polled, and so leaves out the patch and the transcripts, which can be large. */
export function loopPage({ runtime, params: { id = '' } }: ApiRequest): LoopPageData {
  const loop = showInFull(runtime, id);
  const parent = loop.parent ? runtime.store.loop(loop.parent) : undefined;
  return {
    loop,
    parent: parent ? { id: parent.id, title: parent.title } : null,
    timeline: log(runtime, { loop: loop.id, limit: Infinity }),
    evidence: evidenceOfLoop(runtime, loop.id),
    ...outlineReview(runtime, loop.id),
  };
}

function wholeNumber(name: string, typed: string): number {
  if (/^\d{1,15}$/.test(typed)) return Number(typed);
  throw usageError('bad_request', `The ${name} must be a whole number, not "${typed}".`, 'For example, 1.');
}

export function runTranscript({ runtime, params: { id = '', run = '' }, query }: ApiRequest): TranscriptExcerpt {
  return transcriptExcerpt(runtime, id, wholeNumber('run', run), wholeNumber('offset', query.get('from') ?? '0'));
}

/** A file is untrusted, so whatever its name, it goes as plain bytes that no browser runs. */
function untrustedFile({ settings }: ApiRequest['runtime'], bytes: Buffer): FileReply {
  // Latin-1 maps each byte to one character and back, so a file that holds no secret comes through unchanged.
  const encoding = isUtf8(bytes) ? 'utf8' : 'latin1';
  const redacted = settings.secrets.redact(bytes.toString(encoding));
  return new FileReply('application/octet-stream', Buffer.from(redacted, encoding));
}

export async function evidenceFile({ runtime, params: { id = '', sha256 = '' } }: ApiRequest): Promise<FileReply> {
  return untrustedFile(runtime, await readEvidence(runtime, id, sha256));
}

export async function changedFile({
  runtime,
  params: { id = '', attempt = '', blob = '' },
}: ApiRequest): Promise<FileReply> {
  return untrustedFile(runtime, await readChangedBlob(runtime, id, wholeNumber('attempt', attempt), blob));
}
