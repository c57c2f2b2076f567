/**
 * Finds which of a commit's files a set-up command depends on, by their access times. Its result can then be used for
 * any commit in which those are the same, and for no other.
 */
import { constants, copyFileSync, lutimesSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bytesOf } from '../bytes.ts';
import type { Checkout } from '../checkout/index.ts';
import { foldersOf } from '../commit-folders.ts';
import { lstatOrNull } from '../disk.ts';
import type { SetUpStep } from '../ecosystems/project.ts';

/** Tools look for these by name, so adding one can change what they do although they have never read it. */
const MANIFEST =
  /(^|\/)(package(-lock)?\.json|npm-shrinkwrap\.json|pnpm-[\w.-]+\.yaml|\.pnpmfile\.[cm]js|yarn\.lock|\.npmrc|\.yarnrc(\.yml)?|binding\.gyp|pyproject\.toml|setup\.(py|cfg)|[\w.-]*(requirements|constraints)[\w.-]*\.txt|(requirements|reqs)\/[^/]+|(uv|poetry)\.(lock|toml)|go\.(mod|sum|work)|Cargo\.(toml|lock)|\.cargo\/config(\.toml)?|rust-toolchain(\.toml)?|pom\.xml|[\w-]+-wrapper\.properties|[\w.-]+\.gradle(\.kts)?|Gemfile(\.lock)?|\.(python|node)-version|\.nvmrc|\.tool-versions|\.gitattributes)$/;

/** Through either of these, git can tell a command of any file in the commit. It reads the first to find any object. */
const GITS_FILES = ['.git/objects/info/alternates', '.git/index'];

/** Most changes add one, and a command that uses tests has listed their folder. */
const TEST_FILE = /(^|\/)(tests?|spec|__tests__)\/|(^|\/)test_[^/]*$|[._](test|spec)\.\w+$/;

/** A pattern for files, a test of whether one exists, or a script of the project's, which may hold either. */
const SEEKS_FILES = /[*?]|(\[|\btest) +(! +)?-[defs] |\b(run|make|find|ls)\b/;

/** In seconds. With the usual `relatime`, the next read replaces an access time that is this old. */
const LONG_AGO = 1_000_000_000;

/**
 * The files that a command read or changed, and the folders that it listed. A look for a file that is not there leaves
 * no trace, so unless the command only installs packages, it is taken to depend on which files exist.
 */
export type Reads = { files: string[]; folders: string[]; onlyInstalls: boolean } | 'everything';

interface Observation {
  reads: Reads;
  /** The files of the commit that it changed, linked to or deleted. */
  touched: string[];
}

/** All of a commit that can have a bearing on a command with these reads. */
export function inputsOf(reads: Reads, files: Map<string, string>, refs: string): unknown {
  if (reads === 'everything') return [[...files], refs];
  const folders = foldersOf(reads.folders.length ? files.keys() : []);
  return [
    [...files].filter(([path]) => MANIFEST.test(path)),
    reads.onlyInstalls ? [] : [...files.keys()].filter((path) => !TEST_FILE.test(path)),
    reads.files.map((path) => files.get(path)),
    reads.folders.map((path) => [...(folders.get(path) ?? [])]),
  ];
}

function forgetAccess(path: string): void {
  const stats = lstatOrNull(path);
  if (stats) lutimesSync(bytesOf(path), LONG_AGO, stats.mtimeMs / 1000);
}

const wasAccessed = (path: string): boolean => lstatOrNull(path)?.atimeMs !== LONG_AGO * 1000;

/** They do not on a disk that is mounted `noatime`, or on one that can copy a file without reading it. */
export function accessTimesShowReads(parent: string): boolean {
  const folder = mkdtempSync(join(parent, 'probe-'));
  const file = join(folder, 'file');
  writeFileSync(file, 'content');
  forgetAccess(file);
  copyFileSync(file, join(folder, 'copy'), constants.COPYFILE_FICLONE);
  forgetAccess(folder);
  readdirSync(folder);
  const areShown = wasAccessed(file) && wasAccessed(folder);
  rmSync(folder, { recursive: true });
  return areShown;
}

/** Call it before the step runs, and the function that it returns afterwards. */
export function watchReads(checkout: Checkout, step: SetUpStep): () => Observation {
  const canSeeReads = accessTimesShowReads(join(checkout.folder, '..'));
  const files = [...checkout.contents.files.keys()];
  const folders = [...foldersOf(files).keys()];
  const fullPath = (path: string): string => join(checkout.folder, path);
  const identityOf = (path: string): string => {
    const stats = lstatOrNull(fullPath(path));
    return `${stats?.ino} ${stats?.ctimeMs}`;
  };
  for (const path of [...files, ...folders, ...GITS_FILES]) {
    // An earlier step may have put a link in a folder's place.
    if (checkout.pathInside(path) || path === '.') forgetAccess(fullPath(path));
  }
  const identities = new Map(files.map((path) => [path, identityOf(path)]));

  return () => {
    const touched = files.filter((path) => identityOf(path) !== identities.get(path));
    const isRead = (path: string): boolean => wasAccessed(fullPath(path));
    if (!canSeeReads)
      return {
        touched,
        reads: step.readsOnlyManifests ? { files: touched, folders: [], onlyInstalls: true } : 'everything',
      };
    if (GITS_FILES.some(isRead)) return { touched, reads: 'everything' };
    const read = [...new Set([...files.filter(isRead), ...touched])];
    const listed = folders.filter(isRead);
    const showsNoInterest =
      read.every((path) => MANIFEST.test(path)) && !listed.length && !SEEKS_FILES.test(step.command);
    return {
      touched,
      reads: { files: read, folders: listed, onlyInstalls: Boolean(step.readsOnlyManifests) || showsNoInterest },
    };
  };
}
