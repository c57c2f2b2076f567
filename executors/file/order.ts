/** What is to be written and where: the request's input, as the owner's answers have changed it. */
import type { FileEdit, FileInput } from '../../schemas/index.ts';
import type { Task } from '../contract.ts';
import { refuse } from '../shared/refusal.ts';
import type { Plan } from './types.ts';
import { itemsIn, understand, unquote } from './understand.ts';

export const WHAT_TO_WRITE = 'What should I write? Send the text itself.';
export const WHAT_INSTEAD =
  'What should I write instead? Send the text itself, or a whole request such as: add milk to todo.md';

const NOTHING = /^(?:no|nope|nothing|none|cancel|never ?mind)(?:,? thanks)?[.!]?$/i;

interface Order extends Pick<Plan, 'choice'> {
  input: FileInput;
  /** The owner's words, which stand in for an earlier loop's answer. */
  dictated?: string;
}

const asLine = (text: string): string => `${text.trimEnd()}\n`;

/** A whole request starts afresh. Any other words go to the same file, in the same way as those that were rejected. */
function replaceWords({ input, choice }: Order, words: string): Order {
  if (NOTHING.test(words)) throw refuse('declined', 'Nothing was written, since you said no.');
  const request = understand(words);
  if (request) return request;

  const { content, append, items, line, answer, ...target } = input;
  const text = unquote(words) ?? words;
  if (content !== undefined) return { input: { ...target, answer: 'replace' }, dictated: text, choice };
  if (items) return { input: { ...target, items: itemsIn(words, target.list ?? target.path ?? '') }, choice };
  if (append ?? line) return { input: { ...target, line: text }, choice };
  return { input: { ...target, answer }, dictated: text, choice };
}

export function readOrder({ input, answers }: Task<FileInput>): Order {
  let order: Order = { input };
  for (const given of answers) {
    if (given.question === WHAT_TO_WRITE) order = { ...order, dictated: given.answer };
    else if (given.question === WHAT_INSTEAD) order = replaceWords(order, given.answer);
    else order = { ...order, choice: given };
  }
  return order;
}

/** Undefined if neither the input, an earlier loop nor the owner has given the text. */
export function chooseEdit({ input, dictated }: Order, earlierAnswer: string | undefined): FileEdit | undefined {
  if (input.content !== undefined) return { kind: 'replace', text: input.content };
  if (input.append) return { kind: 'append', text: input.append };
  if (input.items?.length) return { kind: 'items', text: input.items.join('\n') };
  if (input.line) return { kind: 'append', text: asLine(input.line) };

  const text = (dictated ?? (input.answer && earlierAnswer))?.trim();
  if (!text) return undefined;
  if (input.answer === 'replace') return { kind: 'replace', text: asLine(text) };
  const isItem = input.list !== undefined && !text.includes('\n');
  return isItem ? { kind: 'items', text } : { kind: 'paragraph', text: asLine(text) };
}
