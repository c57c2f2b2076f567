import { setTimeout as sleep } from 'node:timers/promises';
import { Home } from './home.js';
import { serve } from './server.js';
import { BOT, chatWithId, listButtons, OWNER, TEAM, TelegramUsers } from './telegram-users.js';

export { BOT, entity, OTHER_BOT, OWNER, STRANGER, TEAM } from './telegram-users.js';

export const TOKEN = '7000001:dummy-token-0123456789abcdef';

const LARGEST_DOWNLOAD = 20 * 2 ** 20;
const LARGEST_PHOTO = 10 * 2 ** 20;
const LARGEST_UPLOAD = 50 * 2 ** 20;

const refusal = (error_code, description, parameters) => ({ ok: false, error_code, description, parameters });

async function readCall(request, method) {
  const headers = { 'content-type': request.headers['content-type'] };
  const form = await new Response(request.body, { headers }).formData();
  return { ...Object.fromEntries(form), method, chat_id: Number(form.get('chat_id')) };
}

/** Why the server would not take these bytes as a photo. Only a PNG's size is looked at. */
function faultInPhoto(bytes) {
  if (bytes.length > LARGEST_PHOTO) return `file of size ${bytes.length} bytes is too big for a photo`;
  if (bytes[0] === 0xff && bytes[1] === 0xd8) return undefined;
  if (bytes.toString('latin1', 1, 4) !== 'PNG') return 'IMAGE_PROCESS_FAILED';
  const sides = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  const fits = sides[0] + sides[1] <= 10_000 && Math.max(...sides) <= 20 * Math.min(...sides);
  return fits ? undefined : 'PHOTO_INVALID_DIMENSIONS';
}

/** A Bot API server with the real one's rules on offsets, sizes, topics and conflicts. */
export class BotApi extends TelegramUsers {
  token = TOKEN;
  /** The calls that sent something, each with its `message_id` and the whole `message` that it made. */
  sent = [];
  /** By id: `'closed'` or `'deleted'`. Any other topic is open. */
  topics = {};
  /** The command menu. */
  commands = [];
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
    if (request.url.startsWith('/file/')) return this.serveFile(request, response);
    const [, token, method] = /^\/bot([^/]+)\/(\w+)/.exec(request.url);
    const call = await readCall(request, method);
    const fault = token === this.token ? this.findFault(call) : [401, `Unauthorized for ${request.url}`];
    if (fault === 'hang') return;
    const reply = Array.isArray(fault) ? refusal(...fault) : await this[method](call, response);
    if (fault === 'drop') response.destroy();
    else response.json(reply, reply.error_code);
  }

  /** Faults see it as a call of the method `download`. */
  serveFile(request, response) {
    const [, token, file_id] = /^\/file\/bot([^/]+)\/documents\/(.*)/.exec(request.url) ?? [];
    const bytes = token === this.token && this.files.get(file_id);
    const fault = bytes ? this.findFault({ method: 'download', file_id }) : [404, 'Not Found'];
    if (Array.isArray(fault)) response.json(refusal(...fault), fault[0]);
    else if (fault === 'drop') response.destroy();
    else if (!fault) response.end(bytes);
  }

  getMe() {
    return { ok: true, result: BOT };
  }

  getFile({ file_id }) {
    const bytes = this.files.get(file_id);
    if (!bytes) return refusal(400, 'Bad Request: wrong file_id or the file is temporarily unavailable');
    if (bytes.length > LARGEST_DOWNLOAD) return refusal(400, 'Bad Request: file is too big');
    const file_unique_id = `unique-${file_id}`;
    return {
      ok: true,
      result: { file_id, file_unique_id, file_size: bytes.length, file_path: `documents/${file_id}` },
    };
  }

  setMyCommands(call) {
    const commands = JSON.parse(call.commands);
    const isValid = ({ command, description }) => /^[a-z\d_]{1,32}$/.test(command) && /^.{1,256}$/.test(description);
    if (!commands.every(isValid)) return refusal(400, 'Bad Request: BOT_COMMAND_INVALID');
    this.commands = commands;
    return { ok: true, result: true };
  }

  async getUpdates({ offset, timeout, allowed_updates }, response) {
    // It lasts until it is given again, and does not apply to what is already queued.
    if (allowed_updates) this.allowedUpdates = JSON.parse(allowed_updates);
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
    const { name: file_name, size } = call.document;
    if (!size) return refusal(400, 'Bad Request: file must be non-empty');
    if (size > LARGEST_UPLOAD) return refusal(413, 'Request Entity Too Large');
    return this.acceptMessage(call, { document: { file_id: 'sent', file_unique_id: 'sent', file_name } });
  }

  async sendPhoto(call) {
    const fault = faultInPhoto(Buffer.from(await call.photo.arrayBuffer()));
    if (fault) return refusal(400, `Bad Request: ${fault}`);
    return this.acceptMessage(call, { photo: [{ file_id: 'sent', file_unique_id: 'sent', width: 90, height: 60 }] });
  }

  acceptMessage(call, content) {
    const { chat_id, text, caption } = call;
    const topic = Number(call.message_thread_id);
    if (caption?.length > 1024) return refusal(400, 'Bad Request: message caption is too long');
    if (this.topics[topic] === 'closed') return refusal(400, 'Bad Request: TOPIC_CLOSED');
    if (this.topics[topic] === 'deleted') return refusal(400, 'Bad Request: message thread not found');
    const message_id = this.sent.length + 1;
    const message = this.compose({
      message_id,
      from: BOT,
      chat: chatWithId(chat_id),
      topic,
      text,
      caption,
      ...content,
    });
    this.sent.push({ ...call, message_id, message });
    return { ok: true, result: message };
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
