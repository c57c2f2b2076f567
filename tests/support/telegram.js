import { setTimeout as sleep } from 'node:timers/promises';
import { Home } from './home.js';
import { serve } from './server.js';

export const TOKEN = '7000001:dummy-token-0123456789abcdef';
export const [OWNER, STRANGER, TEAM] = [42, 666, -1001234];

const refusal = (error_code, description, parameters) => ({ ok: false, error_code, description, parameters });

/** A Bot API server with the real one's rules on offsets, sizes and conflicts. */
export class BotApi {
  token = TOKEN;
  nextUpdateId = 500;
  updates = [];
  sent = [];
  polls = { active: new Set(), most: 0 };
  /** Each is tried on every call, and may answer with `drop`, `hang` or `[code, description, parameters]`. */
  faults = [];

  async start(port) {
    this.server = await serve((request, response) => this.answer(request, response), { port });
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
    this.updates.push({ update_id: this.nextUpdateId++, ...update });
  }

  say(text, { from = OWNER, ...rest } = {}) {
    const [user, chat] = [
      { id: from, is_bot: false, first_name: 'User' },
      { id: from, type: 'private' },
    ];
    this.push({
      message: {
        message_id: 9000 + this.nextUpdateId,
        date: Math.floor(Date.now() / 1000),
        from: user,
        chat,
        text,
        ...rest,
      },
    });
  }

  press({ message_id, chat_id, reply_markup }, label, from = OWNER) {
    const { callback_data: data } = JSON.parse(reply_markup)
      .inline_keyboard.flat()
      .find(({ text }) => text === label);
    this.push({
      callback_query: {
        id: `q${this.nextUpdateId}`,
        from: { id: from },
        data,
        message: { message_id, chat: { id: chat_id } },
      },
    });
  }

  texts(chat = OWNER) {
    return this.sent.filter(({ chat_id, text }) => chat_id === chat && text).map(({ text }) => text);
  }

  get request() {
    return this.sent.findLast(({ reply_markup }) => reply_markup);
  }

  async answer(request, response) {
    const [, token, method] = /^\/bot([^/]+)\/(\w+)/.exec(request.url);
    const form = await new Response(request.body, {
      headers: { 'content-type': request.headers['content-type'] },
    }).formData();
    const call = { ...Object.fromEntries(form), method, chat_id: Number(form.get('chat_id')) };
    const fault =
      token === this.token
        ? this.faults.map((each) => each(call)).find(Boolean)
        : [401, `Unauthorized for ${request.url}`];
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
    if (offset && Number(offset) <= this.nextUpdateId + 10)
      this.updates = this.updates.filter(({ update_id }) => update_id >= Number(offset));
    this.polls.active.add(response);
    // A poll is over when its client hangs up, which the wait below is slower to see.
    const awaited = [...this.polls.active].filter(({ socket }) => socket?.readable);
    this.polls.most = Math.max(this.polls.most, awaited.length);
    const deadline = Date.now() + Number(timeout) * 1000;
    while (!this.updates.length && Date.now() < deadline && !response.destroyed) await sleep(20);
    this.polls.active.delete(response);
    return { ok: true, result: this.updates.slice(0, 100) };
  }

  sendMessage(call) {
    const buttons = JSON.parse(call.reply_markup ?? '{}').inline_keyboard?.flat() ?? [];
    if (!call.text.trim()) return refusal(400, 'Bad Request: message text is empty');
    if (call.text.length > 4096) return refusal(400, 'Bad Request: message is too long');
    if (call.parse_mode || call.text.includes('\ufffd')) return refusal(400, "Bad Request: can't parse entities");
    if (buttons.some(({ callback_data }) => Buffer.byteLength(callback_data) > 64))
      return refusal(400, 'Bad Request: BUTTON_DATA_INVALID');
    return this.sendDocument(call);
  }

  sendDocument(call) {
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
