/** What the core asks about an executor, so that it never has to know one by name. Every trait is optional. */
import type { Role } from './capabilities/model.ts';

/** One way of putting a request. */
export interface Wording {
  /**
   * When the wordings of several executors match, the strongest wins. From strongest to weakest: an opening `phrase`
   * ("write a summary"), an opening `verb` ("review"), the shape of a `question`, and a `hint` ("make", "is broken").
   */
  strength: 'phrase' | 'verb' | 'question' | 'hint';
  /** Tested on the request's first line, in lower case, without any "please" or "could you" before it. */
  pattern: Pick<RegExp, 'test'>;
}

/** The kinds of work that the core hands to an executor without one having been named. */
export type WorkKind =
  /** A question, and any request whose wording no executor claims. */
  | 'question'
  /** A question for which the owner has named a coding agent. */
  | 'question for an agent'
  /** A request that comes with a picture. */
  | 'question about a picture'
  /** A request that comes with a check or an agent and no telling wording, and what a probe finds in a repository. */
  | 'code change'
  /** A request that names several kinds of work, or none. */
  | 'goal to plan'
  /** A request that lists its own steps. */
  | 'listed steps'
  /** Each run of a watch on a page's price or words. */
  | 'page to watch'
  /** A request that is to be repeated, or that watches for something. */
  | 'repeating work'
  /** A request that names a backlog. */
  | 'list of changes'
  /** A new request in free text, to be titled and routed before its first attempt. */
  | 'unread request'
  /** Remembered facts, to be compared with the request by meaning before its brief is written. */
  | 'facts to recall'
  /** A brief's context that is over its limit, to be summarised before the attempt. */
  | 'long context';

/** The part of a request in which a time says when it is to run. The three texts, joined, are the request. */
export interface TimeSlot {
  before: string;
  slot: string;
  after: string;
  /** The slot also holds what the request is about. Otherwise it counts only if all of it is a time. */
  isShared: boolean;
}

export interface Traits {
  /** Requests that are put in one of these ways are routed to it. */
  wording?: readonly Wording[];
  /** As `wording`, but only in what someone has just asked for. A step or a schedule's run is never routed by it. */
  orderWording?: readonly RegExp[];
  /** It gets this kind of work. If several executors say so, the first in the table does. */
  defaultFor?: WorkKind;
  /** It gets work by default only if this role has a model in config/agents.yaml. */
  needsRole?: Role;
  /** It works on a loop before the loop's own executor does, and uses no attempt. Nobody can choose it by name. */
  preliminary?: boolean;
  /** The rest of a request that it claims is text to pass on, so verbs in that text do not make the request a plan. */
  quotesRequest?: boolean;
  /** Its wording claims no request that has a check, an agent or a branch. Such a request is a code change. */
  yieldsToCode?: boolean;
  /** It can do nothing with a request that its wording does not claim, unless an input comes with it. */
  needsInput?: boolean;
  /** The core reads a time from that part of a request, and gives `understand` the request without it. */
  findTimeSlot?(request: string): TimeSlot | undefined;
  /** A follow-up to one of its loops is routed by its own words, and does not go on with this executor. */
  oneOff?: boolean;
  /** As a step of a model's plan, it gets the checks that the owner gave for the whole goal. */
  getsPlanChecks?: boolean;
  /** Its attempts leave refs under `refs/loop/` in the workspace, which retention removes in time. */
  keepsWork?: boolean;
  /** Its work is a commit. Its next run, and a loop that follows it or comes after it, build on that. */
  makesCommits?: boolean;
  /**
   * The name of the evidence that is its change, as a patch. By default that is the first file named `*.patch`. It is
   * false for an executor that only sends or fetches such files.
   */
  patchName?: string | false;
  /** After their first paragraph its proposals only repeat that change, so a review of it leaves the rest out. */
  quotesPatch?: boolean;
  /** Its children run one at a time, each on the work of the one before. It is then attempted again, on their sum. */
  stacks?: boolean;
  /** Which of the files that came with a request it reads or passes on. Without this, it uses none of them. */
  readsAttachments?: 'documents' | 'pictures' | 'any';
  /** Those of its `needs` that it can do without, and that `doctor` therefore does not check for its sake. */
  optionalNeeds?: readonly string[];
  /** It is given the files that earlier loops produced, and its `pathFields` may name them. */
  passesOnFiles?: boolean;
  /** Its attempts cannot be handed to a remote worker. */
  homeOnly?: boolean;
  /** It never reads the workspace, so a remote worker is not sent the repository. */
  ignoresWorkspace?: boolean;
}

/** The input of the executor that is the default for `facts to recall`. */
export type FactsToRecall = {
  /** A hash of the request, to be handed back with the facts. */
  of: string;
  /** The most facts that a brief takes. */
  most: number;
};

/** The input of the executor that is the default for `long context`. */
export type LongContext = {
  context: string;
  /** A hash of the context, to be handed back with its summary. */
  of: string;
  /** The most words that the summary may have. */
  words: number;
};

/** The input of the executor that is the default for `list of changes`. It has a `text` or a `label`. */
export type ListOfChanges = {
  /** The file's name, or the label. */
  name: string;
  /** The file's real path. */
  path?: string;
  text?: string;
  label?: string;
};
