/** Finds where in a YAML text a value was written, through aliases and merge keys. */
import { EVENT_ID, type Event, getScalarValue, SCALAR_STYLE } from 'js-yaml';
import { type Path, toSnakeCase } from '../base/violations.ts';
import { opensCollection } from './aliases.ts';
import { lineAt } from './damage.ts';
import { eventsOf, withPlainSpaces } from './yaml.ts';

interface Node {
  event: Event;
  /** A list's items, or a mapping's keys and values in turn. */
  children: Node[];
}

interface Member {
  name: string;
  /** The key, or the list's item itself. */
  head: Node;
  value: Node;
}

/** The first document that is a mapping or a list. */
function treeOf(events: Event[]): Node | undefined {
  const roots: Node[] = [];
  const open: Node[] = [];
  for (const event of events) {
    if (event.type === EVENT_ID.POP) open.pop();
    if (event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) continue;
    const node: Node = { event, children: [] };
    const siblings = open.at(-1)?.children ?? roots;
    siblings.push(node);
    if (opensCollection(event)) open.push(node);
  }
  return roots.find(({ event }) => opensCollection(event));
}

const isMergeKey = (name: string, { event }: Node): boolean =>
  name === '<<' && event.type === EVENT_ID.SCALAR && event.style === SCALAR_STYLE.PLAIN;

/** A mapping's keys with their values, as they are written. Keys that are not scalars are left out. */
function pairsOf(source: string, { children }: Node): Member[] {
  const pairs: Member[] = [];
  for (let index = 0; index < children.length; index += 2) {
    const head = children[index];
    const value = children[index + 1];
    if (!value || head?.event.type !== EVENT_ID.SCALAR) continue;
    pairs.push({ name: getScalarValue(source, head.event), head, value });
  }
  return pairs;
}

/** In order of precedence: a mapping's own keys, then those of each mapping that it merges. */
function membersOf(source: string, node: Node): Member[] {
  if (node.event.type === EVENT_ID.SEQUENCE) {
    return node.children.map((item, index) => ({ name: String(index), head: item, value: item }));
  }
  const own: Member[] = [];
  const merged: Node[] = [];
  for (const pair of pairsOf(source, node)) {
    const { name, head, value } = pair;
    if (!isMergeKey(name, head)) own.push(pair);
    else if (value.event.type === EVENT_ID.SEQUENCE) merged.push(...value.children);
    else merged.push(value);
  }
  return own.concat(merged.flatMap((mapping) => membersOf(source, mapping)));
}

/** Negative for an empty value, which has no place. */
function offsetOf({ event }: Node): number {
  if (event.type === EVENT_ID.SCALAR) return event.valueStart;
  return 'start' in event ? event.start : -1;
}

/** The line of the value at `path`, or of the nearest thing that holds it. `text` must be one that `loadYaml` reads. */
export function lineOf(text: string, path: Path): number {
  const source = withPlainSpaces(text);
  let node = treeOf(eventsOf(source));
  let offset = 0;
  for (const key of path) {
    const members = node ? membersOf(source, node) : [];
    // The path may hold the repaired spelling of a key.
    const member = members.find(({ name }) => name === key) ?? members.find(({ name }) => toSnakeCase(name) === key);
    if (!member) break;
    if (offsetOf(member.head) >= 0) offset = offsetOf(member.head);
    node = member.value;
  }
  return lineAt(source, offset);
}
