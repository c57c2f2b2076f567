/** Reads "tell me when the price at URL is under 100" as a schedule that reads a page. */
import type { Data, SchedulerInput, Watch } from '../../schemas/index.ts';
import { urlsIn } from '../shared/urls.ts';

const PAGE = '(?:https?://|\\b(?:this|that|the) (?:page|site|link|url|price)\\b)';
const ALERT_ME =
  '(?:let me know|lmk|(?:notify|alert|ping)(?: me)?|(?:warn|inform|message|text|nudge) me|give me a (?:shout|nudge|ping|heads.up))';
const CHANGE = `\\b(?:under|below|over|above|than|drops?|falls?|goes|changes?|updates?|updated|stock|available|appears?|disappears?|no longer|gone|says?|shows?|(?:stops|starts) (?:saying|showing)|comes down|(?:reaches|hits) \\S?\\d+|\\d+ or (?:less|more|lower|higher))\\b`;

export const WORDING: RegExp[] = [
  `^(?:if|when(?:ever)?|once|as soon as)\\b.*${PAGE}.*\\b(?:${ALERT_ME}|tell me)\\b`,
  `^(?:watch|monitor|observe|track(?! down)|keep an eye on)\\b.*(?:https?://|\\b(?:this|that) (?:page|site|link)\\b)`,
  `^${ALERT_ME} (?:when(?:ever)?|if|once|as soon as|of|about|on any)\\b.*${PAGE}`,
  // "Tell me when" also opens plain questions.
  `^tell me (?:when(?:ever)?|if|once|as soon as)\\b(?=.*${CHANGE}).*${PAGE}`,
  `^(?:check )?\\S*${PAGE}.*\\b(?:${ALERT_ME}|tell me) (?:when|if|once)\\b`,
  `^check .*${PAGE}.* for changes\\b`,
].map((source) => new RegExp(source));

const AMOUNT = '[$€£¥]? ?(\\d{1,3}(?:[.,]\\d{3})+|\\d+)(?:[.,](\\d\\d?))?(k\\b)?(?![\\d%]| ?(?:%|percent))';
const BELOW = new RegExp(`(?:\\b(?:under|below|(?:less|lower|cheaper) than)|<) ?${AMOUNT}`, 'i');
const ABOVE = new RegExp(`(?:\\b(?:over|above|exceeds|(?:more|higher) than)|>) ?${AMOUNT}`, 'i');
const CURRENCY = /[$€£¥]|\d ?(?:euros?|eur|dollars?|usd|pounds?|gbp|quid|bucks)\b/i;
const QUOTED = /["“„'‘]([^"“”„‘’]{1,200}?)["”“'’](?!\w)/;
const UNQUOTED =
  /\b(?:says?|saying|mentions?|contains?|shows?|showing) (?!up\b)(?:the words? )?(.{1,200}?)(?: any ?more)?[.!]?$/i;
const STOCK = /\b(?:out of stock|in stock|sold out|available)\b/i;
const APPEARING = /\b(?:when|if|once) (?:the words? )?(\S.{0,60}?) (?:shows up|comes up|appears|disappears)\b/i;
const GOING =
  /\b(?:no longer|any ?more|disappears?|vanishes|stops|is gone|goes away|removed|does ?n[o’']?t|is ?n[o’']?t|not)\b/i;
const ANY_CHANGE = /\b(?:changes?|changed|updates?|updated|new|different)\b/i;
/** Words that put a condition on a watch. If none of the forms above reads them, the owner is asked. */
const CONDITION = /\d|\b(?:when|if|once|until|for)\b/i;

const TELLING_ANOTHER = /\b(?:(?:tell|text|message) (?!me\b|us\b)|let (?!me\b|us\b)\w+(?: \w+)? know|me and )/i;

interface Reading {
  /** What the page executor is to read. */
  input: Data;
  condition: Partial<Watch>;
  /** The end of a sentence that starts "Tell me when". */
  says: string;
}

function amountIn(words: string, pattern: RegExp): number | undefined {
  const [, whole, cents = '0', thousands] = pattern.exec(words) ?? [];
  if (!whole) return undefined;
  const amount = Number(`${whole.replace(/\D/g, '')}.${cents}`);
  return thousands ? amount * 1000 : amount;
}

function readPriceLimit(words: string): Reading | undefined {
  const below = amountIn(words, BELOW);
  const above = amountIn(words, ABOVE);
  const input = { read: 'price' };
  // No currency is converted, and so the owner is told if they have named one.
  const unit = CURRENCY.test(words) ? ', in the page’s currency' : '';
  if (above === undefined && below !== undefined)
    return { input, condition: { below }, says: `the price is under ${below}${unit}` };
  if (below === undefined && above !== undefined)
    return { input, condition: { above }, says: `the price is over ${above}${unit}` };
  return undefined;
}

/** In "when places available shows up", all of the subject is what the page is to say. */
function findStockWords(words: string): string | undefined {
  const subject = APPEARING.exec(words)?.[1] ?? '';
  return STOCK.test(subject) ? subject : STOCK.exec(words)?.[0];
}

function readWordsToFind(words: string): Reading | undefined {
  const find = QUOTED.exec(words)?.[1] ?? UNQUOTED.exec(words)?.[1] ?? findStockWords(words);
  if (!find) return undefined;
  const isWanted = !GOING.test(words.replace(find, ''));
  const says = isWanted ? `it says “${find}”` : `it no longer says “${find}”`;
  return { input: { find }, condition: { equals: isWanted }, says };
}

function readAnyChange(words: string): Reading | undefined {
  if (/\d/.test(words)) return undefined;
  if (/\b(?:price|cheaper)\b/i.test(words))
    return { input: { read: 'price' }, condition: {}, says: 'the price changes' };
  if (CONDITION.test(words) && !ANY_CHANGE.test(words)) return undefined;
  return { input: { read: 'text' }, condition: {}, says: 'it changes' };
}

/** Undefined unless the request names one page, and says what to watch for in a way that is known here. */
export function understandWatch(request: string): SchedulerInput | undefined {
  const [url, another] = urlsIn(request);
  if (!url || another || !WORDING.some((pattern) => pattern.test(request.slice(0, 500).toLowerCase())))
    return undefined;
  const words = request.replace(url, ' ').replace(/(?: (?:on|at))?\s*$/, '');
  if (TELLING_ANOTHER.test(words.replace(QUOTED, ''))) return undefined;
  const limit = readPriceLimit(words);
  const finding = readWordsToFind(words);
  const reading = limit ?? finding ?? readAnyChange(words);
  // A watch has one condition.
  if (!reading || (limit && (STOCK.test(words) || QUOTED.test(words)))) return undefined;
  return {
    text: `tell me when ${reading.says}: ${url}`,
    input: { url, ...reading.input },
    on_change: { field: 'value', ignore: [], ...reading.condition },
  };
}
