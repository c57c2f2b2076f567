/** The difference that the owner is shown. */
import { FILE_HEADERS_ONLY, formatPatch, type StructuredPatchHunk, structuredPatch } from 'diff';
import { decodeText } from '../../schemas/text.ts';
import type { WritableFile } from '../capabilities/writer.ts';

/** A diff's time grows with the square of this. */
const MAX_DIFFERING_LINES = 1000;
/** Characters that would hide or reorder the text around them on a screen. */
const DECEPTIVE = /(?![\t\n])[\p{Cc}\u200b\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu;

const linesOf = (text: string): string[] => (text ? text.replace(/\n$/, '').split('\n') : []);

/** One hunk that replaces everything after the lines with which both texts start. */
function coarseHunk(before: string, after: string): StructuredPatchHunk {
  const oldLines = linesOf(before);
  const newLines = linesOf(after);
  let shared = 0;
  while (shared < oldLines.length && oldLines[shared] === newLines[shared]) shared++;
  const removed = oldLines.slice(shared).map((line) => `-${line}`);
  const added = newLines.slice(shared).map((line) => `+${line}`);
  const start = shared + 1;
  return {
    oldStart: start,
    oldLines: removed.length,
    newStart: start,
    newLines: added.length,
    lines: [...removed, ...added],
  };
}

/** A unified diff of the decoded texts. A character that cannot be seen is shown as `<U+202E>`. */
export function patchOf({ path, bytes }: WritableFile, newBytes: Buffer): string {
  const before = bytes ? decodeText(bytes) : '';
  const after = decodeText(newBytes);
  const oldFileName = bytes ? `a/${path}` : '/dev/null';
  const newFileName = `b/${path}`;
  const options = { context: 3, maxEditLength: MAX_DIFFERING_LINES };
  const hunks = structuredPatch(oldFileName, newFileName, before, after, undefined, undefined, options)?.hunks;
  const headers = { oldFileName, newFileName, oldHeader: undefined, newHeader: undefined };
  const patch = formatPatch({ ...headers, hunks: hunks ?? [coarseHunk(before, after)] }, FILE_HEADERS_ONLY);
  return patch.replace(
    DECEPTIVE,
    (character) => `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`,
  );
}
