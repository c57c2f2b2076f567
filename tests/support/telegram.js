import { setTimeout as sleep } from 'node:timers/promises';
import { Home } from './home.js';
import { serve } from './server.js';

export const TOKEN = '7000001:dummy-token-0123456789abcdef';

/** Chat ids. A private chat has the id of its user. */
export const OWNER = 42;
export const STRANGER = 666;
export const TEAM = -1001234;

const refusal = (error_code, description, parameters) => ({ ok: false, error_code, description, parameters });

async function readCall(request, method) {
  const headers = { 'content-type': request.headers['content-type'] };
  const form = await new Response(request.body, { headers }).formData();
  return { ...Object.fromEntries(form), method, chat_id: Number(form.get('chat_id')) };
}

function listButtons(replyMarkup = '{}') {
  const rows = JSON.parse(replyMarkup).inline_keyboard ?? [];
  return rows.flat();
}

/** A Bot API server with the real one's rules on offsets, sizes and conflicts. */
export class BotApi {
  token = TOKEN;
  nextUpdateId = 500;
  updates = [];
  sent = [];
  /** The long polls that are open, and the most that have been open at once. */
  polls = { active: new Set(), most: 0 };
  /**
   * Functions that see every call, and may return a fault: `'hang'` ignores the call, `'drop'` carries it out and then
   * hangs up, and `[code, description, parameters]` refuses it.
   */
  faults = [];

  async start(port) {
    this.server = await serve((request, response) => this.handleRequest(request, response), { port });
    return this;
  }

  failOnce(applies, fault) {
    let used = false;
    this.faults.push((call) => {
      if (used || !applies(call)) return undefined;
      used = true;
      return fault;
    });
  }

  push(update) {
    this.updates.push({ update_id: this.nextUpdateId, ...update });
    this.nextUpdateId++;
  }

  say(text, { from = OWNER, ...rest } = {}) {
    this.push({
      message: {
        message_id: 9000 + this.nextUpdateId,
        date: Math.floor(Date.now() / 1000),
        from: { id: from, is_bot: false, first_name: 'User' },
        chat: { id: from, type: 'private' },
        text,
        ...rest,
      },
    });
  }

  /** Presses a button under a message that the bot has sent. */
  press({ message_id, chat_id, reply_markup }, label, from = OWNER) {
    const button = listButtons(reply_markup).find(({ text }) => text === label);
    this.push({
      callback_query: {
        id: `q${this.nextUpdateId}`,
        from: { id: from },
        data: button.callback_data,
        message: { message_id, chat: { id: chat_id } },
      },
    });
  }

  texts(chat = OWNER) {
    return this.sent.filter(({ chat_id, text }) => chat_id === chat && text).map(({ text }) => text);
  }

  /** The last message that was sent with buttons. */
  get request() {
    return this.sent.findLast(({ reply_markup }) => reply_markup);
  }

  /** Every function sees the call, even after one has returned a fault. The first fault wins. */
  findFault(call) {
    let first;
    for (const check of this.faults) {
      const fault = check(call);
      first ||= fault;
    }
    return first;
  }

  async handleRequest(request, response) {
    const [, token, method] = /^\/bot([^/]+)\/(\w+)/.exec(request.url);
    const call = await readCall(request, method);
    const fault = token === this.token ? this.findFault(call) : [401, `Unauthorized for ${request.url}`];
    if (fault === 'hang') return;
    const reply = Array.isArray(fault) ? refusal(...fault) : await this[method](call, response);
    if (fault === 'drop') response.destroy();
    else response.json(reply, reply.error_code);
  }

  getMe() {
    return { ok: true, result: { id: 7000001, is_bot: true, username: 'LoopBot' } };
  }

  async getUpdates({ offset, timeout }, response) {
    // An offset far past the end of the queue is ignored.
    if (offset && Number(offset) <= this.nextUpdateId + 10) {
      this.updates = this.updates.filter(({ update_id }) => update_id >= Number(offset));
    }
    this.polls.active.add(response);
    // A poll whose client has hung up stays in the set until its next wake-up below, and must not be counted.
    const connected = [...this.polls.active].filter(({ socket }) => socket?.readable);
    this.polls.most = Math.max(this.polls.most, connected.length);
    const deadline = Date.now() + Number(timeout) * 1000;
    while (!this.updates.length && Date.now() < deadline && !response.destroyed) await sleep(20);
    this.polls.active.delete(response);
    return { ok: true, result: this.updates.slice(0, 100) };
  }

  sendMessage(call) {
    const buttons = listButtons(call.reply_markup);
    if (!call.text.trim()) return refusal(400, 'Bad Request: message text is empty');
    if (call.text.length > 4096) return refusal(400, 'Bad Request: message is too long');
    if (call.parse_mode || call.text.includes('\ufffd')) return refusal(400, "Bad Request: can't parse entities");
    if (buttons.some(({ callback_data }) => Buffer.byteLength(callback_data) > 64)) {
      return refusal(400, 'Bad Request: BUTTON_DATA_INVALID');
    }
    return this.acceptMessage(call);
  }

  sendDocument(call) {
    return this.acceptMessage(call);
  }

  acceptMessage(call) {
    const message_id = this.sent.length + 1;
    this.sent.push({ ...call, message_id });
    return { ok: true, result: { message_id, chat: { id: call.chat_id } } };
  }

  answerCallbackQuery() {
    return refusal(400, 'Bad Request: query is too old and response timeout expired or query ID is invalid');
  }
}

export async function homeWithBot({ policies, ...config } = {}) {
  const bot = await new BotApi().start();
  const home = new Home({
    loops: { default_workspace: '../work' },
    ...config,
    policies: { recipients: { team: { chat_id: TEAM } }, ...policies },
  });
  home.write(
    '.env',
    `TELEGRAM_BOT_TOKEN=${TOKEN}\nTELEGRAM_AUTHORIZED_USER_IDS=${OWNER}\nTELEGRAM_API_URL=${bot.server.url}\n`,
  );
  return { home, bot };
}
