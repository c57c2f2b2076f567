/** Reads a Jupyter notebook, which is JSON: each cell's source, and the text of its outputs. */
import { decodeText } from '../../../schemas/text.ts';
import { withoutEscapeCodes } from '../../shared/escape-codes.ts';
import type { Document, Place } from '../types.ts';
import { readHtml } from './html.ts';
import { Layout } from './layout.ts';
import { notRead } from './omissions.ts';
import { DAMAGED, type Input, Unreadable } from './reader.ts';

/** One string, or a list of lines, which keep their line ends except in version 2 of the format. */
type Lines = string | string[];

interface Output {
  text?: Lines;
  ename?: string;
  evalue?: string;
  /** By media type. */
  data?: Record<string, unknown>;
  /** In version 3 of the format. */
  png?: Lines;
}

interface NotebookCell {
  cell_type?: string;
  source?: Lines;
  /** Version 3 has a code cell's source here, and headings as cells with a level. */
  input?: Lines;
  level?: number;
  outputs?: Output[];
  attachments?: object;
}

interface Notebook {
  cells?: NotebookCell[];
  worksheets?: { cells?: NotebookCell[] }[];
}

const DATA_URL = /data:[\w/+.-]+;base64,[\w+/=]+/g;
/** What Python prints for an object that has no text, such as a figure. */
const STAND_IN = /^<[^\n]*(object|Figure)[^\n]*>$/;

function textOf(lines: unknown): string {
  const list = [lines ?? ''].flat().map(String);
  const joined = withoutEscapeCodes(list.join(list[0]?.endsWith('\n') ? '' : '\n'));
  return joined
    .replace(DATA_URL, '')
    .replace(/\r\n?|\f/g, '\n')
    .trimEnd();
}

function outputText({ text, ename, evalue, data = {} }: Output): string {
  if (ename) return textOf(`${ename}: ${evalue}`);
  const plain = textOf(text ?? data['text/markdown'] ?? data['text/plain']);
  if (plain && !STAND_IN.test(plain)) return plain;
  if (data['text/html']) return readHtml('', textOf(data['text/html'])).text.trim();
  const json = data['application/json'];
  return textOf(json === undefined ? data['text/latex'] : JSON.stringify(json, null, 2));
}

const isPicture = ({ data = {}, png }: Output): boolean =>
  png !== undefined || Object.keys(data).some((type) => type.startsWith('image/'));

/** Such as a widget or an interactive chart. */
const isOfUnreadType = (output: Output): boolean =>
  Object.keys(output.data ?? {}).some((type) => type !== 'text/plain') && !isPicture(output) && !outputText(output);

/** The fence keeps a comment that starts with "#" from being taken for a heading. */
function addCode(layout: Layout, code: string, place: Place): void {
  if (code) layout.addBlock(`\`\`\`\n${code}\n\`\`\``, place);
}

function addCell(layout: Layout, cell: NotebookCell, place: Place): void {
  const source = textOf(cell.source ?? cell.input);
  if (cell.cell_type === 'code') addCode(layout, source, place);
  else if (cell.cell_type === 'heading') layout.addHeading(source, cell.level ?? 1, place);
  else if (source) layout.addBlock(source, place);
  for (const output of cell.outputs ?? []) addCode(layout, outputText(output), place);
}

function parseCells(json: string): NotebookCell[] {
  let notebook: Notebook;
  try {
    notebook = JSON.parse(json);
  } catch {
    throw new Unreadable(
      /^<{7} /m.test(json) ? 'it has a merge conflict in it' : `${DAMAGED}, as it is not valid JSON`,
    );
  }
  const cells = notebook.cells ?? notebook.worksheets?.flatMap((worksheet) => worksheet.cells ?? []);
  if (!cells) throw new Unreadable('it has no cells');
  return cells;
}

export function readNotebook({ source, bytes }: Input): Document {
  const cells = parseCells(decodeText(bytes));
  const layout = new Layout();
  let pictures = 0;
  for (const [index, cell] of cells.entries()) {
    layout.addBreak();
    addCell(layout, cell, { cell: index + 1 });
    pictures += (cell.outputs ?? []).filter(isPicture).length + Object.keys(cell.attachments ?? {}).length;
  }
  const unread = cells.flatMap(({ outputs = [] }) => outputs).filter(isOfUnreadType);
  layout.omissions.push(...notRead({ picture: pictures, 'interactive output': unread.length }));
  return layout.toDocument(source);
}
