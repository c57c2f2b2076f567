/**
 * The routes of the conversation's page. The state keeps few of a conversation's words, so the exchanges that this
 * process has had are kept in its memory, where the page finds each reply as it comes.
 */

import { asLoopError, isPresent, LoopError, usageError } from '../../../agents/api/basics.ts';
import {
  DASHBOARD,
  KEPT_MESSAGES,
  KEPT_WITH_WORDS,
  QUESTION_LIFETIME_MS,
  takeChatMessage,
} from '../../../agents/api/chat.ts';
import { beginAfresh, type Runtime } from '../../../agents/api/home.ts';
import { conversationNamed, entryOfLoop, listConversations } from '../../../agents/api/views.ts';
import type { PastMessage } from '../../../schemas/index.ts';
import { type ApiRequest, textIn } from '../route.ts';
import { listedLoopOf } from './loops.ts';
import type { ConversationPage, Exchange, ListedLoop, StoredMessage } from './shapes.ts';

const OWN_NAME = `${DASHBOARD.room.channel}-${DASHBOARD.room.chat}`;
const KEPT_EXCHANGES = 100;

type KeptExchange = Omit<Exchange, 'loops'> & { loopIds: string[] };

/** Oldest first. A process serves one home. */
const exchanges: KeptExchange[] = [];

function findListedLoop(runtime: Runtime, id: string | undefined): ListedLoop | undefined {
  const entry = id && entryOfLoop(runtime, id);
  return entry ? listedLoopOf(entry) : undefined;
}

const storedMessageOf = (runtime: Runtime, { at, digest, said, replied, about }: PastMessage): StoredMessage => ({
  at,
  is_notice: digest === undefined,
  said,
  replied,
  loop: findListedLoop(runtime, about?.loop),
  schedule: about?.schedule,
  is_about_memory: about?.memory !== undefined,
});

const exchangeOf = (runtime: Runtime, { loopIds, ...exchange }: KeptExchange): Exchange => ({
  ...exchange,
  loops: loopIds.map((id) => findListedLoop(runtime, id)).filter(isPresent),
});

export function conversation({ runtime, query }: ApiRequest): ConversationPage {
  const { store, settings, clock } = runtime;
  const names = [...new Set([OWN_NAME, ...listConversations(store)])];
  const name = query.get('name') || OWN_NAME;
  if (!names.includes(name)) {
    throw new LoopError('not_found', `There is no conversation named ${name}.`, `There are ${names.join(', ')}.`);
  }
  const { messages, question } = conversationNamed(store, name);
  const own = name === OWN_NAME ? exchanges : [];
  const [first] = own;
  const stored = first ? messages.filter(({ at }) => at < first.at) : messages;
  const isAsking = !first && question && Date.parse(question.at) > clock.now() - QUESTION_LIFETIME_MS;
  return {
    names,
    name,
    stored: stored.map((message) => storedMessageOf(runtime, message)),
    exchanges: own.map((exchange) => exchangeOf(runtime, exchange)),
    question: isAsking ? question.text : undefined,
    kept: {
      messages: KEPT_MESSAGES,
      with_words: settings.config.agents.roles.chat ? KEPT_WITH_WORDS : 0,
      exchanges: KEPT_EXCHANGES,
    },
    workspace: settings.config.loops.default_workspace ?? process.cwd(),
  };
}

function keepExchange(at: string, said: string, loopIds: string[]): KeptExchange {
  const number = (exchanges.at(-1)?.number ?? 0) + 1;
  const exchange = { number, at, said, replies: [], loopIds, is_working: true };
  exchanges.push(exchange);
  if (exchanges.length > KEPT_EXCHANGES) exchanges.shift();
  return exchange;
}

/** It answers as soon as the message has been taken. The work that it starts goes on in this process. */
export async function sendMessage({ runtime, body }: ApiRequest): Promise<{ number: number }> {
  const text = textIn(body);
  if (!text) throw usageError('usage', 'The message is empty.', 'Type its words first.');
  const at = new Date(runtime.clock.now()).toISOString();
  beginAfresh(runtime);
  const { loops, follow } = await takeChatMessage(runtime, text, process.cwd(), DASHBOARD);
  const exchange = keepExchange(at, text, loops);
  void follow((reply) => exchange.replies.push(reply))
    .catch((thrown) => {
      const { message, hint } = asLoopError(thrown);
      exchange.error = { message, hint };
    })
    .finally(() => {
      exchange.is_working = false;
    });
  return { number: exchange.number };
}
