/** The program's own code in a change, as opposed to its tests, its documents and its configuration. */
import type { Reach } from '../request-kind.ts';
import type { Change, ChangedFile } from './change.ts';
import { firstTestLine } from './inline-tests.ts';
import { type DiffLine, hunksOf, isBinary, isComment, PROGRAM_FILE } from './lines.ts';

/** Files in a language of programs that are not part of what the program does. */
const AUXILIARY_FILE =
  /(^|\/)(docs?|examples?|bench(es|marks?)?|\.github|vendor|dist)\/|\.(d\.[cm]?ts|test-d\.ts|min\.js)$|(^|\/)(bench(mark)?s?\.\w+|setup\.py|[^/]*\.config\.\w+)$/;
const PROSE_FILE = /\.(md|rst|adoc)$|(^|\/)(readme|notes?|todo|news|changes|changelog)(\.txt)?$/i;
/** Longer lines are not searched, because patterns are slow on them. */
const LINE_LIMIT = 2000;

export interface SourceFile extends ChangedFile {
  /** Without the lines of any tests that the file holds. */
  hunks: DiffLine[][];
}

function isSource(file: ChangedFile, { isTest, runnerFiles, protected: kept }: Change): boolean {
  const { path, mode } = file;
  if (isTest(path) || AUXILIARY_FILE.test(path) || isBinary(file)) return false;
  if (runnerFiles.includes(path) && !kept.includes(path)) return false;
  return PROGRAM_FILE.test(path) || mode === '100755';
}

export async function readSources(change: Change): Promise<SourceFile[]> {
  const sources: SourceFile[] = [];
  for (const file of change.files.filter((each) => isSource(each, change))) {
    const hasTests = change.inlineTests.some(({ path }) => path === file.path);
    const end = hasTests ? firstTestLine(file.path, await change.commits.read(change.head, file.path)) : Infinity;
    const isRead = ({ number, text }: DiffLine): boolean => number < end && text.length < LINE_LIMIT;
    sources.push({ ...file, hunks: hunksOf(file).map((hunk) => hunk.filter(isRead)) });
  }
  return sources;
}

export function reachOf({ files, isTest }: Change, sources: SourceFile[]): Reach {
  const isCode = ({ sign, text }: DiffLine): boolean => sign !== ' ' && text.trim() !== '' && !isComment(text);
  if (sources.some(({ hunks }) => hunks.flat().some(isCode))) return 'code';
  const isWordsOrTests = ({ path }: ChangedFile): boolean =>
    PROSE_FILE.test(path) || isTest(path) || sources.some((source) => source.path === path);
  return files.every(isWordsOrTests) ? 'words or tests' : 'other files';
}
