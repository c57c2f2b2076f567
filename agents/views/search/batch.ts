/** Loops are searched a batch at a time. A batch is in three parts, so that a search reads only those that it needs. */

import type { Grade, Loop, LoopSummary, Status } from '../../../schemas/index.ts';
import { answerOf } from '../../loops/records.ts';
import type { Snapshot } from '../../store/reader.ts';
import { findInLines, searchableLine } from './words.ts';

/** What a loop is filtered and ordered by. Times are in milliseconds. */
export interface Facts {
  id: string;
  status: Status;
  executor: string;
  moved: number;
  grade?: Grade;
  workspace?: string;
  parent?: string;
  /** The one that started it. */
  schedule?: string;
}

export const PART_NAMES = ['facts', 'words', 'entries'] as const;

export type PartName = (typeof PART_NAMES)[number];

/** Each has the same loops in the same order: `words` as lines, and the others as JSON arrays. */
export type Parts = Record<PartName, Buffer>;

function factsOf({ id, status, executor, moved_at, workspace, parent, origin }: Loop, grade?: Grade | null): Facts {
  return {
    id,
    status,
    executor,
    moved: Date.parse(moved_at),
    grade: grade ?? undefined,
    workspace: workspace ?? undefined,
    parent: parent ?? undefined,
    schedule: origin.source === 'schedule' ? origin.name : undefined,
  };
}

export function partsOf(state: Snapshot, loops: Loop[], entryOf: (loop: Loop) => LoopSummary): Parts {
  const entries = loops.map(entryOf);
  const facts = loops.map((loop, index) => factsOf(loop, entries[index]?.grade));
  const lines = loops.map((loop) =>
    searchableLine([loop.id, loop.title, loop.text, answerOf(state, loop)?.summary ?? '']),
  );
  return {
    facts: Buffer.from(JSON.stringify(facts)),
    words: Buffer.from(lines.join('\n')),
    entries: Buffer.from(JSON.stringify(entries)),
  };
}

/** It keeps its facts and its last result, so that a process which repeats a search reads almost nothing. */
export class Batch {
  private knownFacts?: Facts[];
  private lastSearch?: { key: string; found: boolean[] };

  constructor(private readonly readPart: (name: PartName) => Buffer) {}

  facts(): Facts[] {
    this.knownFacts ??= JSON.parse(this.readPart('facts').toString()) as Facts[];
    return this.knownFacts;
  }

  /** True at the index of each loop that holds all the terms. */
  find(terms: string[]): boolean[] {
    const key = terms.join('\n');
    if (this.lastSearch?.key !== key) this.lastSearch = { key, found: findInLines(this.readPart('words'), terms) };
    return this.lastSearch.found;
  }

  entries(): LoopSummary[] {
    return JSON.parse(this.readPart('entries').toString());
  }
}
