/** Whether a page says some words, and does not deny them or only speak of them as a possibility. */
import type { Setback } from '../contract.ts';
import { refuse } from '../shared/refusal.ts';
import { collapse, type PageDocument } from './document.ts';
import type { Product } from './products.ts';

const DENIED_BEFORE = /(?:\b(?:not|no|never|none|nicht|kein\w*|pas|non|niet)|n't|(?<![\d.,])0)(?: [\p{L}']+){0,2} $/u;
const DENIED_AFTER =
  /^ ?[:?] ?(?:no|none|false|0)(?![\p{L}\d])|^ (?:\p{L}+ )?(?:soon|shortly)\b|^ (?:is|are)(?: not|n't)\b/u;
const SUPPOSED_BEFORE = /\b(?:when|if|once|until|whether|will be|expected|soon)\b(?: [\p{L}']+){0,5} $/u;
const SUPPOSED_AFTER = /^\?|^ (?:alerts?|notifications?|only)\b/;
const MEANS_IN_STOCK = /^(?:back )?in[- ]stock$/;
const OUT_OF_STOCK = /\b(?:out[- ]of[- ]stock|sold out|currently unavailable|no longer available)\b/;
const BUY_BUTTON = /^(?:add to (?:my |shopping )?(?:cart|basket|bag|trolley)|buy (?:it )?now)$/;
/** How much of a line on each side of the words can bear on them. */
const CONTEXT = 60;
/** A longer line is prose, such as the shop's terms of delivery. */
const LONGEST_LABEL = 60;

const normalize = (text: string): string => collapse(text).normalize().toLowerCase().replaceAll('’', "'");

/** In scripts that put no spaces between words, any place is the edge of one. */
const isWordCharacter = (character = ''): boolean => /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]/u.test(character);

function isWholeWords(line: string, start: number, end: number): boolean {
  const splitsWord = (at: number): boolean => isWordCharacter(line[at - 1]) && isWordCharacter(line[at]);
  return !splitsWord(start) && !splitsWord(end);
}

/** For each place where the line has the words: true if it affirms them, and false if it denies them. */
function statementsIn(line: string, words: string): boolean[] {
  const statements: boolean[] = [];
  for (let start = line.indexOf(words); start >= 0; start = line.indexOf(words, start + 1)) {
    const end = start + words.length;
    if (!isWholeWords(line, start, end)) continue;
    const before = line.slice(Math.max(0, start - CONTEXT), start);
    const after = line.slice(end, end + CONTEXT);
    if (DENIED_BEFORE.test(before) || DENIED_AFTER.test(after)) statements.push(false);
    else if (!SUPPOSED_BEFORE.test(before) && !SUPPOSED_AFTER.test(after.replace(/^\? ?yes/, '')))
      statements.push(true);
  }
  return statements;
}

function statementsOfStock(line: string): boolean[] {
  const [outOfStock] = OUT_OF_STOCK.exec(line) ?? [];
  const saysOut = outOfStock !== undefined && statementsIn(line, outOfStock).includes(true);
  return [...statementsIn(line.replaceAll('in-stock', 'in stock'), 'in stock'), ...(saysOut ? [false] : [])];
}

function declaredStock(products: Product[]): boolean[] {
  const availabilities = products.flatMap(({ offers }) => offers.flatMap(({ availability }) => availability ?? []));
  return availabilities.map((availability) => /in[ _]?stock|limitedavailability|onlineonly/i.test(availability));
}

const unanimous = (statements: boolean[]): boolean | undefined =>
  new Set(statements).size === 1 ? statements[0] : undefined;

interface Finding {
  value: boolean;
  shown: string;
}

const unclear = (typed: string): Setback =>
  refuse(
    'unclear_page',
    `The page both says "${typed}" and denies it.`,
    'Give more of the words, or the page of one product.',
  );

/** A label decides, then the declared availability, then any prose. With none of those, an offer to sell does. */
function findStock(page: PageDocument, products: Product[]): Finding {
  const readLines = (longest: number): boolean[] =>
    page.findNearHeading(({ lines }) =>
      lines
        .filter(({ length }) => length <= longest)
        .map(normalize)
        .flatMap(statementsOfStock),
    );
  const statements = readLines(Number.POSITIVE_INFINITY);
  const stated = unanimous(readLines(LONGEST_LABEL)) ?? unanimous(declaredStock(products)) ?? unanimous(statements);
  if (stated !== undefined) return { value: stated, shown: stated ? 'in stock' : 'not in stock' };
  if (statements.length) throw unclear('in stock');
  const value = page.textOf(page.root).lines.some((line) => BUY_BUTTON.test(normalize(line)));
  return { value, shown: value ? 'can be ordered' : 'does not say "in stock"' };
}

export function findWords(page: PageDocument, products: Product[], typed: string): Finding {
  const words = normalize(typed);
  if (MEANS_IN_STOCK.test(words)) return findStock(page, products);
  const statements = page.findNearHeading(({ lines }) => lines.flatMap((line) => statementsIn(normalize(line), words)));
  const value = statements.length ? unanimous(statements) : false;
  if (value === undefined) throw unclear(typed);
  return { value, shown: `${value ? 'says' : 'does not say'} "${typed}"` };
}
