/** Applies .gitignore files as git does, without running git, so that it also works outside a repository. */

import { join } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { failed, Setback } from '../../executors/contract.ts';
import { foldersBetween } from '../../executors/shared/disk.ts';
import { PATTERN_LIMIT_MS } from '../../executors/shared/patterns.ts';
import { runWithinLimit } from '../../executors/shared/time-limit.ts';
import { decodeText } from '../../schemas/text.ts';
import { findRepositoryTop, ifReadable, readRegular } from '../base/disk.ts';
import { isPresent } from '../base/lists.ts';

const IGNORE_FILES = ['.git/info/exclude', '.gitignore'];

interface FolderRules {
  folder: string;
  patterns: Ignore;
  /** Whether matching could take so long that it needs a time limit. */
  mayBacktrack: boolean;
}

/** The outermost folder's rules come first. */
export type IgnoreRules = FolderRules[];

export function withRulesOf(folder: string, outer: IgnoreRules): IgnoreRules {
  const read = (name: string): Buffer | null | undefined => ifReadable(() => readRegular(join(folder, name)));
  const files = IGNORE_FILES.map(read).filter(isPresent);
  if (!files.length) return outer;
  const text = files.map(decodeText).join('\n');
  // Each ** multiplies the ways to match. A time limit costs too much to set for the usual one or two.
  const mayBacktrack = text.split('\n').some((line) => line.split('**').length > 4);
  return [...outer, { folder, patterns: ignore({ ignorecase: false }).add(text), mayBacktrack }];
}

function matchPath(path: string, { folder, patterns, mayBacktrack }: FolderRules): ReturnType<Ignore['test']> {
  const relativePath = path.slice(folder.length).replace(/^\//, '');
  if (!mayBacktrack) return patterns.test(relativePath);
  const finished = runWithinLimit(PATTERN_LIMIT_MS, () => patterns.test(relativePath));
  if (finished) return finished.value;
  const message = `A pattern in ${folder}/.gitignore takes too long to match.`;
  throw new Setback(failed({ code: 'slow_pattern', message, hint: 'Write it with fewer **.', retryable: false }));
}

/** The nearest folder with a pattern that matches decides. A folder's path must end in a slash. */
export function isIgnored(path: string, rules: IgnoreRules): boolean {
  for (const folderRules of rules.toReversed()) {
    const { ignored, unignored } = matchPath(path, folderRules);
    if (ignored || unignored) return ignored;
  }
  return false;
}

/**
 * The rules of the folders between the repository's root and `start`. There are none outside a repository, and none if
 * they ignore `start` itself: a folder that was asked for by name is searched.
 */
export function inheritedRules(start: string): IgnoreRules {
  const top = findRepositoryTop(start);
  if (!top || top === start) return [];
  const ancestors = [top, ...foldersBetween(top, start).reverse()];
  let rules: IgnoreRules = [];
  for (const ancestor of ancestors) rules = withRulesOf(ancestor, rules);
  return isIgnored(`${start}/any`, rules) ? [] : rules;
}
