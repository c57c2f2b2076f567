/** Finds the files that a request mentions by name, as in "How long is the notice in lease.pdf?" */
import { basename } from 'node:path';
import { withoutUrls } from '../../shared/urls.ts';
import { isDocumentName } from '../readers/index.ts';
import type { Source } from './library.ts';

const FILE_NAME = /[\p{L}\p{N}_][\p{L}\p{N}_./-]{0,200}\.[a-z][a-z\d]{1,6}(?![a-z\d])/giu;
const NAME_CHARACTER = /[a-z\d_-]/;

const comparable = (text: string): string => text.normalize('NFC').toLowerCase();

function mentions(request: string, name: string): boolean {
  const at = request.indexOf(name);
  if (at < 0) return false;
  const neighbours = request.charAt(at - 1) + request.charAt(at + name.length);
  return !NAME_CHARACTER.test(neighbours);
}

/** A path is mentioned by all of it, or by its last part if that is how no other file is mentioned in full. */
export function findMentioned(text: string, sources: Source[]): Source[] {
  const request = comparable(withoutUrls(text));
  const files = sources.filter(({ kind, name }) => kind === 'file' && /.\.\w+$/.test(basename(name)));
  const byLastPart = files.filter(({ name }) => mentions(request, comparable(basename(name))));
  const inFull = byLastPart.filter(({ name }) => name.includes('/') && mentions(request, comparable(name)));
  const taken = new Set(inFull.map(({ name }) => basename(name)));
  return byLastPart.filter((file) => inFull.includes(file) || !taken.has(basename(file.name)));
}

/** The names in a request that look like a document's, and that no source has. */
export function findMissing(text: string, sources: Source[]): string[] {
  const names = withoutUrls(text).match(FILE_NAME) ?? [];
  const known = sources.map(({ name }) => comparable(name));
  // A name that is written without a space before it, as in Chinese, has taken in the words before it.
  const isKnown = (name: string): boolean => known.some((path) => path.endsWith(name) || name.endsWith(basename(path)));
  return [...new Set(names)].filter((name) => isDocumentName(name) && !isKnown(comparable(name)));
}
