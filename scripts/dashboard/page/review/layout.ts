/** Decides where each hold and each comment stands, and which files start open. */

import type { Check } from '../../../../schemas/generated/types.ts';
import type { FileDiff, LineComment, ReviewedCommit, ReviewView } from '../../../../schemas/review.ts';
import { BITMAP } from '../shared/bitmap.ts';
import type { Draft } from './drafts.ts';
import { findRow, isInFile, type Place, positionOf, rowsOf } from './rows.ts';

const MOST_LINES_IN_FILE = 1000;
const MOST_LINES_IN_CHANGE = 20_000;
const LINES_PER_PICTURE = 500;
const CHARACTERS_PER_LINE = 200;

/** A check's reason, at one of its places. */
export interface Mark {
  /** Its element's. */
  id: string;
  check: Check;
  place: Place;
  /** -1 if it is about the whole file. */
  row: number;
}

export interface LaidOutFile {
  /** Its element's. */
  id: string;
  diff: FileDiff;
  marks: Mark[];
  startsOpen: boolean;
  /** What a comment on it says of its commit. Absent if it takes none. */
  target?: Pick<Draft, 'scope' | 'attempt' | 'commit' | 'item'>;
}

export interface LaidOutCommit {
  commit: ReviewedCommit;
  files: LaidOutFile[];
}

export const isPicture = ({ kind, path, old_blob, new_blob }: FileDiff): boolean =>
  kind === 'binary' && BITMAP.test(path) && Boolean(old_blob ?? new_blob);

/** A long line counts as several, and so does a picture. */
function weightOf(diff: FileDiff): number {
  if (isPicture(diff)) return LINES_PER_PICTURE;
  let weight = 0;
  for (const { lines } of diff.hunks ?? []) {
    for (const line of lines) weight += Math.ceil(line.length / CHARACTERS_PER_LINE);
  }
  return weight;
}

function marksIn(diff: FileDiff, checks: Check[], fileId: string): Mark[] {
  const marks: Mark[] = [];
  for (const check of checks) {
    for (const place of check.places?.filter((each) => isInFile(diff, each)) ?? [])
      marks.push({ id: `${fileId}-mark-${marks.length}`, check, place, row: findRow(diff, place) });
  }
  return marks;
}

function targetOf({ commits, attempt }: ReviewView, commit: ReviewedCommit): LaidOutFile['target'] {
  if (!commit.takes_comments) return undefined;
  const id = commit.id ?? undefined;
  const item = commit.made_by?.id;
  const scope = item ?? (commit === commits.at(-1) ? '' : String(id));
  return { scope, item, attempt: commit.made_by?.attempt ?? attempt, commit: commits.length > 1 ? id : undefined };
}

/** The loop's own checks are on its top commit. Those of a stack's parent that name files are on all of its commits. */
function checksOn(review: ReviewView, commit: ReviewedCommit): Check[] {
  const isOwn = review.is_stack || commit === review.commits.at(-1);
  return [...(commit.made_by?.checks ?? []), ...(isOwn ? review.checks : [])];
}

/** With `isAsOne`, all of the change is one commit, which has every hold and takes no comments. */
export function layOut(review: ReviewView, isAsOne: boolean): LaidOutCommit[] {
  const { files: allFiles = [] } = review;
  const asOne: ReviewedCommit = { id: null, message: '', takes_comments: false, files: allFiles };
  const allChecks = [...review.commits.flatMap(({ made_by }) => made_by?.checks ?? []), ...review.checks];
  let openLines = 0;
  return (isAsOne ? [asOne] : review.commits).map((commit, commitIndex) => {
    const checks = isAsOne ? allChecks : checksOn(review, commit);
    const target = targetOf(review, commit);
    const files: LaidOutFile[] = [];
    for (const diff of commit.files) {
      const id = `file-${commitIndex}-${files.length}`;
      const marks = marksIn(diff, checks, id);
      const weight = weightOf(diff);
      const fits = weight <= MOST_LINES_IN_FILE && openLines + weight <= MOST_LINES_IN_CHANGE;
      const startsOpen =
        (fits && (diff.kind !== 'binary' || isPicture(diff))) || !weight || marks.some(({ row }) => row >= 0);
      if (startsOpen) openLines += weight;
      files.push({ id, diff, marks, startsOpen, target });
    }
    return { commit, files };
  });
}

/** The index of the row that has the comment's number and its very text, or -1. */
export function rowOfDraft({ diff, target }: LaidOutFile, draft: Draft): number {
  if (draft.scope !== target?.scope || draft.path !== diff.path) return -1;
  const isAt = ({ side, line }: Pick<LineComment, 'side' | 'line'>): boolean =>
    side === draft.side && line === draft.line;
  return rowsOf(diff).findIndex((row) => row.text === draft.quote && isAt(positionOf(row)));
}

export const describePlace = ({ path, line, side }: Place): string =>
  line === undefined ? path : `${path}:${line}${side === 'old' ? ' (removed)' : ''}`;
