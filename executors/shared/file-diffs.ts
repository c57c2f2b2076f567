/** Reads a patch as a list of files, each with its hunks and its counts. */

import { parsePatch, type StructuredPatch, type StructuredPatchHunk } from 'diff';
import type { FileDiff, Hunk } from '../../schemas/review.ts';
import { bytesOf, readable } from './bytes.ts';
import { dataFormatOf } from './data-formats.ts';
import { shellWord } from './shell-word.ts';

/** The bytes of a larger binary file are not given. */
const LARGEST_BINARY = 200_000;
/** As far as git looks for a NUL. */
const START_SEARCHED = 8000;

const EXECUTABLE = '100755';
const KINDS_BY_MODE: Record<string, FileDiff['kind']> = { '120000': 'symlink', '160000': 'submodule' };

// Only a line feed starts a line in a patch, so none of these uses `^` or `.`.
const FILE_START = /(?<=\n)(?=diff --git )/;
const HEADER_END = /\n(?:--- |GIT binary patch\n|Binary files )/;
const UNCHANGED_MODE = /\nindex \S+ (\d+)/;
const WHOLE_BLOB_IDS = /\nindex ([\da-f]{40,})\.\.([\da-f]{40,})/;
const HUNK_HEADER = /\n@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@ ?([^\n]*)/g;

/** The name without git's `a/` or `b/`. Undefined for the side on which there is no file. */
const pathOf = (name = '/dev/null'): string | undefined =>
  name === '/dev/null' ? undefined : readable(name.replace(/^[ab]\//, ''));

function statusOf(header: StructuredPatch): FileDiff['status'] {
  const { isRename, isCopy, isCreate, isDelete, oldFileName, newFileName } = header;
  if (isRename) return 'renamed';
  if (isCopy) return 'copied';
  if (isCreate || !pathOf(oldFileName)) return 'added';
  return isDelete || !pathOf(newFileName) ? 'deleted' : 'modified';
}

function readHunk(hunk: StructuredPatchHunk, header: string[] = []): Hunk {
  const { oldStart, oldLines, newStart, newLines, lines } = hunk;
  const [, oldCount = 1, newCount = 1, heading = ''] = header;
  // The library lets a hunk lack its only old line, or its only new one.
  if (oldLines !== Number(oldCount) || newLines !== Number(newCount)) throw new Error('A hunk lacks a line.');
  return { old_start: oldStart, new_start: newStart, heading: readable(heading), lines: lines.map(readable) };
}

function countLines(hunks: Hunk[], sign: '+' | '-'): number {
  let count = 0;
  for (const { lines } of hunks) count += lines.filter((line) => line.startsWith(sign)).length;
  return count;
}

/** An early NUL is enough for git, but text that is otherwise UTF-8 can still be read, and run. */
const holdsBinary = (section: string): boolean =>
  section.slice(0, START_SEARCHED).includes('\0') && !section.isWellFormed();

/** The lines that have one of these signs, as they are in the file. */
function linesWith(signs: string, lines: string[]): string[] {
  return lines.filter((line) => signs.includes(line.charAt(0))).map((line) => line.slice(1));
}

/** With the line feeds between them. */
function countBytes(lines: string[]): number {
  let count = Math.max(lines.length - 1, 0);
  for (const line of lines) count += bytesOf(line).length;
  return count;
}

function describeOmitted(
  { path, new_mode }: Pick<FileDiff, 'path' | 'new_mode'>,
  hunks: StructuredPatchHunk[],
): FileDiff['omitted'] {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const bytes = countBytes(linesWith('+', lines)) || countBytes(linesWith('-', lines));
  const [first] = hunks;
  const start = first && first.newStart <= 1 ? linesWith('+ ', first.lines).join('\n') : undefined;
  return {
    bytes,
    quoted_path: shellWord(path),
    format:
      new_mode === EXECUTABLE
        ? undefined
        : dataFormatOf(path, start === undefined ? undefined : bytesOf(start.slice(0, START_SEARCHED))),
  };
}

function blobsIn(section: string): Pick<FileDiff, 'old_blob' | 'new_blob'> {
  const ids = WHOLE_BLOB_IDS.exec(section)?.slice(1) ?? [];
  const [old_blob, new_blob] = ids.map((id) => (/^0+$/.test(id) ? undefined : id));
  return { old_blob, new_blob };
}

function describeFile(
  header: StructuredPatch,
  parsed: StructuredPatchHunk[],
  readHunks: () => Hunk[],
  section: string,
): FileDiff {
  const oldPath = pathOf(header.oldFileName);
  const path = pathOf(header.newFileName) ?? oldPath;
  if (path === undefined) throw new Error('A part of it names no file.');
  const status = statusOf(header);
  const old_path = status === 'renamed' || status === 'copied' ? oldPath : undefined;
  const file = { path, old_path, status, old_mode: header.oldMode, new_mode: header.newMode, ...blobsIn(section) };

  const ending = HEADER_END.exec(section);
  const isEncoded = ending !== null && ending[0] !== '\n--- ';
  const binary = { ...file, kind: 'binary', added: 0, removed: 0 } as const;
  if (isEncoded) return { ...binary, hunks: null };
  if (holdsBinary(section)) {
    if (section.length <= LARGEST_BINARY) return { ...binary, hunks: readHunks() };
    return { ...binary, hunks: null, omitted: describeOmitted(file, parsed) };
  }
  const hunks = readHunks();
  const mode = header.newMode ?? header.oldMode ?? UNCHANGED_MODE.exec(section.slice(0, ending?.index))?.[1];
  const kind = KINDS_BY_MODE[mode ?? ''] ?? 'text';
  return { ...file, kind, added: countLines(hunks, '+'), removed: countLines(hunks, '-'), hunks };
}

/** A section is one file of git's patch, or all of a patch that git did not make. */
function readSection(section: string): FileDiff[] {
  // The library trims the names on the `---` and `+++` lines, so git's own header is read by itself.
  const [gitHeader] = section.startsWith('diff --git ') ? parsePatch(section.split(HEADER_END, 1)[0] ?? '') : [];
  const hunkHeaders = [...section.matchAll(HUNK_HEADER)];
  return parsePatch(section).map((file, index) => {
    const headers = hunkHeaders.splice(0, file.hunks.length);
    const readHunks = (): Hunk[] => file.hunks.map((hunk, position) => readHunk(hunk, headers[position]));
    return describeFile((index === 0 && gitHeader) || file, file.hunks, readHunks, section);
  });
}

/** `patch` is as `textOf` gives it. It throws if that is not a patch, or ends in the middle of a hunk. */
export const readFileDiffs = (patch: string): FileDiff[] => (patch ? patch.split(FILE_START).flatMap(readSection) : []);
