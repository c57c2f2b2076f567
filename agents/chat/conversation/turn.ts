/** One message from the owner, and what comes of it. */

import type { Conversation, Intent, Material, OpenQuestion, Reference } from '../../../schemas/index.ts';
import type { Signer } from '../../base/signing.ts';
import type { Present } from '../../base/time.ts';
import type { Arrival } from '../../requests/checking.ts';
import type { LoopFinder } from '../../requests/lookup.ts';
import type { FaultBoundary } from '../../runtime/faults.ts';
import type { LoopRequest } from '../../sources/events.ts';
import type { Memory } from '../../store/memory.ts';
import type { Transaction } from '../../store/transaction.ts';

/** The parts of a home that a conversation uses. */
export interface ChatHome extends LoopFinder {
  signer: Signer;
  faults: FaultBoundary;
}

/** The earlier message that a message replies to. */
export interface Replied {
  about: Reference;
  text: string;
  /** The home sent it, so it may quote anyone's words. */
  isOurs: boolean;
  /** Set if that message asked for this approval. */
  approval?: string;
}

/** What a message is answered within. */
export interface Turn {
  home: ChatHome;
  /** The transaction that takes the message in. */
  tx: Transaction;
  /** Who sent it, for the record. */
  by: string;
  arrival: Arrival & { seed: string };
  /** When it was written. "In an hour" counts from then, which may be well before this cycle. */
  present: Present;
  conversation: Conversation;
  memories: Memory[];
  material: Material;
  replied?: Replied;
  /** The owner has just said yes to this very work. */
  hasConsent?: boolean;
  /** The owner may not have meant the request, so it is asked about and not started. */
  isInDoubt?: boolean;
  /** The language to write dates in, if a model found it not to be English. */
  locale?: string;
}

/** The rest is filled in when the question is first sent. */
type Question = Pick<OpenQuestion, 'needs' | 'intent'> & Partial<OpenQuestion>;

export interface Response {
  text: string;
  /** What "that" would mean in the next message. An empty one means that the talk has moved on from what came before. */
  about?: Reference;
  /** The message made what it is about, so an edit of the message replaces that. */
  made?: boolean;
  /** The loops to be created. */
  requests?: LoopRequest[];
  question?: Question;
  /** It is not sent if the loop's outcome is ready within moments. */
  isProvisional?: boolean;
  /** The kind of question that the message answered, if it did not ask for this by itself. */
  answered?: OpenQuestion['needs'];
  /** The rules cannot be sure of it, so a chat model is asked if there is one. */
  isUnsure?: boolean;
  /** It certainly holds no text from outside, and so may later be shown to a chat model. */
  isUnmarked?: boolean;
  /** It only tells how things stand, and leaves an open question open. */
  isListing?: boolean;
  remember?: string[];
  forget?: Memory[];
  /** A proposed fact that the owner has agreed to. */
  keep?: Memory;
}

/** As an intent's `when`, it says that the words hold no time, and that the owner wants them taken as they are. */
export const AS_IT_IS = 'now';

export type Handler = (turn: Turn, intent: Intent) => Response;

export const ask = (text: string, question: Question): Response => ({
  text,
  question,
  about: {},
  isUnsure: true,
});

/** For a message on which nothing is done. */
export const decline = (text: string): Response => ({ text, about: {}, isUnsure: true });

/** Tells a response that ends the turn early from the value that was looked for. */
export const isResponse = (value: object): value is Response => 'text' in value;
