/** The text of a state file. It is laid out so that `git diff` shows little besides what happened. */
import type { Data } from '../../schemas/index.ts';
import { isSparseShape } from '../../schemas/omitted.ts';
import { isObject } from '../base/values.ts';
import { asArchive, isArchive, mapArchived, shapeOf } from './layout.ts';
import { withoutUsualValues, withUsualValues } from './sparse.ts';

/** A field that holds no more values than this is on one line. */
const MOST_VALUES_IN_FIELD = 4;
/** The same for an item of a list, such as a check or a citation. */
const MOST_VALUES_IN_ITEM = 10;

/** What a person looks for comes first, and what changes with each move is together at the end. */
const FIRST_IN_LOOP = ['id', 'title', 'text'];
const LAST_IN_LOOP = ['status', 'waiting_for', 'why', 'hint', 'wake_at', 'attempts', 'actions', 'moved_at', 'rev'];

function inLoopOrder(loop: Data): Data {
  const placed = [...FIRST_IN_LOOP, ...LAST_IN_LOOP];
  const others = Object.keys(loop).filter((field) => !placed.includes(field));
  const fields = [...FIRST_IN_LOOP, ...others.sort(), ...LAST_IN_LOOP];
  return Object.fromEntries(fields.map((field) => [field, loop[field]]));
}

function toStoredForm(path: string, document: unknown): unknown {
  const shape = shapeOf(path);
  if (!isSparseShape(shape) || !isObject(document)) return document;
  const sparse = withoutUsualValues(shape, path, document);
  return shape === 'loop' ? inLoopOrder(sparse) : sparse;
}

/** The whole document, given the value that its file holds. It is not checked here. */
export function fromStoredForm(path: string, stored: unknown): unknown {
  const shape = shapeOf(path);
  return isSparseShape(shape) ? withUsualValues(shape, path, stored) : stored;
}

function countValues(value: unknown): number {
  if (!isObject(value)) return 1;
  let count = 0;
  for (const inner of Object.values(value)) count += countValues(inner);
  return count;
}

function onOneLine(value: unknown): string {
  if (!isObject(value) || !Object.keys(value).length) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(onOneLine).join(', ')}]`;
  const fields = Object.entries(value).map(([name, inner]) => `${JSON.stringify(name)}: ${onOneLine(inner)}`);
  return `{ ${fields.join(', ')} }`;
}

/** `value` must be as `JSON.parse` gives it, with nothing undefined. */
function layOut(value: unknown, mostOnOneLine: number, indent: string): string {
  if (!isObject(value) || countValues(value) <= mostOnOneLine) return onOneLine(value);
  const deeper = `${indent}  `;
  const enclose = (open: string, lines: string[], close: string): string =>
    `${open}\n${deeper}${lines.join(`,\n${deeper}`)}\n${indent}${close}`;
  if (Array.isArray(value)) {
    const items = value.map((item) => layOut(item, MOST_VALUES_IN_ITEM, deeper));
    return enclose('[', items, ']');
  }
  const fields = Object.entries(value).map(([name, inner]) => {
    return `${JSON.stringify(name)}: ${layOut(inner, MOST_VALUES_IN_FIELD, deeper)}`;
  });
  return enclose('{', fields, '}');
}

const asLines = (archive: unknown[]): string => archive.map((archived) => `${JSON.stringify(archived)}\n`).join('');

/** An archive has one line for each loop. Every other document has one line for each field. */
export function serialize(path: string, document: unknown): string {
  if (isArchive(path)) return asLines(asArchive(document).map((archived) => mapArchived(archived, toStoredForm)));
  const stored = JSON.parse(JSON.stringify(toStoredForm(path, document)));
  return `${layOut(stored, 0, '')}\n`;
}

/** As the file was written in that format. Format 1 has every field, and a line for each value. */
export function serializeInFormat(format: number, path: string, document: unknown): string {
  if (format > 1) return serialize(path, document);
  return isArchive(path) ? asLines(asArchive(document)) : `${JSON.stringify(document, null, 2)}\n`;
}

/** It reads the files of every format. It throws if the text is not JSON, or not an archive's. */
export function deserialize(path: string, text: string): unknown {
  if (!isArchive(path)) return fromStoredForm(path, JSON.parse(text));
  const lines = text.split('\n').filter(Boolean);
  return lines.map((line) => mapArchived(JSON.parse(line), fromStoredForm));
}
