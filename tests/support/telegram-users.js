/** The people's side of the Telegram emulator: what their apps send, in the shapes that the Bot API server gives it. */

/** Chat ids. A private chat has the id of its user. */
export const OWNER = 42;
export const STRANGER = 666;
export const TEAM = -1001234;

export const BOT = { id: 7000001, is_bot: true, first_name: 'Loop', username: 'LoopBot' };
export const OTHER_BOT = { id: 7000002, is_bot: true, first_name: 'Other', username: 'OtherBot' };

const TEXT_LIMIT = 4096;

const userWithId = (id) => ({ id, is_bot: false, first_name: 'User' });

export const chatWithId = (id) => ({ id, type: id < 0 ? 'supergroup' : 'private' });

/** An entity over the first occurrence of `part` in `text`. */
export function entity(text, part, type, fields) {
  return { type, offset: text.indexOf(part), length: part.length, ...fields };
}

/** Adds the commands and mentions that the server finds by itself, which is anywhere but in code. */
function withFoundEntities(text = '', given = []) {
  const code = given.filter(({ type }) => type === 'code' || type === 'pre');
  const found = [...text.matchAll(/(?<![\w/@])(?:\/\w+(?:@\w+)?(?![\w/])|@\w{4,})/g)]
    .map(({ 0: word, index }) => ({
      type: word.startsWith('/') ? 'bot_command' : 'mention',
      offset: index,
      length: word.length,
    }))
    .filter((each) => !code.some(({ offset, length }) => offset <= each.offset && each.offset < offset + length));
  const all = [...given, ...found].sort((a, b) => a.offset - b.offset);
  return all.length ? all : undefined;
}

function topicFields(chat, topic) {
  if (!topic) return {};
  const fields = { message_thread_id: topic, is_topic_message: true };
  if (chat.type === 'private') return fields;
  // In a forum, whatever answers nothing else is a reply to the message that began the topic.
  const forum_topic_created = { name: 'Topic', icon_color: 7322096 };
  const opening = { message_id: topic, from: userWithId(OWNER), chat, date: 1, ...fields, forum_topic_created };
  return { ...fields, chat: { ...chat, is_forum: true }, reply_to_message: opening };
}

/**
 * Each helper queues an update and returns its message. Its options are `from` and `chat` (ids, or whole objects),
 * `topic`, and any field of a Message.
 */
export class TelegramUsers {
  nextUpdateId = 500;
  updates = [];
  /** The kinds of update that are queued, as the last poll asked. Until then, all are. */
  allowedUpdates = undefined;
  /** By file id. */
  files = new Map();
  /** When messages are written. By default that is a moment ago, so that no poll waits for more of one. */
  now = () => Date.now() - 2000;

  push(update) {
    const [kind] = Object.keys(update);
    if (this.allowedUpdates && !this.allowedUpdates.includes(kind)) return;
    this.updates.push({ update_id: this.nextUpdateId, ...update });
    this.nextUpdateId++;
  }

  get date() {
    return Math.floor(this.now() / 1000);
  }

  /** A message that is not queued, such as one to reply to. */
  compose({ from = OWNER, chat = from.id ?? from, topic, entities, ...fields }) {
    const wholeChat = typeof chat === 'number' ? chatWithId(chat) : chat;
    return {
      message_id: 9000 + this.nextUpdateId,
      date: this.date,
      from: typeof from === 'number' ? userWithId(from) : from,
      chat: wholeChat,
      ...topicFields(wholeChat, topic),
      ...fields,
      [fields.caption ? 'caption_entities' : 'entities']: withFoundEntities(fields.text ?? fields.caption, entities),
    };
  }

  send(fields) {
    const message = this.compose(fields);
    this.push({ message });
    return message;
  }

  say(text, options) {
    return this.send({ text, ...options });
  }

  /** Sends a long text in parts, cut at the limit or else at the last line break before it. Returns the parts. */
  paste(text, options) {
    const parts = [];
    for (let rest = text; rest; ) {
      const lineBreak = rest.length > TEXT_LIMIT ? rest.lastIndexOf('\n', TEXT_LIMIT) : -1;
      const cut = lineBreak > TEXT_LIMIT / 2 ? lineBreak : TEXT_LIMIT;
      parts.push(this.say(rest.slice(0, cut).trim(), options));
      rest = rest.slice(cut).trim();
    }
    return parts;
  }

  edit(message, words, { entities, ...fields } = {}) {
    const [wordsField, entitiesField] = message.text ? ['text', 'entities'] : ['caption', 'caption_entities'];
    const changes = { [wordsField]: words, [entitiesField]: withFoundEntities(words, entities) };
    const edited_message = { ...message, edit_date: this.date, ...changes, ...fields };
    this.push({ edited_message });
    return edited_message;
  }

  /** The field that makes any message a forward. */
  get forwarded() {
    return { forward_origin: { type: 'user', date: this.date - 3600, sender_user: userWithId(STRANGER) } };
  }

  /** Forwards one text or several. A `comment` goes first, as a message of its own. */
  forward(texts, { comment, ...options } = {}) {
    const atOnce = { date: this.date, ...options };
    if (comment) this.say(comment, atOnce);
    const messages = [texts].flat().map((text) => this.say(text, { ...this.forwarded, ...atOnce }));
    return messages.at(-1);
  }

  /** `earlier` is an entry of `sent`, or a message that a helper returned. */
  replyTo(earlier, text, options) {
    const { reply_to_message: _, ...original } = earlier.message ?? earlier;
    const topic = original.is_topic_message && original.message_thread_id;
    return this.say(text, { chat: original.chat, topic, reply_to_message: original, ...options });
  }

  /** Returns the fields that every kind of file has. */
  upload(content) {
    const file_id = `file${this.files.size}`;
    const bytes = Buffer.from(content);
    this.files.set(file_id, bytes);
    return { file_id, file_unique_id: `unique-${file_id}`, file_size: bytes.length };
  }

  sendsPhoto(content, options) {
    const thumbnail = { ...this.upload('thumbnail'), width: 90, height: 60 };
    return this.send({ photo: [thumbnail, { ...this.upload(content), width: 1280, height: 853 }], ...options });
  }

  /** Only the first photo has the caption. Returns the messages. */
  sendsAlbum(contents, { caption, ...options } = {}) {
    const media_group_id = `album${this.nextUpdateId}`;
    return contents.map((content, index) =>
      this.sendsPhoto(content, { media_group_id, caption: index ? undefined : caption, ...options }),
    );
  }

  sendsDocument(file_name, content, { mime_type = 'application/octet-stream', ...options } = {}) {
    return this.send({ document: { ...this.upload(content), file_name, mime_type }, ...options });
  }

  sendsVoice(content, { duration = 3, ...options } = {}) {
    return this.send({ voice: { ...this.upload(content), duration, mime_type: 'audio/ogg' }, ...options });
  }

  /** Presses a button under a message that the bot has sent. */
  press({ message, reply_markup }, label, from = OWNER) {
    const button = listButtons(reply_markup).find(({ text }) => text === label);
    const id = `q${this.nextUpdateId}`;
    this.push({
      callback_query: { id, from: userWithId(from), chat_instance: '1', data: button.callback_data, message },
    });
  }
}

export function listButtons(replyMarkup = '{}') {
  const rows = JSON.parse(replyMarkup).inline_keyboard ?? [];
  return rows.flat();
}
