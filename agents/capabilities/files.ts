/** Lists and reads files for an executor, inside the folders that it was given. */

import {
  closeSync,
  constants,
  type Dirent,
  fstatSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import type { Files } from '../../executors/capabilities/files.ts';
import { failed, Setback } from '../../executors/contract.ts';
import { isInside } from '../../executors/shared/paths.ts';
import { refuse } from '../../executors/shared/refusal.ts';
import { decodeText } from '../../schemas/text.ts';
import { ifReadable, readRange } from '../base/disk.ts';
import { isPresent } from '../base/lists.ts';
import { type IgnoreRules, inheritedRules, isIgnored, withRulesOf } from './gitignore.ts';
import { isSecret } from './secret-files.ts';

const MOST_FILES = 200_000;
const SKIPPED_FOLDERS = /^(\.git|\.hg|\.svn|node_modules|\.venv|__pycache__|\.cache)$/;

type PathTest = (path: string) => boolean;

const resolveLinks = (path: string): string | undefined => ifReadable(() => realpathSync.native(path));

/** As in git, a file is binary if its start holds a zero. It is decoded first, since UTF-16 text has zero bytes. */
function looksBinary(descriptor: number): boolean {
  const start = readRange(descriptor, 0, 4096);
  return start.includes(0) && decodeText(start).includes('\0');
}

/** The path with its links resolved. It throws a `Setback` if that is missing or may not be read. */
function requireAllowed(path: string, isAllowed: PathTest): string {
  const resolved = resolveLinks(path);
  if (!resolved) {
    const message = `${path} does not exist, or cannot be read.`;
    throw new Setback(failed({ code: 'missing_source', message, hint: 'Check the path.', retryable: true }));
  }
  if (!isAllowed(resolved) || isSecret(path)) {
    const message = `${path} is out of bounds.`;
    const hint = 'Secret files, and the home’s state/, .env and secrets/, are never read.';
    throw refuse('forbidden_source', message, hint);
  }
  return resolved;
}

const isLeftOut = (entry: Dirent, path: string, rules: IgnoreRules): boolean =>
  SKIPPED_FOLDERS.test(entry.name) || isIgnored(entry.isDirectory() ? `${path}/` : path, rules);

/** Links are only added to `links`: what one points to is either found in its own place, or out of bounds. */
function* walkFiles(folder: string, outerRules: IgnoreRules, isAllowed: PathTest, links: string[]): Generator<string> {
  const rules = withRulesOf(folder, outerRules);
  const entries = ifReadable(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  entries.sort((a, b) => (a.name < b.name ? -1 : 1));
  for (const entry of entries) {
    const path = join(folder, entry.name);
    if (!isAllowed(path) || isLeftOut(entry, path, rules)) continue;
    if (entry.isDirectory()) yield* walkFiles(path, rules, isAllowed, links);
    else if (entry.isFile()) yield path;
    else if (entry.isSymbolicLink()) links.push(path);
  }
}

/** What is inside `roots` may be read, unless it is inside `forbidden` or is a file of secrets. */
export function createFiles(roots: string[], forbidden: string[]): Files {
  const realRoots = roots.map(resolveLinks).filter(isPresent);
  const realForbidden = forbidden.map((path) => resolveLinks(path) ?? path);
  const isAllowed: PathTest = (path) =>
    realRoots.some((root) => isInside(path, root)) &&
    !realForbidden.some((folder) => isInside(path, folder)) &&
    !isSecret(path);

  return {
    async list(path) {
      const start = requireAllowed(path, isAllowed);
      const stats = statSync(start);
      if (!stats.isDirectory()) return { files: stats.isFile() ? [start] : [] };
      const files: string[] = [];
      const links: string[] = [];
      for (const file of walkFiles(start, inheritedRules(start), isAllowed, links)) {
        files.push(file);
        if (files.length === MOST_FILES)
          return { files, links, cut: `Only the first ${MOST_FILES} files of ${path} were searched.` };
      }
      return { files, links };
    },
    async read(path, { limit, textOnly }) {
      // Opening a pipe would otherwise wait for a writer.
      const descriptor = openSync(requireAllowed(path, isAllowed), constants.O_RDONLY | constants.O_NONBLOCK);
      try {
        const stats = fstatSync(descriptor);
        if (stats.isFIFO() || stats.size > limit) return null;
        if (textOnly && looksBinary(descriptor)) return null;
        return readFileSync(descriptor);
      } finally {
        closeSync(descriptor);
      }
    },
  };
}
