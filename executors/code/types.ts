import type { CodeInput, CodeOutput, Failure, Objection } from '../../schemas/index.ts';
import type { ActionOf, Delivery, Executor, ProducedOf, Tools, WorkSoFar } from '../contract.ts';
import type { Refs } from '../shared/refs.ts';
import type { Commits } from './commits.ts';
import type { RoundPlan } from './rounds/types.ts';

export const NEEDS = [
  'agents',
  'artifacts',
  'cache',
  'forge',
  'git',
  'prompts',
  'sandbox',
  'scratch',
  'secrets',
] as const;

export const IDENTIFIERS = [
  ...['base', 'commit', 'branch', 'target', 'ref', 'files', 'repository', 'url', 'change', 'land', 'part'],
  ...['item', 'key', 'tip', 'passOver'],
  ...['head', 'head_repository', 'merged', 'addressed', 'comments'],
];

type Needs = (typeof NEEDS)[number];

/** A change, from `base` to `commit`. */
export interface Work {
  commit: string;
  base: string;
  /** Says which of its author's changes it does not hold. */
  leftOut?: string;
}

export interface Plan {
  /** The commit to start from, as the local repository has it. For a remote target, the attempt fetches a newer one. */
  base: string;
  /** The branch that the work is meant for, if there is one. */
  target: string | null;
  /** The name that was chosen for its branch. That branch may exist already, and the work then goes on top of it. */
  branch?: string;
  /** Those of the base, for the record. Each commit is set up by its own, since it may have gained a dependency. */
  setup: string[];
  /** No loop made the work. Its request is all there is to go by, so an issue that it mentions is not fetched. */
  adopted?: boolean;
  /** Its approval names the repository that gets the pull request. One that an earlier release asked for does not. */
  namesPullRepository?: boolean;
  /** The owner named no checks. */
  hasDetectedChecks?: boolean;
  /** Any checks that it has were written by a model. */
  unvetted?: boolean;
  /**
   * Earlier work for the agent to continue. With `replay` it is finished, and is only applied to the moved target.
   * With `inherited` it is that of the loop that this one follows.
   */
  from: (Work & { replay: boolean; inherited?: boolean; claims?: WorkSoFar['claims'] }) | null;
  /** The work of the done loops that this one follows or comes after. Only what is added to it is judged. */
  accepted?: Work[];
  /** This loop's latest work that made progress. A run has made progress only if it gets further than that. */
  best?: Work;
  /** For a measured task, the number on the base and after each step up to `best`. */
  series?: number[];
  /** The attempts since `from` that were cut off before they could record their work. The latest is first. */
  interrupted?: number[];
  /** The loop's time is up, so no agent runs. */
  stop?: Failure;
  /** Agents that keep failing at it. */
  passOver?: string[];
  /** `base` is an item that the owner has yet to accept, so nothing that is built from it may be shared. */
  isBaseHeld?: boolean;
  /** The key of the backlog's item that this is. Its commit records it, so that the item is not done twice. */
  item?: string;
  /** The challenger's objections that the author is to mend or dispute. */
  objections?: Objection[];
  /** It adds to a pull request. `base` is then only what the checks were read from, and `target` is null. */
  round?: RoundPlan;
}

export type Code = Executor<Needs, CodeInput, CodeOutput, Plan>;
export type CodeAction = ActionOf<CodeInput, Plan>;
export type CodeResult = ProducedOf<CodeOutput>;
export type CodeTools = Tools<Needs>;
export type Landing = Delivery<CodeAction, CodeResult>;

/** What the steps of one attempt share. `commits` and `refs` are those of the owner's repository. */
export interface AttemptContext {
  action: CodeAction;
  commits: Commits;
  refs: Refs;
  tools: CodeTools;
}

/** What a landing does: it moves `ref` from `base` to `commit`. */
export interface Move {
  loop: string;
  ref: string;
  base: string;
  commit: string;
}
