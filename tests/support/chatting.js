/** An owner in Berlin who talks to a home through the Telegram emulator. The home runs in the test's own process. */

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { listSchedules } from '../../agents/api/views.ts';
import { localTime } from '../../agents/base/time.ts';
import { flushOutbox } from '../../agents/chat/outbox.ts';
import { openLoops } from '../../agents/loops/records.ts';
import { readMemories } from '../../agents/store/memory.ts';
import { writeFiles } from './home.js';
import { converse } from './memory-channel.js';
import { stagedHome, TestClock } from './stage-by-stage.js';
import { BotApi, OWNER, TEAM, TOKEN } from './telegram.js';

export const ZONE = 'Europe/Berlin';
/** A Wednesday, at noon in that zone. */
export const START = '2027-02-10T11:00:00Z';

export const wallTime = (at) => localTime(at, ZONE);

class Chat {
  constructor(home, bot) {
    this.home = home;
    this.bot = bot;
  }

  /** What the owner receives while `act` is done and the home then works until it is idle. */
  async during(act) {
    const before = this.bot.sent.length;
    this.home.pass(3000);
    await act(this.bot);
    await converse(this.home);
    return this.receivedAfter(before);
  }

  receivedAfter(count) {
    const toOwner = this.bot.sent.slice(count).filter(({ chat_id }) => chat_id === OWNER);
    return toOwner.map(({ text, caption }) => text ?? caption);
  }

  /** The one message that comes back. */
  async say(text, options) {
    const replies = await this.during((bot) => {
      this.lastSaid = bot.say(text, options);
    });
    if (replies.length !== 1) throw new Error(`“${text}” got ${replies.length} messages: ${JSON.stringify(replies)}`);
    return replies[0];
  }

  /** The message is taken in and answered, and no loop is run. */
  async tell(text) {
    const { home, bot } = this;
    const before = bot.sent.length;
    home.pass(3000);
    bot.say(text);
    home.pass(3000);
    await home.takeIn();
    await Promise.all(home.runtime.chores.pending());
    await flushOutbox(home.store, home.runtime.settings);
    return this.receivedAfter(before).join('\n\n');
  }

  /** Lets the clock run on to a time such as `2027-02-10 22:01`, in winter. */
  waitUntil(time) {
    return this.during(() =>
      this.home.pass(Date.parse(`${time.replace(' ', 'T')}+01:00`) - this.home.runtime.clock.now()),
    );
  }

  get lastReceived() {
    return this.bot.sent.at(-1);
  }

  /** Every loop, open or closed. */
  loops() {
    const { store } = this.home;
    return [...store.refresh().closedLoops(), ...openLoops(store)];
  }

  schedules() {
    return listSchedules(this.home.runtime);
  }

  memories() {
    return readMemories(this.home.store.folder).map(({ text }) => text);
  }
}

/** The workspace has notes and two lists, and looks like a repository. */
export async function chatting({ policies, loops, ...config } = {}, extensions = {}) {
  const bot = await new BotApi().start();
  const clock = new TestClock(START);
  bot.now = () => clock.now();
  const env = { TELEGRAM_BOT_TOKEN: TOKEN, TELEGRAM_AUTHORIZED_USER_IDS: OWNER, TELEGRAM_API_URL: bot.server.url };
  const files = {
    ...config,
    loops: { default_workspace: '../work', ...loops },
    policies: { timezone: ZONE, recipients: { team: { chat_id: TEAM } }, ...policies },
  };
  const home = await stagedHome(extensions, files, { clock, env });
  const { workspace } = home.files;
  writeFiles(workspace, { 'shopping-list.md': '# Shopping\n\n- tea\n', 'todo.md': '- [ ] sweep\n' });
  mkdirSync(join(workspace, '.git'));
  return new Chat(home, bot);
}
