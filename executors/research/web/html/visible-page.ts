/** A parsed page without what nobody sees, and its text. */
import { findHidden } from '../../../shared/hidden-elements.ts';
import { createLineCounter, parsePage } from '../../../shared/html.ts';
import { type PageText, TextLayout } from '../../../shared/markup/layout.ts';
import {
  type Element,
  elementsIn,
  isInline,
  type Node,
  type Root,
  type Text,
  walk,
} from '../../../shared/markup/tree.ts';
import { withDistinctNames } from '../../distinct-names.ts';
import type { Document, Table } from '../../types.ts';
import { withoutHeadings } from '../items.ts';
import { type DataTable, formatRow, readDataTable } from './data-tables.ts';
import { entriesOf, isMenu } from './menus.ts';
import { NumberSeparator } from './numbers.ts';
import { markStruckText } from './struck-text.ts';

export type Links = NonNullable<Document['links']>;

interface LayoutOptions {
  marksHeadings?: boolean;
  /** Told the first and the last line of the text on which a piece of the page was put. */
  onPlaced?(node: Text, first: number, last: number): void;
}

/** Undefined unless it is an http or https URL. */
export function resolveLink(href: string | undefined, base: string | undefined): string | undefined {
  if (href === undefined) return undefined;
  const url = URL.parse(href, base) ?? URL.parse(href);
  return url && /^https?:$/.test(url.protocol) ? url.href : undefined;
}

export class VisiblePage {
  readonly root: Root;
  readonly hidden: Set<Node>;
  /** All of them, hidden or not. */
  readonly elements: Element[];

  constructor(readonly html: string) {
    this.root = parsePage(html);
    this.hidden = findHidden(this.root);
    this.elements = elementsIn(this.root);
    markStruckText(this.root, this.hidden);
  }

  /** On one line. */
  textOf(scope: Element): string {
    const pieces: string[] = [];
    const numbers = new NumberSeparator();
    walk(scope, {
      enter: (element) => {
        if (this.hidden.has(element)) return false;
        numbers.openTag(element.name);
        if (!isInline(element.name)) pieces.push(' ');
        return true;
      },
      leave({ name }) {
        numbers.closeTag(name);
        if (!isInline(name)) pieces.push(' ');
      },
      text: (node) => {
        if (!this.hidden.has(node)) pieces.push(numbers.separate(node.data));
      },
    });
    return pieces.join('').replace(/\s+/g, ' ').trim();
  }

  /** Each once. A link to a part of the page itself is left out. */
  links(pageUrl: string | undefined): Links {
    const declaredBase = this.elements.find(({ name, attribs }) => name === 'base' && 'href' in attribs);
    const base = resolveLink(declaredBase?.attribs.href, pageUrl) ?? pageUrl;
    const links = new Map<string, Links[number]>();
    for (const element of elementsIn(this.root, this.hidden)) {
      const { href } = element.attribs;
      if (element.name !== 'a' || href?.startsWith('#')) continue;
      const url = resolveLink(href, base);
      const text = url && (this.textOf(element) || this.pictureTextOf(element));
      if (url && text) links.set(`${url} ${text}`, { text, url });
    }
    return [...links.values()];
  }

  /** The entries of menus and of lists to choose from are left out, since they would match many questions. */
  layOut({ marksHeadings = true, onPlaced }: LayoutOptions = {}): PageText & { tables: Table[] } {
    const layout = new TextLayout(marksHeadings, withoutHeadings);
    const lineOf = createLineCounter(this.html);
    const tables: Table[] = [];
    const numbers = new NumberSeparator();
    const menus = this.elements.filter((element) => isMenu(element, this.html));
    const menuEntries = new Set(menus.flatMap((menu) => entriesOf(menu, this.hidden)));

    const addTable = ({ caption, header, headerRows, rows }: DataTable): void => {
      const addLine = (text: string, elements: Element[]): void => {
        const line = layout.lineIndex;
        if (elements[0]) layout.addText(text, lineOf(elements[0]));
        layout.closeTag('tr');
        if (!onPlaced) return;
        for (const element of elements)
          walk(element, { enter: () => true, text: (node) => onPlaced(node, line, line) });
      };
      const title = caption ? this.textOf(caption) : '';
      layout.openTag('table');
      if (caption) addLine(title, [caption]);
      addLine(header.filter(Boolean).join(' | '), headerRows);
      const placedRows: Table['rows'] = [];
      for (const { element, cells, isNote } of rows) {
        addLine(isNote ? cells.join('') : formatRow(header, cells), [element]);
        if (!isNote) placedRows.push({ place: { line: lineOf(element) }, cells });
      }
      layout.closeTag('table');
      tables.push({ name: title || `Table ${tables.length + 1}`, header, rows: placedRows });
    };

    walk(this.root, {
      enter: (element) => {
        const { name } = element;
        if (this.hidden.has(element) || menuEntries.has(element) || name === 'select') return false;
        numbers.openTag(name);
        const table = name === 'table' ? readDataTable(element, this) : undefined;
        if (table) {
          addTable(table);
          return false;
        }
        layout.openTag(name);
        return true;
      },
      leave({ name }) {
        numbers.closeTag(name);
        layout.closeTag(name);
      },
      text: (node) => {
        if (this.hidden.has(node)) return;
        const first = layout.lineIndex;
        layout.addText(numbers.separate(node.data), lineOf(node));
        onPlaced?.(node, first, layout.lineIndex);
      },
    });
    return { ...layout.finish(), tables: withDistinctNames(tables) };
  }

  private pictureTextOf(link: Element): string | undefined {
    const picture = elementsIn(link, this.hidden).find(({ name }) => name === 'img');
    return picture?.attribs.alt?.replace(/\s+/g, ' ').trim();
  }
}
