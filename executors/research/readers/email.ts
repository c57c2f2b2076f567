/** Reads an email or a mailbox through postal-mime: headers, body, and attachments by the same table of readers. */
import type { Address, Attachment, Email } from 'postal-mime';
import { decodeText } from '../../../schemas/text.ts';
import type { Document, Place, Reading, Table } from '../types.ts';
import { readHtml } from './html.ts';
import { joinDocuments, type Part } from './joined.ts';
import { Layout, oneLine } from './layout.ts';
import { MAX_ATTACHMENTS, MAX_DEPTH } from './limits.ts';
import { LIST_MARKER, spaceBetween } from './line-joining.ts';
import { extensionOfMediaType } from './media-types.ts';
import { type LabelledAttachment, parseMessage } from './mime.ts';
import { notRead } from './omissions.ts';
import { type Input, Unreadable } from './reader.ts';

/** Mail programs wrap at 70 to 80 characters, so a shorter line was ended on purpose. */
const MIN_WRAPPED_LENGTH = 55;
const QUOTE_MARKS = /^[> ]*/;
/** In a mailbox, each message starts with such a line, which has a sender and a time. */
const MESSAGE_START = /^From \S+ .*\d:\d\d.*\r?\n(?=[\w-]+:)/m;
const KNOWN_HEADER = /^(from|to|subject|date|content-type|message-id|received|mime-version)$/;
const SIGNATURE = /(pkcs7|pgp)-signature/;

function describeAddress({ name, address, group }: Address): string {
  if (group) return group.map(describeAddress).join(', ') || name;
  return name && address ? `${name} <${address}>` : name || address;
}

function headerLines({ from, to, cc, bcc, subject, headers, attachments }: Email): string[] {
  const list = (addresses: Address[] = []): string => addresses.map(describeAddress).join(', ');
  const fields = {
    From: from && describeAddress(from),
    To: list(to),
    Cc: list(cc),
    Bcc: list(bcc),
    // As it was written, in the sender's time zone.
    Date: headers.find(({ key }) => key === 'date')?.value,
    Subject: subject,
    Attachments: attachments.flatMap(({ filename }) => filename ?? []).join(', '),
  };
  return Object.entries(fields).flatMap(([name, value]) => (value ? `${name}: ${value}` : []));
}

/** Joins the lines that were wrapped. A quoted paragraph keeps the marks of its first line. */
function unwrap(text: string): string[] {
  const paragraphs: string[] = [];
  let previous = '';
  for (const line of text.split(/\r\n?|\n/).map((each) => each.trim())) {
    const marks = QUOTE_MARKS.exec(line)?.[0] ?? '';
    const words = line.slice(marks.length);
    const isSameQuote = marks === QUOTE_MARKS.exec(previous)?.[0];
    const isWrapped = previous.length >= MIN_WRAPPED_LENGTH && isSameQuote && !LIST_MARKER.test(words);
    if (words && isWrapped) paragraphs.push(paragraphs.pop() + spaceBetween(previous, words) + words);
    else if (words) paragraphs.push(line);
    previous = line;
  }
  return paragraphs;
}

/** The HTML is what a person sees, and the plain text beside it is often only a stub. */
function addBody(layout: Layout, { html, text = '' }: Email, place: Place): void {
  const page = html ? readHtml('', html) : undefined;
  const lines = page?.text.trim() ? page.text.split('\n').map((line) => line.replace(/^#+ /, '')) : unwrap(text);
  const paragraphs = lines.filter(oneLine);
  for (const [index, line] of paragraphs.entries()) layout.addParagraph(line, { ...place, paragraph: index + 1 });
  // A row's own place is a line of the HTML, which a person never sees.
  const inMessage = (table: Table): Table => ({ ...table, rows: table.rows.map(({ cells }) => ({ place, cells })) });
  if (page) layout.tables.push(() => page.tables?.().map(inMessage) ?? []);
}

function messageOf(email: Email, source: string): Document {
  const layout = new Layout();
  const subject = oneLine(email.subject ?? '');
  const place = subject ? { section: subject } : {};
  if (subject) layout.addHeading(subject, 1, place);
  for (const line of headerLines(email)) layout.addParagraph(line, place);
  addBody(layout, email, place);
  return layout.toDocument(source);
}

function nameOf({ filename, mimeType }: Attachment, index: number): string {
  const extension = extensionOfMediaType(mimeType);
  return oneLine(filename ?? '') || `${index + 1}${extension ? `.${extension}` : ''}`;
}

async function readAttachment(attachment: LabelledAttachment, name: string, email: Input): Promise<Reading> {
  const { content, mimeType, charset } = attachment;
  if (email.depth >= MAX_DEPTH) return { problem: `it is inside more than ${MAX_DEPTH} emails` };
  if (/pkcs7-mime|pgp-encrypted/.test(mimeType)) return { problem: 'it is encrypted, or sealed with a signature' };
  email.budget.attachments++;
  if (email.budget.attachments > MAX_ATTACHMENTS) return { problem: `only ${MAX_ATTACHMENTS} attachments are read` };
  const bytes = typeof content === 'string' ? Buffer.from(content) : Buffer.from(new Uint8Array(content));
  const extension = mimeType === 'text/html' ? 'html' : extensionOfMediaType(mimeType);
  // A forwarded message is often named by its subject, which may end like a file's name.
  const isNamedByType = mimeType === 'message/rfc822' || !/\.\w{1,5}$/.test(name);
  const fileName = extension && isNamedByType ? `${name}.${extension}` : name;
  return email.readInner({ ...email, name: fileName, bytes, charset, depth: email.depth + 1 });
}

/** The library wants line feeds, and no byte-order mark, which a message that was saved from an editor may have. */
function rawMessage(bytes: Buffer): Buffer | string {
  const startsWithHeader = /^[ -~]{2}[^\r\n]*\r?\n/.test(bytes.toString('latin1', 0, 4096));
  return startsWithHeader ? bytes : decodeText(bytes);
}

async function partsOf(input: Input): Promise<Part[]> {
  const email = await parseMessage(rawMessage(input.bytes));
  if (!email.headers.some(({ key }) => KNOWN_HEADER.test(key)))
    throw new Unreadable('it has none of an email’s headers');
  const message = messageOf(email, input.source);
  const parts: Part[] = [{ document: message }];
  const files = email.attachments.filter(({ mimeType }) => !SIGNATURE.test(mimeType));
  const isInBody = ({ related, mimeType }: Attachment): boolean => related === true && mimeType.startsWith('image/');
  message.omissions?.push(...notRead({ picture: files.filter(isInBody).length }));
  for (const [index, file] of files.filter((each) => !isInBody(each)).entries()) {
    const attachment = nameOf(file, index);
    const reading = await readAttachment(file, attachment, input);
    if ('document' in reading) parts.push({ attachment, document: reading.document });
    else message.omissions?.push(`Attachment ${attachment} cannot be read: ${reading.problem}.`);
  }
  return parts;
}

export async function readEmail(input: Input): Promise<Document> {
  return joinDocuments(input.source, await partsOf(input));
}

/** Messages may differ in their encodings, so the file is split as Latin-1, which keeps every byte. */
export async function readMailbox(input: Input): Promise<Document> {
  const messages = input.bytes
    .toString('latin1')
    .split(MESSAGE_START)
    .filter((message) => message.trim());
  const parts: Part[] = [];
  const damaged: string[] = [];
  for (const [index, message] of messages.entries()) {
    const bytes = Buffer.from(message.replace(/^>(>*From )/gm, '$1'), 'latin1');
    try {
      parts.push(...(await partsOf({ ...input, bytes })));
    } catch (error) {
      if (messages.length === 1) throw error;
      damaged.push(`Message ${index + 1} is damaged.`);
    }
  }
  const mailbox = joinDocuments(input.source, parts);
  mailbox.omissions?.push(...damaged);
  return mailbox;
}
