/** Remembering, recalling and forgetting. */

import { isSubject, Matcher, queryTerms } from '../../../executors/shared/terms.ts';
import { LONGEST_IN_LOG, oneLine } from '../../base/text.ts';
import { withoutOccasion } from '../../learning/wording.ts';
import { requireRememberable } from '../../requests/memories.ts';
import { workspaceFor } from '../../runtime/requirements.ts';
import type { Memory } from '../../store/memory.ts';
import { holdsFor, idOfMemory } from '../../store/memory.ts';
import { lines } from '../wording.ts';
import { cancelTarget } from './changes.ts';
import { findFocus } from './focus.ts';
import { hasMaterial } from './material.ts';
import { listOpenReferents, matchReferents, withoutPointing } from './referents.ts';
import { askWhich, namesKind, OWN_KIND } from './targets.ts';
import type { Handler, Response, Turn } from './turn.ts';
import { AS_IT_IS, ask, decline } from './turn.ts';

const MOST_TOLD = 5;
const LONGEST_LISTED = 200;

/** These carry a question about a memory, and need not be in it. */
const ASKING = /\b(?:what['’]?s|where['’]?s|when['’]?s|who['’]?s|wh?ats?|again|number|name|called|did|u|ur|pls)\b/gi;

/** Those that hold every word of the query that says what it is about. */
function findMemories(memories: Memory[], query: string, share = 1): Memory[] {
  const all = queryTerms(query.replace(ASKING, ' '));
  const terms = all.some(isSubject) ? all.filter(isSubject) : all;
  const matcher = new Matcher(terms);
  const needed = Math.max(1, Math.ceil(terms.length * share));
  return memories.filter(({ text }) => new Set(matcher.hits(withoutOccasion(text))).size >= needed);
}

function describeOrigin({ source, workspace }: Memory): string {
  const parts = [source && `learned from ${source.loop}`, workspace && `for ${workspace}`].filter(Boolean);
  return parts.length ? ` [${parts.join(', ')}]` : '';
}

const listed = (memories: Memory[]): string[] =>
  memories.map((memory) => `• ${oneLine(memory.text, LONGEST_LISTED)}${describeOrigin(memory)}`);

function tell(memories: Memory[]): Response {
  const [first, second] = memories;
  const opening = memories.some(({ source }) => source) ? 'I remember:' : 'You told me:';
  if (first && !second)
    return { text: `${opening} ${first.text}${describeOrigin(first)}`, about: { memory: first.id } };
  const more = memories.length > MOST_TOLD && `And ${memories.length - MOST_TOLD} more. Ask more narrowly for those.`;
  return { text: lines(opening, ...listed(memories.slice(0, MOST_TOLD)), more), about: {} };
}

/** Undefined if no fact holds all that the question is about. A pinned rule is an instruction, and answers nothing. */
export function answerFromMemory({ home, arrival, memories }: Turn, question: string): Response | undefined {
  // What follows a single question is a remark.
  const [, asked = question] = /^([^?]+)\?[^?]*$/.exec(question) ?? [];
  const workspace = workspaceFor(home.settings, arrival.folder);
  // Most questions about tests are not about the command that runs them.
  const mayAnswer = ({ pinned, source }: Memory): boolean =>
    !pinned && (source?.kind !== 'tests' || /\brun\b/i.test(asked));
  const facts = memories.filter((memory) => mayAnswer(memory) && holdsFor(memory, workspace));
  const exact = findMemories(facts, asked);
  // "Again" shows that the owner has said it before, perhaps in other words.
  const found = !exact.length && /\bagain\W*$/i.test(asked) ? findMemories(facts, asked, 0.5) : exact;
  if (!found.length) return undefined;
  // A memory may only mention what the files say more about.
  const intent = { tool: 'task', text: question, when: AS_IT_IS } as const;
  return { ...tell(found), question: { needs: 'second opinion', intent } };
}

export const recall: Handler = ({ memories }, { text: query = '' }) => {
  if (!memories.length) return decline('I have not been told to remember anything yet.');
  if (!query.trim()) return { text: lines('I remember:', ...listed(memories)), about: {} };
  const exact = findMemories(memories, query);
  const found = exact.length ? exact : findMemories(memories, query, 0.5);
  return found.length ? tell(found) : decline('I remember nothing about that.');
};

/** What a fact is about, if it has the form "X is Y". */
function subjectOfFact(text: string): string | undefined {
  const subject = /^(.{1,80}?) (?:is|are) /i.exec(text)?.[1];
  return (
    subject &&
    queryTerms(subject.replace(/\b(?:new|now)\b/gi, ''))
      .map(({ stem }) => stem)
      .join(' ')
  );
}

export const remember: Handler = ({ home, tx, memories, material }, { text: typed = '' }) => {
  if (hasMaterial(material) || /^(?:this|that|it)?\W*$/i.test(typed))
    return decline('I remember only your own words, and no file or forward. Say “remember that”, and then what it is.');
  const text = requireRememberable(home.settings.secrets, typed);
  const subject = subjectOfFact(text);
  const earlier = memories.filter(
    (memory) => !memory.pinned && memory.text !== text && subject && subjectOfFact(memory.text) === subject,
  );
  tx.log('memory', null, `Remembered: ${oneLine(text, LONGEST_IN_LOG)}`);
  const response = {
    text: `I will remember: ${text}`,
    about: { memory: idOfMemory(text) },
    made: true,
    remember: [text],
  };
  if (!earlier.length) return response;
  // "Sam is vegetarian" does not replace "Sam is 12", so the owner decides.
  const question = { needs: 'consent', intent: { tool: 'forget' }, options: earlier.map(({ id }) => id) } as const;
  return {
    ...response,
    text: lines(response.text, 'Should I forget what you told me before?', ...listed(earlier)),
    question,
  };
};

export function forgetMemory({ tx }: Turn, memory: Memory): Response {
  tx.log('memory', null, `${memory.proposed ? 'Declined' : 'Forgot'}: ${oneLine(memory.text, LONGEST_IN_LOG)}`);
  return { text: `Forgotten: ${oneLine(memory.text, LONGEST_LISTED)}`, about: {}, forget: [memory] };
}

/** The memory that a target such as "that" means, if it means one. "The reminder" never does. */
export function memoryPointedAt(turn: Turn, target: string): Memory | undefined {
  if (withoutPointing(target) || namesKind(target)) return undefined;
  const focus = findFocus(turn);
  return focus?.isDoubtful ? undefined : turn.memories.find(({ id }) => id === focus?.about.memory);
}

function askToForget(memories: Memory[]): Response {
  const question = lines(`Should I forget ${memories.length > 1 ? 'all of these' : 'this'}?`, ...listed(memories));
  return ask(question, { needs: 'consent', intent: { tool: 'forget' }, options: memories.map(({ id }) => id) });
}

/** For words that no memory holds whole. They may mean a reminder or a schedule. */
const forgetOtherwise: Handler = (turn, intent) => {
  const { target = '' } = intent;
  if (!withoutPointing(target) || OWN_KIND.test(target)) return cancelTarget(turn, intent);
  const named = matchReferents(turn, target, listOpenReferents(turn)).full;
  if (named.length) return askWhich(turn, { tool: 'cancel' }, 'cancel', named);
  const near = findMemories(turn.memories, target, 0.5).slice(0, 1);
  return near.length ? askToForget(near) : decline(`I remember nothing about “${target}”.`);
};

export const forget: Handler = (turn, intent) => {
  const { memories } = turn;
  const { target = '' } = intent;
  const facts = memories.filter(({ pinned }) => !pinned);
  if (/^(?:everything|all)\b/i.test(target) && facts.length) return askToForget(facts);
  const meant = memories.find(({ id }) => id === target) ?? memoryPointedAt(turn, target);
  if (meant) return forgetMemory(turn, meant);

  const found = /\breminders?\b/i.test(target) ? [] : findMemories(memories, target);
  const [only, second] = found;
  if (only && !second && !only.pinned) return forgetMemory(turn, only);
  if (second)
    return decline(lines('Several things match. Say “forget” with more of the words of one:', ...listed(found)));
  return only ? askToForget(found) : forgetOtherwise(turn, intent);
};
