/** Finds the amounts of money in a page's visible text that could be the price of its product. */
import { NUMBER, readingsOf } from '../shared/amounts.ts';
import type { Price } from './types.ts';

const CODES =
  'USD|EUR|GBP|CHF|CAD|AUD|NZD|JPY|CNY|INR|SEK|NOK|DKK|PLN|CZK|HUF|RON|BGN|RUB|UAH|TRY|BRL|MXN|ARS|CLP|COP|ZAR|AED|SAR|ILS|KRW|SGD|HKD|TWD|THB|IDR|MYR|PHP|VND|EGP|NGN|KES|PKR';
const ABBREVIATIONS = 'kr|Kr|zł|Kč|Ft|lei|лв|руб|грн|TL|Rs|Rp|RM|Fr|[Ee]uros?';
const CURRENCY = `(?:(?<!\\p{L})[A-Z]{1,2})?\\$|\\p{Sc}|[円元원]|(?<!\\p{L})(?:${CODES}|${ABBREVIATIONS})(?!\\p{L})`;
/** A sign that touches the next number is that one's, as in "Size 10 $25". */
const MONEY = new RegExp(
  `(?<before>${CURRENCY})(?:(?<=\\p{L})\\.)? ?(?<first>${NUMBER})|(?<second>${NUMBER})(?:[.,][-–])? ?(?<after>${CURRENCY})(?!\\d)`,
  'gu',
);
/** As in "12€99", and in "12 ,99" where the cents have an element of their own. */
const SPLIT_CENTS = /(?<=\d)(?: ?(€)(\d\d)(?![\d.,])| ?([.,]) ?(\d\d)(?![\d.,]))/g;

const OTHER_AMOUNT_BEFORE =
  /(?:\b(?:was|rrp|msrp|uvp|statt|list price|old price|original(?:ly| price)?|regular(?:ly| price)|compare at|save|savings?|discount|sparen|shipping|delivery|postage|versand\w*|livraison|over|above|spend|orders?(?: of)?|under|up to|worth|cart|basket|(?:sub)?total|deposit|fee|payments of|instal?lments of)\b[^\d]{0,12}|[-−+] ?)$/i;
const OTHER_AMOUNT_AFTER =
  /^ ?(?:\+|\/ ?(?!ea|item|pc|piece|unit|st)\w|(?:off|shipping|delivery|postage|versand\w*|discount|coupon|voucher|gift card|cashback|million|billion|or more|(?:per|a) (?!item|piece|unit)\w+)\b)/i;
const WITHOUT_TAX =
  /\b(?:excl?\w*|ex|without|plus|zzgl|ohne|bez|brez|sin|senza|hors)\.? (?:vat|gst|mwst|ust|dph|ddv|pdv|iva|btw|taxes?)\b/i;
/** A longer line is prose, and an amount in it is not a price tag. */
const LONGEST_LINE = 120;

export interface ShownPrice extends Price {
  /** It is without tax or only the lowest of several, or its separator could be a decimal point or not. */
  isUncertain: boolean;
  written: string;
}

function pricesInLine(line: string, decimalMark: string | undefined): ShownPrice[] {
  const prices: ShownPrice[] = [];
  for (const { 0: written, index, groups = {} } of line.matchAll(MONEY)) {
    const number = groups.first ?? groups.second ?? '';
    const currency = groups.before ?? groups.after ?? '';
    const [amount, otherReading] = readingsOf(number);
    const before = line.slice(0, index);
    if (!amount || OTHER_AMOUNT_BEFORE.test(before.replace(/(?<=\S) ?- ?$/, ' '))) continue;
    if (OTHER_AMOUNT_AFTER.test(line.slice(index + written.length).replace(/^ ?\+ ?(?=\p{L})/u, ' and '))) continue;
    const mayBeDecimal =
      otherReading !== undefined && number.includes(decimalMark ?? (/[$£]/.test(currency) ? '.' : ','));
    const isLowest = /(?<!down )\b(?:from|starting at|as low as|ab|à partir de|desde):? ?$/i.test(before);
    prices.push({ amount, currency, written, isUncertain: mayBeDecimal || isLowest || WITHOUT_TAX.test(line) });
  }
  return prices;
}

export const joinCents = (line: string): string =>
  line.replace(SPLIT_CENTS, (_, euro, euroCents, mark, cents) => (euro ? `,${euroCents} €` : mark + cents));

/** Leaves out former prices, savings, the cost of shipping, instalments and prices by weight. */
export function shownPrices(lines: string[], decimalMark: string | undefined): ShownPrice[] {
  const tags = lines.filter((line) => line.length <= LONGEST_LINE);
  return tags.flatMap((line) => pricesInLine(joinCents(line), decimalMark));
}
