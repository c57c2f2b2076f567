/** Arranging text in lines, sections and tables. */

import { paint } from './terminal.ts';

/** Whatever is not text, or is empty, is left out. So a part can be written as `condition && text`. */
type Part = string | false | null | undefined | 0;

export const lines = (...parts: Part[]): string => parts.filter(Boolean).join('\n');

export const paragraphs = (...parts: Part[]): string => parts.filter(Boolean).join('\n\n');

export const commaList = (...parts: Part[]): string => parts.filter(Boolean).join(', ');

export const indent = (text: string, by = '  '): string => text.replace(/^(?=.)/gm, by);

/** Empty if the body is. */
export const section = (title: string, body: string): string => body && `${paint('bold', title)}\n${indent(body)}`;

export const headerRow = (...names: string[]): string[] => names.map((name) => paint('dim', name));

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the codes that `paint` adds
const widthOf = (cell: string): number => cell.replace(/\x1b\[\d+m/g, '').length;

export function table(rows: string[][]): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
  }
  const pad = (cell: string, column: number): string => cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell));
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}
