/** Reads a page, whether it was fetched or is a file. */
import { parseWithinLimit } from '../../shared/html.ts';
import type { PageText } from '../../shared/markup/layout.ts';
import { type Document, isUrl, type Span, type Table } from '../types.ts';
import { withNumbers } from '../web/html/data-tables.ts';
import { ELEMENTS_PER_PART, splitIntoParts } from '../web/html/parts.ts';
import { needsScripts } from '../web/html/shells.ts';
import { type Links, VisiblePage } from '../web/html/visible-page.ts';

interface Parsed extends PageText {
  tables: Table[];
  language?: string;
  links: Links;
  isShell: boolean;
  isSplit: boolean;
}

const NEEDS_SCRIPTS = 'It shows its text only once its scripts have run';
export const FETCHED_SHELL = `${NEEDS_SCRIPTS}, and Chromium did not open it. Run \`loop doctor\` to see whether Chromium is installed and starts.`;
const SAVED_SHELL = `${NEEDS_SCRIPTS}, and those of a file are not run. Give its URL, or print it to a PDF from a browser.`;
const SPLIT = `It has over ${ELEMENTS_PER_PART} elements, so it was read in parts, and its tables only as text.`;

async function loadArticle(html: string, text: string): Promise<Span[]> {
  const { findArticle } = await import('../web/html/article.ts');
  return findArticle(html, text);
}

/** What it returns does not hold the page's tree, which is many times the size of its text. */
function parseWhole(html: string, url: string | undefined): Parsed {
  const page = new VisiblePage(html);
  const laidOut = page.layOut();
  const language = page.elements.find(({ name }) => name === 'html')?.attribs.lang;
  return { ...laidOut, language, links: page.links(url), isShell: needsScripts(page, laidOut.text), isSplit: false };
}

function parse(html: string, url: string | undefined): Parsed {
  const parts = splitIntoParts(html);
  if (parts.length === 1) return parseWhole(html, url);
  const parsed = parts.map((part) => {
    const { text, sourceLines, links } = parseWhole(part.html, url);
    // A part that has no text has no lines, and would put the numbers of the later ones out by one.
    return text ? { text, links, sourceLines: sourceLines.map((line) => line + part.linesBefore) } : undefined;
  });
  const withText = parsed.filter((part) => part !== undefined);
  return {
    text: withText.map(({ text }) => text).join('\n'),
    sourceLines: withText.flatMap(({ sourceLines }) => sourceLines),
    links: withText.flatMap(({ links }) => links),
    // A total over part of a table would be wrong.
    tables: [],
    isShell: false,
    isSplit: true,
  };
}

/** Whether the page has little or no text until its scripts run. Throws as `readHtml` does. */
export function isShell(html: string): boolean {
  return parseWithinLimit(html, () => parse(html, undefined)).isShell;
}

/** Relative links are resolved against `url`. Throws for a page that cannot be read in bounded time. */
export function readHtml(source: string, html: string, url = isUrl(source) ? source : undefined): Document {
  const { text, sourceLines, tables, language, links, isShell, isSplit } = parseWithinLimit(html, () =>
    parse(html, url),
  );
  const omissions: string[] = [];
  if (isShell) omissions.push(url ? FETCHED_SHELL : SAVED_SHELL);
  if (isSplit) omissions.push(SPLIT);
  let article: Promise<Span[]> | undefined;
  return {
    source,
    kind: 'markdown',
    text,
    links,
    omissions,
    placeOfLine: (index) => ({ line: sourceLines[index] }),
    tables: () => tables.map((table) => withNumbers(table, language)),
    findArticle() {
      article ??= isSplit ? Promise.resolve([{ start: 0, end: text.length }]) : loadArticle(html, text);
      return article;
    },
  };
}
