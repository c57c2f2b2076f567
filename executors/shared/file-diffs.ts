/** Reads a patch as a list of files, each with its hunks and its counts. */
import { parsePatch, type StructuredPatch } from 'diff';
import type { FileDiff, Hunk } from '../../schemas/review.ts';
import { readable } from './bytes.ts';

/** The bytes of a larger binary file are not given. */
const LARGEST_BINARY = 200_000;

const KINDS_BY_MODE: Record<string, FileDiff['kind']> = { '120000': 'symlink', '160000': 'submodule' };

// Only a line feed starts a line in a patch, so none of these uses `^` or `.`.
const FILE_START = /(?<=\n)(?=diff --git )/;
const HEADER_END = /\n(?:--- |GIT binary patch\n|Binary files )/;
const UNCHANGED_MODE = /\nindex \S+ (\d+)/;
const HUNK_HEADING = /\n@@ -\S+ \+\S+ @@ ?([^\n]*)/g;

/** The name without git's `a/` or `b/`. Undefined for the side on which there is no file. */
const pathOf = (name = '/dev/null'): string | undefined =>
  name === '/dev/null' ? undefined : readable(name.replace(/^[ab]\//, ''));

function statusOf({ isRename, isCopy, isCreate, isDelete, oldFileName, newFileName }: StructuredPatch) {
  if (isRename) return 'renamed';
  if (isCopy) return 'copied';
  if (isCreate || !pathOf(oldFileName)) return 'added';
  return isDelete || !pathOf(newFileName) ? 'deleted' : 'modified';
}

function hunksOf({ hunks }: StructuredPatch, section: string): Hunk[] {
  const headings = [...section.matchAll(HUNK_HEADING)].map(([, heading = '']) => heading);
  return hunks.map(({ oldStart, newStart, lines }, index) => ({
    old_start: oldStart,
    new_start: newStart,
    heading: readable(headings[index] ?? ''),
    lines: lines.map(readable),
  }));
}

function countLines(hunks: Hunk[], sign: '+' | '-'): number {
  let count = 0;
  for (const { lines } of hunks) count += lines.filter((line) => line.startsWith(sign)).length;
  return count;
}

/** One NUL is enough for git, but text that is otherwise UTF-8 can still be read, and run. */
const holdsBinary = (section: string): boolean => section.includes('\0') && readable(section) !== section;

/** `header` has the names and the modes. `body` has the hunks. */
function describeFile(header: StructuredPatch, body: StructuredPatch, section: string): FileDiff {
  const oldPath = pathOf(header.oldFileName);
  const path = pathOf(header.newFileName) ?? oldPath;
  if (path === undefined) throw new Error('A part of it names no file.');
  const status = statusOf(header);
  const old_path = status === 'renamed' || status === 'copied' ? oldPath : undefined;
  const file = { path, old_path, status, old_mode: header.oldMode, new_mode: header.newMode } as const;

  const ending = HEADER_END.exec(section);
  const isEncoded = ending !== null && ending[0] !== '\n--- ';
  if (isEncoded || holdsBinary(section)) {
    const hunks = isEncoded || section.length > LARGEST_BINARY ? null : hunksOf(body, section);
    return { ...file, kind: 'binary', added: 0, removed: 0, hunks };
  }
  const mode = header.newMode ?? header.oldMode ?? UNCHANGED_MODE.exec(section.slice(0, ending?.index))?.[1];
  const hunks = hunksOf(body, section);
  const kind = KINDS_BY_MODE[mode ?? ''] ?? 'text';
  return { ...file, kind, added: countLines(hunks, '+'), removed: countLines(hunks, '-'), hunks };
}

function readSection(section: string): FileDiff[] {
  const files = parsePatch(section);
  // The library trims the names on the `---` and `+++` lines, so git's own header is read by itself.
  const [header] = section.startsWith('diff --git ') ? parsePatch(section.split(HEADER_END, 1)[0] ?? '') : [];
  return files.map((file, index) => describeFile((index === 0 && header) || file, file, section));
}

/** `patch` is as `textOf` gives it. It throws if that is not a patch, or ends in the middle of a hunk. */
export const readFileDiffs = (patch: string): FileDiff[] => (patch ? patch.split(FILE_START).flatMap(readSection) : []);
