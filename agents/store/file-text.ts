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

/** Whatever is nested further in is on one line. */
const DEEPEST_INDENT = 24;

/** What a person looks for comes first, and what changes with each move is together at the end. */
const FIRST_IN_LOOP = ['id', 'title', 'text'];
const LAST_IN_LOOP = ['status', 'waiting_for', 'why', 'hint', 'wake_at', 'attempts', 'actions', 'moved_at', 'rev'];

function inLoopOrder(loop: Data): Data {
  const placed = [...FIRST_IN_LOOP, ...LAST_IN_LOOP];
  const others = Object.keys(loop).filter((field) => !placed.includes(field));
  const fields = [...FIRST_IN_LOOP, ...others.sort(), ...LAST_IN_LOOP];
  return Object.fromEntries(fields.filter((field) => field in loop).map((field) => [field, loop[field]]));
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

/** It counts strings, numbers and the like at any depth, without recursion, since a value may be nested very deeply. */
function holdsAtMost(most: number, value: unknown): boolean {
  const unseen = [value];
  let count = 0;
  while (unseen.length && count <= most) {
    const next = unseen.pop();
    if (!isObject(next)) count++;
    else for (const inner of Object.values(next)) unseen.push(inner);
  }
  return count <= most;
}

/** A line break inside a string is escaped, so each one here is between two values. */
function onOneLine(value: unknown): string {
  const indented = JSON.stringify(value, null, 1);
  return indented.replace(/(?<=\[)\n *|\n *(?=\])/g, '').replace(/\n */g, ' ');
}

function layOut(value: unknown, mostOnOneLine: number, indent: string): string {
  if (!isObject(value) || indent.length >= DEEPEST_INDENT) return JSON.stringify(value);
  if (holdsAtMost(mostOnOneLine, value)) return onOneLine(value);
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

/**
 * An archive has one line for each loop. Every other document has one line for each field. Serializing what was read from a
 * file gives the same bytes again, which a backup relies on.
 */
export function serialize(path: string, document: unknown): string {
  // A field that is undefined would otherwise keep its parent from being equal to the usual value.
  const plain: unknown = JSON.parse(JSON.stringify(document));
  if (isArchive(path)) return asLines(asArchive(plain).map((archived) => mapArchived(archived, toStoredForm)));
  return `${layOut(toStoredForm(path, plain), 0, '')}\n`;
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
