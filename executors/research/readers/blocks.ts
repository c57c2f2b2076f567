/** Turns markup into paragraphs and tables, as it streams past. Each format says what its elements are. */
import { Parser } from 'htmlparser2';
import { type Cell, isFilled, type Row, textOf } from './cells.ts';
import { oneLine } from './layout.ts';
import type { Budget } from './limits.ts';
import { appendText, inherit, type Look, type StyledText } from './looks.ts';
import { type CellShape, TableBuilder } from './table-builder.ts';
import type { Attributes } from './xml.ts';

export interface Paragraph extends StyledText {
  kind: 'paragraph';
  /** A heading's level, from 1. */
  level?: number;
  isItem?: boolean;
}

export interface TableBlock {
  kind: 'table';
  name?: string;
  rows: Row[];
  /** The file marks its first row as a header. */
  hasHeader: boolean;
}

/** A slide, a slide's title, or an aside: a footnote, a comment or a speaker's notes. */
interface Group {
  kind: 'slide' | 'title' | 'aside';
  label?: string;
  blocks: Block[];
}

export type Block = Paragraph | TableBlock | Group;

export type Role =
  /** `label` is its number, such as "14.2". */
  | { is: 'paragraph'; level?: number; isItem?: boolean; label?: string; look?: Look }
  /** A piece of a paragraph, with a look of its own. */
  | { is: 'run'; look?: Look }
  /** It gives a look to the run that it is in. */
  | { is: 'run-property'; look: Look }
  /** It stands for this text, as a tab does. */
  | { is: 'character'; text: string }
  | { is: 'table'; name?: string }
  /** It says that the table's first row is a header. */
  | { is: 'header-mark' }
  | { is: 'row'; repeat?: number }
  | ({ is: 'cell'; value?: number } & CellShape)
  | { is: Group['kind']; label?: string }
  /** Nothing inside it is text. */
  | { is: 'skipped' };

export interface Dialect {
  /** `parents` are the open elements, the nearest last. An element with no role only passes on what is in it. */
  roleOf(tag: string, attributes: Attributes, parents: string[]): Role | undefined;
  /** If it is given, characters count as text only directly inside such an element. */
  holdsText?(tag: string): boolean;
}

/** All their text on one line, with asides in brackets. */
export function flatten(blocks: Block[]): string {
  const texts = blocks.map((block): string => {
    if (block.kind === 'paragraph') return block.text;
    if (block.kind === 'table') return block.rows.map(flattenRow).join('; ');
    const text = flatten(block.blocks);
    return block.label && text ? `(${block.label}: ${text})` : text;
  });
  return oneLine(texts.join(' '));
}

const flattenRow = ({ cells }: Row): string => cells.filter(isFilled).map(textOf).join(', ');

function cellOf(blocks: Block[], number: number | undefined): Cell {
  const main = blocks.filter(({ kind }) => kind !== 'aside');
  const asides = blocks.filter(({ kind }) => kind === 'aside');
  const text = flatten([...main, ...asides]);
  if (number !== undefined) return { text: text || String(number), value: number };
  return asides.length ? { text, value: flatten(main) } : text;
}

/** Where the things inside an element go. */
interface Context {
  blocks: Block[];
  paragraph?: Paragraph;
  table?: TableBuilder;
  look?: Look;
  isRun?: boolean;
  isSkipped?: boolean;
  onClose?: () => void;
}

function enter(role: Role, outer: Context, budget: Budget): Context {
  const { blocks, paragraph, table } = outer;
  switch (role.is) {
    case 'paragraph': {
      const text = role.label && !role.look?.isHidden ? `${role.label} ` : '';
      const opened: Paragraph = { kind: 'paragraph', text, level: role.level, isItem: role.isItem };
      blocks.push(opened);
      return { blocks, paragraph: opened, look: role.look };
    }
    case 'run':
      return { blocks, paragraph, look: inherit(outer.look, role.look), isRun: true };
    case 'run-property':
      if (outer.isRun) outer.look = inherit(outer.look, role.look);
      return outer;
    case 'character':
      if (paragraph) appendText(paragraph, role.text, outer.look);
      return { blocks, isSkipped: true };
    case 'table': {
      const builder = new TableBuilder(role.name, budget);
      blocks.push(builder.table);
      return { blocks, table: builder };
    }
    case 'header-mark':
      table?.markHeader();
      return outer;
    case 'row':
      return { blocks, table, onClose: () => table?.endRow(role.repeat) };
    case 'cell': {
      const content: Block[] = [];
      return { blocks: content, onClose: () => table?.addCell(cellOf(content, role.value), role) };
    }
    case 'skipped':
      return { blocks, isSkipped: true };
    default: {
      if (outer.look?.isHidden) return { blocks, isSkipped: true };
      const group: Group = { kind: role.is, label: role.label, blocks: [] };
      blocks.push(group);
      return { blocks: group.blocks };
    }
  }
}

export function blocksOf(xml: string, dialect: Dialect, budget: Budget): Block[] {
  const root: Context = { blocks: [] };
  const contexts: Context[] = [];
  const tags: string[] = [];
  const current = (): Context => contexts.at(-1) ?? root;
  const handler = {
    onopentag(tag: string, attributes: Attributes): void {
      const outer = current();
      const role = outer.isSkipped ? undefined : dialect.roleOf(tag, attributes, tags);
      contexts.push(role ? enter(role, outer, budget) : outer);
      tags.push(tag);
    },
    ontext(text: string): void {
      const { paragraph, look } = current();
      if (paragraph && (dialect.holdsText?.(tags.at(-1) ?? '') ?? true)) appendText(paragraph, text, look);
    },
    onclosetag(): void {
      const closed = contexts.pop();
      tags.pop();
      if (closed !== current()) closed?.onClose?.();
    },
  };
  new Parser(handler, { xmlMode: true }).end(xml);
  return root.blocks;
}
