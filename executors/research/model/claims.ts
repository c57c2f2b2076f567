/** A model's claims. Each must come with words that are really in a passage, or with a total that was computed. */
import type { Citation, Claim } from '../../../schemas/index.ts';
import { numbersIn } from '../../shared/amounts.ts';
import { cite } from '../citations.ts';
import { statesValue } from '../totals/figures.ts';
import type { Excerpt } from '../types.ts';
import { type Shown, textOf } from './material.ts';

const MAX_QUOTE_LENGTH = 2000;
/** A shorter figure is often a word of the source's, such as "three", put in digits. */
const LEAST_FIGURE_DIGITS = 3;

/** Models do not keep line breaks or the shape of quotation marks, so neither is compared. */
function patternOf(quote: string): RegExp {
  const escaped = quote
    .trim()
    .slice(0, MAX_QUOTE_LENGTH)
    .replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
  const loose = escaped.replace(/\s+/g, '\\s+').replace(/['‘’"“”„]/g, `['‘’"“”„]`);
  // "129" is not quoted from "1,129.50".
  const opening = /^\d/.test(escaped) ? '(?<!\\d[.,]?)' : '';
  const closing = /\d$/.test(escaped) ? '(?![.,]?\\d)' : '';
  return new RegExp(opening + loose + closing);
}

/** In the passage that the claim names, or else in another, since models miscount. */
export function findQuote({ passage, quote }: Claim, passages: Shown[]): Excerpt | undefined {
  if (!/[\p{L}\p{N}]/u.test(quote)) return undefined;
  const pattern = patternOf(quote);
  for (const shown of [passages[passage - 1], ...passages]) {
    if (!shown || 'computed' in shown) continue;
    const match = pattern.exec(textOf(shown));
    if (!match) continue;
    const start = shown.start + match.index;
    return { document: shown.document, start, end: start + match[0].length };
  }
  return undefined;
}

/** The problem is worded for the model. */
function citeClaim(claim: Claim, passages: Shown[]): Citation | { problem: string } {
  const named = passages[claim.passage - 1];
  if (named && 'computed' in named) {
    const value = named.computed.total?.value ?? 0;
    return statesValue(claim.text.replace(/\[\d+\]/g, ''), value)
      ? named.computed
      : { problem: `does not give its total, ${value}, in digits` };
  }
  const excerpt = findQuote(claim, passages);
  return excerpt ? cite(excerpt) : { problem: `has a quote that is not in passage ${claim.passage}` };
}

export function objectToClaims(claims: Claim[], passages: Shown[]): string[] {
  return claims.flatMap((claim, index) => {
    const cited = citeClaim(claim, passages);
    return 'problem' in cited ? [`Claim ${index + 1} ${cited.problem}.`] : [];
  });
}

/** One for each claim, if `objectToClaims` has no objection. */
export function citeClaims(claims: Claim[], passages: Shown[]): Citation[] {
  return claims.map((claim) => citeClaim(claim, passages)).filter((cited) => 'source' in cited);
}

const digitsOf = (figure: string): string => figure.replace(/\D/g, '').replace(/^0+|0+$/g, '');

/** The figures in the claims that the model was not shown in any form, and so has worked out or made up. */
export function findOwnFigures(claims: Claim[], passages: Shown[], brief: string): string[] {
  const shown = [brief, ...passages.map(textOf)].join('\n');
  const known = new Set([...numbersIn(shown), ...(shown.match(/\d+/g) ?? [])].map(digitsOf));
  const totals = passages.flatMap((each) => ('computed' in each ? (each.computed.total?.value ?? []) : []));
  const figures = claims.flatMap(({ text }) => numbersIn(text));
  return [...new Set(figures)].filter(
    (figure) =>
      figure.replace(/\D/g, '').length >= LEAST_FIGURE_DIGITS &&
      !known.has(digitsOf(figure)) &&
      !totals.some((total) => statesValue(figure, total)),
  );
}
