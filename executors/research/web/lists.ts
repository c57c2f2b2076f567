/** Reads JSON as a line of `path: value` for each value. Each member of an outermost list is an item. */
import { isObject } from '../../shared/is-object.ts';
import type { Document } from '../types.ts';
import { type Entry, listDocument, withoutHeadings } from './items.ts';

/** In order of preference. */
const TITLE_FIELDS = ['title', 'name', 'headline', 'subject'];

const joinPath = (path: string, key: string): string => (path ? `${path}.${key}` : key);

function linesOf(value: unknown, path: string): string[] {
  if (Array.isArray(value)) return value.flatMap((member) => linesOf(member, path));
  if (!isObject(value)) return [`${path || 'value'}: ${value}`];
  return Object.entries(value).flatMap(([key, inner]) => linesOf(inner, joinPath(path, key)));
}

function firstField(member: unknown, names: string[]): string | undefined {
  const values = names.map((name) => (isObject(member) ? member[name] : undefined));
  return values.find((value) => typeof value === 'number' || (typeof value === 'string' && value.trim()))?.toString();
}

function entryOf(member: unknown, path: string): Entry {
  const body = linesOf(member, '').join('\n');
  const title = [path, firstField(member, TITLE_FIELDS)].filter(Boolean).join(': ') || 'item';
  // A member is known by all that it says, since a change to it, such as a service's status, is news.
  return { title, body, marks: `${path}\n${body}` };
}

/** It has no `items` if there is no list in it. Throws if it is not JSON. */
export function readJson(source: string, json: string): Document {
  const otherLines: string[] = [];
  const lists: Entry[][] = [];
  function collect(value: unknown, path: string): void {
    if (Array.isArray(value)) lists.push(value.map((member) => entryOf(member, path)));
    else if (!isObject(value)) otherLines.push(...linesOf(value, path));
    else for (const [key, inner] of Object.entries(value)) collect(inner, joinPath(path, key));
  }
  collect(JSON.parse(json), '');
  const document = listDocument(source, withoutHeadings(otherLines.join('\n')), lists.flat());
  return lists.length ? document : { ...document, items: undefined };
}
