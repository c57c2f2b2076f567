/** A change as it is laid out for review, and the owner's comments on it. The page reads this too, so it uses nothing of Node's. */

import type { Check, Grade, Status } from './generated/types.ts';

export interface Hunk {
  old_start: number;
  new_start: number;
  /** The line that git takes to be the start of the enclosing function. */
  heading: string;
  /** Each starts with its sign: `+`, `-`, a space, or `\` for a remark on the line before it. */
  lines: string[];
}

export interface FileDiff {
  path: string;
  /** What it was renamed or copied from. */
  old_path?: string;
  status: 'added' | 'deleted' | 'modified' | 'renamed' | 'copied';
  kind: 'text' | 'binary' | 'symlink' | 'submodule';
  old_mode?: string;
  new_mode?: string;
  /** The ids by which each side's content is asked for. Absent if it has none, or if the patch abbreviates them. */
  old_blob?: string;
  new_blob?: string;
  added: number;
  removed: number;
  /** Null for a binary file whose bytes are not given. */
  hunks: Hunk[] | null;
  /** For a binary file that is too large to give. */
  omitted?: {
    /** How much of it the change adds, or else removes. */
    bytes: number;
    /** Its path as one word of a shell's. */
    quoted_path: string;
    /** Such as "picture" or "archive". Absent if it is not known to be data, and so could be code. */
    format?: string;
  };
}

export interface ReviewedCommit {
  /** Null if the change is not a commit, or if its repository cannot be read. */
  id: string | null;
  message: string;
  note?: string;
  /** Present if a loop other than the one under review made it, such as an item of a stack. */
  made_by?: { id: string; title: string; status: Status; attempt: number; grade: Grade | null; checks: Check[] };
  /** An agent would read comments on its lines. */
  takes_comments: boolean;
  files: FileDiff[];
}

/** Something that cannot be shown, and the way to see it. */
export interface Gap {
  message: string;
  hint: string;
}

export interface ReviewView {
  loop: string;
  /** The number of the action that made the change. */
  attempt: number;
  /** The approval that is asked for this very change. */
  approval: string | null;
  /** The loop has given this change up, or has begun another attempt. */
  is_superseded: boolean;
  /** What approving it does. */
  landing: string | null;
  pull_request?: { title: string; body: string };
  checks: Check[];
  /** Oldest first. */
  commits: ReviewedCommit[];
  /** All of the change as one. Absent if that is its only commit. */
  files?: FileDiff[];
  is_stack: boolean;
  /** Why the change must not be approved from what is shown. */
  unseen?: Gap;
  /** What is missing from the layout, although every line is shown. */
  remark?: string;
}

export interface LineComment {
  path: string;
  /** `old` for a line that the change removes. */
  side: 'old' | 'new';
  line: number;
  quote: string;
  text: string;
  /** The action that made the line: the item's, in a stack. By default it is the latest. */
  attempt?: number;
  /** In a change of several commits, the one whose numbering `line` follows. */
  commit?: string;
  /** The loop that made that commit. */
  item?: string;
}
