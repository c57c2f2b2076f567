/** Judges what a home made of one of the labelled messages in tests/agents/chat/messages.yaml. */

import { readConversation } from '../../agents/chat/conversation/history.ts';
import { listAllSchedules } from '../../agents/loops/schedules.ts';
import { nextInstants } from '../../agents/policy/timing.ts';
import { chatting, wallTime } from './chatting.js';
import { OWNER } from './telegram.js';

/** One line for each loop, schedule and memory, which changes if that thing does. */
function describeThings(chat) {
  const { store, runtime } = chat.home;
  const loops = chat
    .loops()
    .filter(({ origin }) => origin.source !== 'schedule')
    .map(({ status, at, executor, text, input }) => {
      // A schedule that waits for approval counts as that schedule.
      if (executor === 'scheduler' && input.timing)
        return `schedule [${nextInstants(input.timing, store.clock.now(), 2).map(wallTime)}] ${JSON.stringify(input)}`;
      const kind = status === 'cancelled' ? 'cancelled' : `loop ${executor}`;
      return `${kind} [${at ? wallTime(at) : 'now'}] ${text} ${JSON.stringify(input)}`;
    });
  const schedules = listAllSchedules(store, runtime.settings.config).map(({ name, config }) => {
    const { paused, next } = chat.schedules().find((each) => each.name === name);
    const instants = next ? [next, ...nextInstants(config, Date.parse(next), 1)] : [];
    return `${paused ? 'paused' : 'schedule'} [${instants.map(wallTime)}] ${JSON.stringify([config.loop, config.on_change])}`;
  });
  const memories = chat.memories().map((text) => `memory ${text}`);
  return [...loops, ...schedules, ...memories, ...(store.control().paused ? ['home paused'] : [])].map((line) =>
    line.toLowerCase(),
  );
}

function watchParts({ url, below, above, appears, disappears }) {
  if (below ?? above) return [url, below ? `"below":${below}` : `"above":${above}`];
  if (appears ?? disappears) return [url, appears ?? disappears, `"equals":${appears !== undefined}`];
  return [url, '"ignore":[]}'];
}

/** For each label, the words of the one thing that must be new, or of the one that must have gone. */
const CHANGES = {
  reminder: ({ at, about }) => ({ added: [`loop messaging [${at}]`, about] }),
  schedule: ({ next, about = 'https://example.com/' }) => ({ added: [`schedule [${next}]`, about] }),
  watch: (label) => ({ added: ['schedule [', ...watchParts(label)] }),
  task: ({ executor, at = 'now' }) => ({ added: [`loop ${executor} [${at}]`] }),
  cancelled: ({ about }) => ({ removed: [about] }),
  moved: ({ about, at, next }) => ({ added: [`[${at ?? next}]`, about], removed: [about] }),
  paused: ({ about }) => ({ added: ['paused [', about], removed: [about] }),
  resumed: ({ about }) => ({ added: ['schedule [', about], removed: ['paused ['] }),
  remembered: ({ about }) => ({ added: ['memory ', about] }),
  forgotten: ({ about }) => ({ removed: ['memory ', about] }),
};

const REPLIES = {
  waiting: /^(Nothing is waiting|Needs you|Coming up|Under way|Repeating)/,
  report: /^Since /,
  why: /^(Nothing has failed|That failed)/,
  cost: /^\$\d/,
  schedules: /^(Nothing repeats|• )/,
  help: /^Write to me/,
  chat: /^(You’re welcome|Hello|Bye|👍)/,
};

const isOneWith = (lines, parts) =>
  parts ? lines.length === 1 && parts.every((part) => lines[0].includes(String(part).toLowerCase())) : !lines.length;

function isRightReply({ expect, about }, reply) {
  if (expect === 'recalled') return reply.toLowerCase().includes(about.toLowerCase());
  return REPLIES[expect]?.test(reply) ?? false;
}

const verdictOnQuestion = ({ expect }) => (expect === 'question' ? 'right' : 'asked');

/** The verdict is `right`; `asked`, if nothing changed and the reply is a question or a refusal; or `wrong`. */
export async function tryMessage(label) {
  const chat = await chatting();
  for (const text of label.before ?? []) await chat.tell(text);
  const before = describeThings(chat);
  const reply = await chat.tell(label.say);
  const after = describeThings(chat);
  const added = after.filter((line) => !before.includes(line) && !line.startsWith('cancelled'));
  const removed = before.filter((line) => !after.includes(line));
  const result = (verdict) => ({ verdict, say: label.say, reply, added, removed });

  const asksForWords = !removed.length && isOneWith(added, ['loop messaging [now]', '{"to":"team"}']);
  if (asksForWords) {
    // The loop itself asks what the message should say.
    const isAsked = /What should the message say\?/.test(await chat.during(() => {}));
    return result(isAsked ? verdictOnQuestion(label) : 'wrong');
  }
  if (added.length || removed.length) {
    const wanted = CHANGES[label.expect]?.(label);
    return result(wanted && isOneWith(added, wanted.added) && isOneWith(removed, wanted.removed) ? 'right' : 'wrong');
  }
  if (isRightReply(label, reply)) return result('right');
  const { question } = readConversation(chat.home.store, { channel: 'telegram', chat: OWNER });
  const isDeclined =
    question !== undefined ||
    reply.endsWith('(Nothing was done.)') ||
    /^(I cannot|I can only|I could only|Name just|I have nothing|I remember (nothing|only)|I have not been|There is no|That |Nothing is waiting for)/.test(
      reply,
    );
  return result(isDeclined ? verdictOnQuestion(label) : 'wrong');
}
