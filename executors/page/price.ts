/** Settles the price of a page's product, or says why it cannot be told. */
import type { Setback } from '../contract.ts';
import { decimalMarkOf, numbersIn, readingsOf } from '../shared/amounts.ts';
import { some } from '../shared/check.ts';
import { refuse } from '../shared/refusal.ts';
import type { PageDocument } from './document.ts';
import type { Product } from './products.ts';
import { joinCents, type ShownPrice, shownPrices } from './shown-prices.ts';
import type { Price } from './types.ts';

const HINT = 'Give the page of one product, or watch the price’s element with the browser executor.';

const cannotTell = (reason: string): Setback => refuse('no_price', `The price cannot be told: ${reason}.`, HINT);

const amountsIn = (lines: string[]): Set<number> =>
  new Set(lines.map(joinCents).flatMap(numbersIn).flatMap(readingsOf));

export function formatPrice({ amount, currency }: Price): string {
  const hasCents = !Number.isInteger(amount) && Number(amount.toFixed(2)) === amount;
  const number = hasCents ? amount.toFixed(2) : String(amount);
  if (!currency) return number;
  return /[$£¥₹]$/.test(currency) ? `${currency}${number}` : `${number} ${currency}`;
}

const distinct = <Each extends Price>(prices: Each[]): Each[] => [
  ...new Map(prices.map((price) => [price.amount, price])).values(),
];

/** An offer whose number can be read in two ways gives the one that the page shows, or else both. */
function declaredPrices({ offers }: Product, visible: Set<number>): Price[] {
  const prices = offers.flatMap(({ readings, currency }) => {
    const shown = readings.filter((amount) => visible.has(amount));
    // The first reading is the whole number, which is what a shop means if it shows "1.299" too.
    return (shown.length ? shown.slice(0, 1) : readings).map((amount) => ({ amount, currency }));
  });
  return distinct(prices);
}

function onlyShownPrice(shown: ShownPrice[]): Price {
  const [only, ...others] = distinct(shown);
  if (!only) throw cannotTell('the page shows none, unless its scripts add one');
  if (others.length)
    throw cannotTell(`the page shows several (${some([only, ...others].map(({ written }) => written))})`);
  if (only.isUncertain)
    throw cannotTell(
      `${only.written} may be without tax, only the lowest price, or a number that can be read in two ways`,
    );
  return only;
}

/**
 * A declared price counts unless the page contradicts it, since shops often declare the price before a discount or
 * without tax. Visible text is used only if nothing is declared.
 */
export function readPrice(page: PageDocument, products: Product[]): Price {
  const decimalMark = decimalMarkOf(page.named('html')[0]?.attribs.lang);
  const text = page.textOf(page.root);
  const visible = amountsIn(text.lines);
  const struck = amountsIn(text.struck);
  const shown = page.findNearHeading(({ lines }) => shownPrices(lines, decimalMark));
  const declarations = products.map((product) => declaredPrices(product, visible)).filter(({ length }) => length);
  const [first] = declarations;
  if (!first) return onlyShownPrice(shown);

  const isContradicted = ({ amount }: Price): boolean => {
    if (!visible.has(amount)) return shown.length > 0 || struck.has(amount);
    // Further down the page, the same number may be another product's price.
    return distinct(shown).length === 1 && shown[0]?.amount !== amount;
  };
  for (const [only, ...others] of declarations) {
    if (only && !others.length && !isContradicted(only)) return only;
  }
  const declared = some(first.map(formatPrice));
  if (first.length > 1) throw cannotTell(`the page declares several (${declared})`);
  if (first.every(({ amount }) => struck.has(amount))) return onlyShownPrice(shown);
  throw cannotTell(`the page declares ${declared}, but shows ${some(distinct(shown).map(({ written }) => written))}`);
}
