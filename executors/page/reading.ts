/** From a page's HTML to the executor's output. */
import type { PageInput, PageOutput } from '../../schemas/index.ts';
import { Setback } from '../contract.ts';
import { messageOf } from '../shared/error-message.ts';
import { htmlText, parseWithinLimit } from '../shared/html.ts';
import { refuse } from '../shared/refusal.ts';
import { PageDocument } from './document.ts';
import { findWords } from './finding.ts';
import { formatPrice, readPrice } from './price.ts';
import { declaredProducts } from './products.ts';

const LONGEST_ITEM = 150;
/** The text is stored with each run. */
const LONGEST_TEXT = 200_000;
const TIME_LIMIT_MS = 20_000;

function readText(html: string): string {
  const text = htmlText(html).text.trim();
  if (text.length <= LONGEST_TEXT) return text;
  const message = `The page has ${text.length} characters of text, and the limit is ${LONGEST_TEXT}.`;
  throw refuse('too_large', message, 'Look for some words in it with find.');
}

function readParsed(html: string, { url, read, find }: PageInput): PageOutput {
  const page = new PageDocument(html);
  const products = declaredProducts(page, url);
  const name = products.find((product) => product.name)?.name ?? page.heading()?.text ?? page.title();
  const item = (name || new URL(url).host).slice(0, LONGEST_ITEM).toWellFormed();
  if (read === 'price') {
    const price = readPrice(page, products);
    return { url, item, value: price.amount, shown: formatPrice(price), currency: price.currency };
  }
  if (!page.textOf(page.root).lines.length && !(find && products.length))
    throw refuse('empty_page', 'The page has no text, unless its scripts add some.', 'Use the browser executor.');
  if (!find) return { url, item, value: readText(html) };
  return { url, item, ...findWords(page, products, find) };
}

/** It throws a `Setback` that gives the reason if the page does not settle the value. */
export function readValue(html: string, input: PageInput): PageOutput {
  try {
    return parseWithinLimit(html, (markup) => readParsed(markup, input), TIME_LIMIT_MS);
  } catch (error) {
    if (error instanceof Setback) throw error;
    throw refuse('unreadable_page', `The page cannot be read: ${messageOf(error)}.`, 'Use the browser executor.');
  }
}
