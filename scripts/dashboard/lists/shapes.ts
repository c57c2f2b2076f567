/** The JSON of the pages that list things. The page is built without Node's types, so this imports none. */

import type { LoopSummary, MemoryEntry, ScheduleSummary } from '../../../schemas/generated/types.ts';

/** As much of a loop as a row shows. A whole request can be too long to send with every poll. */
export type ListedLoop = Pick<
  LoopSummary,
  | 'id'
  | 'title'
  | 'status'
  | 'waiting_for'
  | 'phase'
  | 'interrupted'
  | 'grade'
  | 'executor'
  | 'workspace'
  | 'parent'
  | 'why'
  | 'moved_at'
  | 'cost_usd'
>;

export type ChoiceName = 'status' | 'grade' | 'executor' | 'workspace' | 'schedule';

export interface PageOfLoops {
  /** The latest first. */
  loops: (ListedLoop & { is_parent: boolean })[];
  total: number;
  /** How many of the total a report does not count, because it counts their steps. */
  parents: number;
  /** From 1. It is the last page if a later one was asked for. */
  page: number;
  pages: number;
  /** The period, as its words were read. */
  since?: string;
  until?: string;
  choices: Record<ChoiceName, string[]>;
}

export interface ListedSchedule
  extends Pick<ScheduleSummary, 'name' | 'timing_in_words' | 'paused' | 'finished' | 'outcome'> {
  /** What it does. */
  title: string;
  /** It is in config/loops.yaml, from which only the owner can remove it. */
  is_configured: boolean;
  next_at: string | null;
  last_at: string | null;
  /** The latest first. */
  runs: ListedLoop[];
  total_runs: number;
}

export interface ScheduleAdded {
  /** The loop that adds it, which may wait for the owner or have failed. */
  loop: ListedLoop;
  /** Absent until that loop is done. */
  added?: ScheduleSummary;
}

export interface ListedMemory extends MemoryEntry {
  /** The title of the loop that it was learned from, if this home has that loop. */
  source_title?: string;
}

export interface StoredMessage {
  at: string;
  /** It is word to the owner about a loop, and answers no message. */
  is_notice: boolean;
  said?: string;
  replied?: string;
  loop?: ListedLoop;
  schedule?: string;
  is_about_memory: boolean;
}

/** A message that this process took, with all that came of it. */
export interface Exchange {
  number: number;
  at: string;
  said: string;
  replies: string[];
  loops: ListedLoop[];
  is_working: boolean;
  error?: { message: string; hint: string };
}

export interface ConversationPage {
  /** The names of all the conversations. The dashboard's own is the first. */
  names: string[];
  name: string;
  /** Oldest first, and all from before the first of `exchanges`. */
  stored: StoredMessage[];
  exchanges: Exchange[];
  /** What the owner was last asked, if no exchange shows it. */
  question?: string;
  /** How many messages are stored, how many of them with their words, and how many exchanges are in memory. */
  kept: { messages: number; with_words: number; exchanges: number };
  /** Where work is done that names no workspace. */
  workspace: string;
}
