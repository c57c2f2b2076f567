import {
  closeSync,
  existsSync,
  fstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import type { Files } from '../../executors/capabilities/files.ts';
import { failed, Setback } from '../../executors/contract.ts';
import { isInside } from '../../executors/shared/paths.ts';
import { PATTERN_LIMIT_MS } from '../../executors/shared/patterns.ts';
import { tolerating } from '../../executors/shared/system-errors.ts';
import { runWithinLimit } from '../../executors/shared/time-limit.ts';
import { decodeText } from '../../schemas/text.ts';
import { readRegular } from '../base/disk.ts';

const MOST_FILES = 200_000;
const UNREADABLE = ['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM', 'ELOOP'];

const SKIPPED_FOLDERS = /^(\.git|\.hg|\.svn|node_modules|\.venv|__pycache__|\.cache)$/;
const SECRET_FOLDERS = /\/\.(ssh|aws|gnupg|kube|docker|azure|password-store)(\/|$)/;
const SECRET_FILES =
  /^\.env(?!\.(example|sample|template)$)($|[._-]|rc$)|\.(env|pem|key|p12|pfx|jks|keystore|kdbx|ppk|tfvars|tfstate)$|^id_(rsa|dsa|ecdsa|ed25519)|^\.(npmrc|netrc|pypirc|pgpass|htpasswd|git-credentials|dev\.vars)$|^\.?(credentials|secrets?|service[-_]account.*)(\.(json|ya?ml|toml|ini|txt))?$/i;

const real = (path: string): string | undefined => tolerating(UNREADABLE, () => realpathSync.native(path));

export const isSecret = (path: string): boolean => SECRET_FILES.test(basename(path)) || SECRET_FOLDERS.test(path);

type Rules = { folder: string; patterns: Ignore; mayBacktrack: boolean }[];

function withRulesOf(folder: string, rules: Rules): Rules {
  const files = ['.git/info/exclude', '.gitignore'].flatMap(
    (name) => tolerating(UNREADABLE, () => readRegular(join(folder, name))) ?? [],
  );
  if (!files.length) return rules;
  const text = files.map(decodeText).join('\n');
  // Each ** multiplies the ways to match. A time limit costs too much to set for the usual one or two.
  const mayBacktrack = text.split('\n').some((line) => line.split('**').length > 4);
  return [...rules, { folder, patterns: ignore({ ignorecase: false }).add(text), mayBacktrack }];
}

/** The nearest .gitignore with an opinion decides. */
function isIgnored(path: string, rules: Rules): boolean {
  for (const { folder, patterns, mayBacktrack } of rules.toReversed()) {
    const test = (): ReturnType<Ignore['test']> => patterns.test(path.slice(folder.length).replace(/^\//, ''));
    const answer = mayBacktrack ? runWithinLimit(PATTERN_LIMIT_MS, test)?.value : test();
    if (!answer) {
      const message = `A pattern in ${folder}/.gitignore takes too long to match.`;
      throw new Setback(failed({ code: 'slow_pattern', message, hint: 'Write it with fewer **.', retryable: false }));
    }
    const { ignored, unignored } = answer;
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Those of the enclosing repository. A folder that is named outright is searched even if they would ignore it. */
function inheritedRules(start: string): Rules {
  const above: string[] = [];
  for (let folder = start; !existsSync(join(folder, '.git')); above.unshift(folder)) {
    if (folder === dirname(folder)) return [];
    folder = dirname(folder);
  }
  const rules = above.reduce((outer: Rules, folder) => withRulesOf(folder, outer), []);
  return isIgnored(`${start}/any`, rules) ? [] : rules;
}

/** As in git, a file is binary if its start holds a zero. */
function looksBinary(descriptor: number): boolean {
  const buffer = Buffer.alloc(4096);
  const start = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, 0));
  return start.includes(0) && decodeText(start).includes('\0');
}

export function createFiles(roots: string[], forbidden: string[]): Files {
  const allowed = roots.flatMap((root) => real(root) ?? []);
  const closed = forbidden.map((path) => real(path) ?? path);
  const isOpen = (path: string): boolean =>
    allowed.some((root) => isInside(path, root)) && !closed.some((folder) => isInside(path, folder)) && !isSecret(path);

  function admit(path: string): string {
    const resolved = real(path);
    if (!resolved)
      throw new Setback(
        failed({
          code: 'missing_source',
          message: `${path} does not exist, or cannot be read.`,
          hint: 'Check the path.',
          retryable: true,
        }),
      );
    if (isOpen(resolved) && !isSecret(path)) return resolved;
    const hint = 'Secret files, and the home’s state/, .env and secrets/, are never read.';
    throw new Setback(
      failed({ code: 'forbidden_source', message: `${path} is out of bounds.`, hint, retryable: false }),
    );
  }

  function* walk(folder: string, outer: Rules): Generator<string> {
    const rules = withRulesOf(folder, outer);
    const entries = tolerating(UNREADABLE, () => readdirSync(folder, { withFileTypes: true })) ?? [];
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(folder, entry.name);
      // What a link points to is either found in its own place, or out of bounds.
      if (
        !isOpen(path) ||
        SKIPPED_FOLDERS.test(entry.name) ||
        isIgnored(entry.isDirectory() ? `${path}/` : path, rules)
      )
        continue;
      if (entry.isDirectory()) yield* walk(path, rules);
      else if (entry.isFile()) yield path;
    }
  }

  return {
    async list(path) {
      const start = admit(path);
      if (!statSync(start).isDirectory()) return { files: statSync(start).isFile() ? [start] : [] };
      const files: string[] = [];
      for (const file of walk(start, inheritedRules(start))) {
        if (files.push(file) === MOST_FILES)
          return { files, cut: `Only the first ${MOST_FILES} files of ${path} were searched.` };
      }
      return { files };
    },
    async read(path, { limit, textOnly }) {
      const descriptor = openSync(admit(path), 'r');
      try {
        return fstatSync(descriptor).size > limit || (textOnly && looksBinary(descriptor))
          ? null
          : readFileSync(descriptor);
      } finally {
        closeSync(descriptor);
      }
    },
  };
}
