/** Research with a model: a few turns, in each of which it answers or asks for more of the sources. */
import type { Coverage, ResearchReply } from '../../../schemas/index.ts';
import { some } from '../../shared/check.ts';
import { cite, formatCitations } from '../citations.ts';
import type { Inquiry } from '../inquiry.ts';
import { wantsNews } from '../overview.ts';
import { describeUntold, findNews, notCited, tellNews } from '../rules/news.ts';
import type { Answer, ResearchAction } from '../types.ts';
import { citeClaims, findOwnFigures, objectToClaims } from './claims.ts';
import { formatPassages, Material } from './material.ts';
import { describeOffers } from './offers.ts';
import { carryOut, hasRequests, showFindings } from './requests.ts';
import type { Session } from './session.ts';
import { readWhole, showIfShort } from './whole.ts';

/** A model's own "[2]" would be taken for the number of a citation. */
const OWN_REFERENCE = / ?\[\d+\]/g;
const MAX_TURNS = 6;
const FIRST_PASSAGES = 12;
/** In bytes. It is about 15,000 tokens, or 20 pages. */
const MAX_ROOM = 60_000;
/** At about four bytes a token, this leaves half of a small window for the brief and the reply. */
const ROOM_PER_TOKEN = 2;

function openSession({ brief, local, input, plan, attachments }: ResearchAction, inquiry: Inquiry): Session {
  const { library, tools } = inquiry;
  const room = Math.min(MAX_ROOM, ROOM_PER_TOKEN * tools.model.contextTokens('research'));
  return {
    brief,
    guidance: plan.guidance,
    inquiry,
    material: new Material(room),
    isLocal: local === true || library.hasLocalSources,
    maySearchWeb: tools.web.canSearch && (input.search ?? (!input.sources?.length && !attachments?.length)),
    steps: [],
    covered: new Map(),
    partsRead: [],
    tables: [],
    previewed: new Set(),
  };
}

/** The best of each named source comes first, so that none is crowded out. */
async function showBestPassages(session: Session): Promise<void> {
  const { inquiry } = session;
  const { findings } = await inquiry.search();
  const leaders = inquiry.namedSources.flatMap(({ name }) => findings.find(({ source }) => source === name) ?? []);
  showFindings([...leaders, ...findings.slice(0, FIRST_PASSAGES)], session);
}

/** A question about a named source need share no word with it, so one that is short is shown whole. */
async function showFirstPassages(session: Session): Promise<void> {
  const { inquiry } = session;
  const { library } = inquiry;
  const overview = await inquiry.overview();
  if (overview) return readWhole(await library.readAll(overview.sources), session);
  // What a schedule's run passes over is never looked at again.
  if (await wantsNews(inquiry)) await readWhole(await inquiry.namedPages(), session);
  else showIfShort(await library.readAll(library.sources.filter(({ isNamed }) => isNamed)), session);
  await showBestPassages(session);
}

function describeProgress({ steps }: Session, turnsLeft: number): string {
  const done = steps.length
    ? `## What you have asked for so far\n${steps.map((step) => `- ${step}`).join('\n')}\n\n`
    : '';
  return turnsLeft ? `${done}Turns left for asking: ${turnsLeft}.` : `${done}You can ask for no more. Answer now.`;
}

async function takeTurn(session: Session, turnsLeft: number): Promise<ResearchReply | undefined> {
  const { brief, material, inquiry } = session;
  const { model, prompts, secrets } = inquiry.tools;
  const values = {
    brief,
    passages: formatPassages(material.passages) || 'No passage has been found yet.',
    offers: secrets.mask(await describeOffers(session)),
    progress: describeProgress(session, turnsLeft),
  };
  return model.ask({
    role: 'research',
    prompt: prompts.render('research', values),
    schema: 'research-reply',
    objections: (reply) =>
      turnsLeft && hasRequests(reply) ? [] : objectToClaims(reply.claims ?? [], material.passages),
  });
}

function describeCoverage(covered: Coverage[], { partsRead }: Session): string[] {
  const whole = covered.filter(({ missed }) => !missed).map(({ source }) => source);
  const missed = covered.flatMap((coverage) => coverage.missed ?? []);
  const inParts = partsRead.length > 1 ? `, in ${partsRead.length} parts` : '';
  const sentences = whole.length ? [`This covers all the text of ${some(whole)}${inParts}.`] : [];
  if (missed.length) sentences.push(`Not read: ${some(missed)}. Ask about a subject to have all of it searched.`);
  return sentences;
}

/** A model's account of the news may pass over items, so each of those is listed after it. */
async function withOtherItems(answer: Answer, inquiry: Inquiry): Promise<Answer> {
  const { isRepeat } = inquiry.seen;
  const isOverview = (await inquiry.overview())?.isCertain === true;
  const news = await findNews(inquiry, { isAllWanted: isOverview, hasLines: isRepeat && !isOverview });
  const others = notCited(news, answer.citations);
  if (!isOverview && !(await wantsNews(inquiry))) return { ...answer, untold: others.map(({ unit }) => unit) };
  const { excerpts, untold } = tellNews(others, 0);
  const citations = [...answer.citations, ...excerpts.map(cite)];
  const mention = excerpts.length ? ` The other new items are listed from [${answer.citations.length + 1}] on.` : '';
  const notes = [...answer.notes, ...describeUntold(untold)];
  return { ...answer, prose: answer.prose + mention, citations, notes, untold };
}

async function writeAnswer({ claims = [], unanswered }: ResearchReply, session: Session): Promise<Answer> {
  const { inquiry, material, brief, partsRead } = session;
  const isNews = inquiry.seen.isRepeat;
  const covered = [...session.covered.values()].filter(({ missed }) => missed || !isNews);
  const notes = unanswered?.trim() ? [`Not answered, the model says: ${unanswered.trim()}`] : [];
  notes.push(...describeCoverage(covered, session));
  if (!claims.length) return { prose: '', citations: [], notes };

  const ownFigures = findOwnFigures(claims, [...partsRead.flat(), ...material.passages], brief);
  if (ownFigures.length) notes.push(`The model’s own figures, which no source or total gives: ${some(ownFigures)}.`);
  const prose = claims.map(({ text }, index) => `${text.replace(OWN_REFERENCE, '').trim()} [${index + 1}]`).join(' ');
  const citations = citeClaims(claims, material.passages);
  const answer = await withOtherItems({ prose, citations, notes, covered, isByModel: true }, inquiry);
  return { ...answer, prose: `${answer.prose}\n\n${formatCitations(answer.citations)}` };
}

/**
 * Undefined if there is nothing to show a model, or no model gave a usable reply.
 * An answer with no citations means that the model found none in the sources.
 */
export async function answerByModel(action: ResearchAction, inquiry: Inquiry): Promise<Answer | undefined> {
  const session = openSession(action, inquiry);
  await showFirstPassages(session);
  // Either a schedule has nothing new, or the model failed on the first part.
  const wasToReadAll = session.covered.size > 0 || inquiry.seen.isRepeat;
  const hasReadNothing = wasToReadAll && !session.partsRead.length && !session.material.passages.length;
  if (!inquiry.library.readCount || hasReadNothing) return undefined;
  for (let turnsLeft = MAX_TURNS - 1; ; turnsLeft--) {
    const reply = await takeTurn(session, turnsLeft);
    if (!reply) return undefined;
    if (!turnsLeft || !hasRequests(reply)) return writeAnswer(reply, session);
    await carryOut(reply, session);
  }
}
