/** The record of the passages that a schedule's earlier runs have read, by which a run reports only what is new. */
import { createHash } from 'node:crypto';
import type { Artifact } from '../../../schemas/index.ts';
import { type Document, type ResearchTools, SEEN_FILE, type Span } from '../types.ts';

const MAX_FINGERPRINTS = 50_000;
const FINGERPRINT_LENGTH = 12;

/** Outer headings, such as a feed's title, belong to whichever passage comes first, so they must not identify it. */
const OUTER_HEADINGS = /^(\s*#+ .*\n(?=\s*#+ ))*/;

export function fingerprintOf({ source, text }: Document, { start, end }: Span): string {
  const content = text.slice(start, end).replace(OUTER_HEADINGS, '').trim();
  const hash = createHash('sha256').update(source + content);
  return hash.digest('base64url').slice(0, FINGERPRINT_LENGTH);
}

/** Empty if there is no record, or it can no longer be read. */
export async function readSeen(record: Artifact | undefined, { artifacts }: ResearchTools): Promise<Set<string>> {
  if (!record) return new Set();
  const content = await artifacts.read(record).catch(() => '');
  return new Set(content.toString().split('\n').filter(Boolean));
}

/** Give the newest first, since the last are dropped from a record that is full. */
export function saveSeen(fingerprints: string[], { artifacts }: ResearchTools): Promise<Artifact> {
  const kept = [...new Set(fingerprints)].slice(0, MAX_FINGERPRINTS);
  return artifacts.save(SEEN_FILE, kept.join('\n'));
}
