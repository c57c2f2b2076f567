/** The structure of a Markdown file: its sections, and the bullets in each. Line numbers start at 0. */
import type { Token } from 'markdown-it';
import { loadPackage } from '../../../shared/lazy.ts';

export interface Bullet {
  start: number;
  /** The line after its last. */
  end: number;
  /** Its first line, without the list marker. */
  head: string;
  /** In a numbered list, the number that is shown. */
  number?: number;
  children: Bullet[];
}

export interface Section {
  /** 0 for what comes before the first heading. */
  level: number;
  heading: string;
  /** The lines below its heading. */
  start: number;
  end: number;
  lists: Bullet[][];
}

export interface Outline {
  lines: string[];
  sections: Section[];
  /** The lines of fenced code. */
  code: Set<number>;
  /** The lines of comments and front matter. */
  hidden: Set<number>;
}

interface Block {
  token: Token;
  start: number;
  end: number;
  children: Block[];
}

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n\n?[\w-]+ ?[:=].*?\n(?:\1|\.\.\.)[ \t]*(?=\n|$)/s;
/** Markdown takes only plain spaces in its markers and indentation, but text that was pasted often has these. */
const NO_BREAK_SPACE = /[\u00a0\u2007\u202f]/g;

export const range = (start: number, end: number): number[] =>
  Array.from({ length: end - start }, (_, step) => start + step);

/** Only blocks are parsed: an item's text is taken from the source, as it was written. */
function parseBlocks(text: string): Token[] {
  const MarkdownIt = loadPackage<typeof import('markdown-it').default>('markdown-it');
  const parser = new MarkdownIt({ html: true }).disable(['reference', 'table']);
  parser.core.ruler.enableOnly(['normalize', 'block']);
  return parser.parse(text, {});
}

/** Nests the parser's flat list of opening and closing tokens. */
function buildTree(tokens: Token[]): Block[] {
  const roots: Block[] = [];
  const open: Block[] = [];
  for (const token of tokens) {
    if (token.nesting < 0) {
      open.pop();
      continue;
    }
    const [start = 0, end = 0] = token.map ?? [];
    const block: Block = { token, start, end, children: [] };
    (open.at(-1)?.children ?? roots).push(block);
    if (token.nesting > 0) open.push(block);
  }
  return roots;
}

const textOf = (block?: Block): string => block?.children[0]?.token.content ?? '';

/** The outermost lists in a block, which may be a list itself. */
function listsIn({ token, children }: Block): Bullet[][] {
  if (!token.type.endsWith('_list_open')) return children.flatMap(listsIn);
  const firstNumber = Number(token.attrGet('start') ?? 1);
  const bullets = children.map(({ start, end, children: blocks }, index) => ({
    start,
    end,
    head: textOf(blocks[0]).split('\n', 1).join(''),
    number: token.tag === 'ol' ? firstNumber + index : undefined,
    children: blocks.flatMap(listsIn).flat(),
  }));
  return [bullets];
}

function findSections(blocks: Block[], lineCount: number): Section[] {
  let section: Section = { level: 0, heading: '', start: 0, end: lineCount, lists: [] };
  const sections = [section];
  for (const block of blocks) {
    if (block.token.type === 'heading_open') {
      section.end = block.start;
      const level = Number(block.token.tag.slice(1));
      section = { level, heading: textOf(block), start: block.end, end: lineCount, lists: [] };
      sections.push(section);
    }
    for (const list of listsIn(block)) section.lists.push(list);
  }
  return sections;
}

function linesOf(tokens: Token[]): number[] {
  return tokens.flatMap(({ map }) => (map ? range(map[0], map[1]) : []));
}

export function readOutline(markdown: string): Outline {
  const text = markdown.replace(/\r\n?/g, '\n');
  const frontMatterLength = FRONT_MATTER.exec(text)?.[0].split('\n').length ?? 0;
  const written = text.split('\n').fill('', 0, frontMatterLength);
  const spaced = written.map((line) => line.replace(NO_BREAK_SPACE, ' '));
  const tokens = parseBlocks(spaced.join('\n'));
  const code = new Set(linesOf(tokens.filter(({ type }) => type === 'fence')));
  const lines = spaced.map((line, index) => (code.has(index) ? (written[index] ?? '') : line));
  const comments = tokens.filter(({ type, content }) => type === 'html_block' && /^\s*<!--/.test(content));
  return {
    lines,
    sections: findSections(buildTree(tokens), lines.length),
    code,
    hidden: new Set([...range(0, frontMatterLength), ...linesOf(comments)]),
  };
}

/** The text without its fenced code, comments and front matter. */
export const withoutCode = ({ lines, code, hidden }: Outline): string =>
  lines.filter((_, line) => !code.has(line) && !hidden.has(line)).join('\n');
