/** What comes with a request apart from the owner's own words: files, and words that are forwarded. */

import { namesOf, unreadBy } from '../../../executors/shared/attachments.ts';
import { urlsIn } from '../../../executors/shared/urls.ts';
import type { Artifact, Material, Request } from '../../../schemas/index.ts';
import { MINUTE } from '../../base/time.ts';
import { chooseForOrder, claimantOf, readInput } from '../../policy/routing.ts';
import { isQuestion } from '../../policy/wording.ts';
import type { Response, Turn } from './turn.ts';
import { decline } from './turn.ts';

export type Typed = Request & { text: string };

export interface Prepared {
  request: Typed;
  executor: string;
  untrusted: boolean;
  attachments?: Artifact[];
  /** Names what will not be used. */
  note?: string;
}

/** The name under which forwarded words are saved, so that they can be read and quoted as a document. */
export const FORWARDED_FILE = 'forwarded.txt';
export const POINTS_AT_MATERIAL =
  /\b(?:this|that|it|these|them|here|file|doc|document|pdf|photo|pic|picture|image|message)\b/i;

/** For this long after a file or a forward has come by itself, a question is taken to be about it. */
export const MATERIAL_KEPT_MS = 15 * MINUTE;

const CANNOT_SEE = 'I cannot see pictures, since I have no model that can.';
/** A longer forward is material to work on, and is not offered as a request. */
const LONGEST_REQUEST = 2000;
/** A forward that is no longer than this, apart from its links, is there for its links. */
const LONGEST_BESIDE_LINK = 200;

export const hasMaterial = ({ forwarded, documents, pictures }: Material): boolean =>
  (forwarded ?? documents ?? pictures) !== undefined;

/** What came with an earlier message and with this one. The mark of forwarded words is never lost. */
export function mergeMaterial(earlier: Material = {}, later: Material): Material {
  return {
    forwarded: later.forwarded ?? earlier.forwarded,
    documents: later.documents ?? earlier.documents,
    pictures: later.pictures ?? earlier.pictures,
    recordings: later.recordings ?? earlier.recordings,
  };
}

const quote = (words: string): string => words.replace(/^/gm, '> ');

/** For a file or a forward that came with no words of the owner's. It is kept for their next message. */
export function askAboutMaterial({ home, material }: Turn): Response {
  const { forwarded = '', documents = [], pictures } = material;
  const { executors, config } = home.settings;
  const sent = documents.filter(({ name }) => name !== FORWARDED_FILE);
  const keep = (text: string, request?: string): Response => ({
    text,
    about: {},
    question: { needs: 'request', intent: { tool: 'task', text: request }, material },
  });
  if (sent.length) return keep(`What should I do with ${namesOf(sent)}? Ask me about it, or say “summarise it”.`);
  if (pictures) {
    const canSee = executors.defaultFor('question about a picture', config.agents.roles) !== undefined;
    return keep(
      canSee ? 'What do you want to know about that picture?' : `${CANNOT_SEE} I can remind you of it: say when.`,
    );
  }
  const offer =
    'Those are someone else’s words, so I have not acted on them. Ask me about them, or say “summarise it” or “remind me of it tomorrow”.';
  const isRequest = forwarded.length <= LONGEST_REQUEST && claimantOf(home.settings, forwarded) !== undefined;
  return isRequest ? keep(`${offer} Say “do it” to make them a task.`, forwarded) : keep(offer);
}

/** The owner's words alone choose the executor. If they only ask something, the kind of file chooses. */
function chooseReader({ home: { settings }, material }: Turn, request: Typed): string | undefined {
  const { executors, config } = settings;
  const claimant = claimantOf(settings, request.text);
  const { name: forQuestions } = executors.requireDefaultFor('question');
  if (claimant && claimant !== forQuestions && !isQuestion(request.text)) return claimant;
  if (!material.pictures) return forQuestions;
  const forPictures = executors.defaultFor('question about a picture', config.agents.roles)?.name;
  const canDoWithout = material.documents !== undefined || (claimant && !POINTS_AT_MATERIAL.test(request.text));
  return forPictures ?? (canDoWithout ? forQuestions : undefined);
}

/** The request with the forwarded words where its executor will read them. They are never read for an input. */
function withForwarded({ home }: Turn, request: Typed, executor: string, forwarded: string): Typed {
  const { executors } = home.settings;
  const { readsAttachments } = executors.traitsOf(executor);
  const input = { ...request.input };
  if (readsAttachments === 'any')
    return { ...request, input: { ...input, text: `${input.text ?? ''}\n\n${quote(forwarded)}`.trim() } };
  if (readsAttachments !== 'documents') return { ...request, text: `${request.text}\n\n${quote(forwarded)}` };
  const links = urlsIn(forwarded);
  const isForItsLinks = links.length > 0 && forwarded.length - links.join('').length <= LONGEST_BESIDE_LINK;
  return isForItsLinks && !input.sources ? { ...request, input: { ...input, sources: links } } : request;
}

function filesFor({ home, material }: Turn, executor: string): Pick<Prepared, 'attachments' | 'note'> {
  const { readsAttachments } = home.settings.executors.traitsOf(executor);
  const { pictures = [], recordings = [] } = material;
  const documents = (material.documents ?? []).filter(
    ({ name }) => name !== FORWARDED_FILE || readsAttachments === 'documents',
  );
  const attachments = [...documents, ...pictures, ...recordings];
  const unread = unreadBy({ readsAttachments }, attachments);
  const note = unread.length ? `I cannot read ${namesOf(unread)} for this, so I go by your words alone.` : undefined;
  return { attachments: attachments.length ? attachments : undefined, note };
}

export function withMaterial(turn: Turn, typed: Typed): Prepared | Response {
  const { home, tx, material } = turn;
  const { executors } = home.settings;
  const { forwarded } = material;
  const isForwardedRequest = forwarded?.includes(typed.text) && !material.pictures;
  const isPlain = !hasMaterial(material) || isForwardedRequest;
  const executor = isPlain ? chooseForOrder(home.settings, typed) : chooseReader(turn, typed);
  if (!executor) return decline(CANNOT_SEE);
  const { quotesRequest, readsAttachments } = executors.traitsOf(executor);
  const wouldLoseForward = Boolean(forwarded) && !isForwardedRequest && quotesRequest && !readsAttachments;
  if (wouldLoseForward) return decline('I cannot do that with forwarded words. Copy them into a message of your own.');

  const untrusted = forwarded !== undefined || (tx.loop(typed.follow ?? '')?.untrusted ?? false);
  // An executor that reads a time from the words would read another, now that the request's own has been taken out.
  const isFixed = !isPlain || executors.traitsOf(executor).findTimeSlot !== undefined;
  const fixed = isFixed ? { ...typed, executor, input: readInput(executors.get(executor), typed.text) } : typed;
  const request = forwarded && !isForwardedRequest ? withForwarded(turn, fixed, executor, forwarded) : fixed;
  return { request, executor, untrusted, ...(isForwardedRequest ? {} : filesFor(turn, executor)) };
}
