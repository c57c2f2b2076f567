/** Replaces each YAML alias with what it stands for, before any value is built, and within bounds. */
import { type AliasEvent, EVENT_ID, type Event, YAMLException } from 'js-yaml';

export const MAX_DEPTH = 32;
const MAX_ADDED_VALUES = 100_000;
const MAX_ADDED_CHARACTERS = 2 ** 20;

/** Where a node's events are in the expanded list. It has no `end` while it is still open. */
interface Span {
  start: number;
  end?: number;
}

export const opensCollection = ({ type }: Event): boolean => type === EVENT_ID.MAPPING || type === EVENT_ID.SEQUENCE;

/** A copy starts where its alias is, so that a fault in the copy as a whole is reported there. */
function placedAt(event: Event, alias: AliasEvent): Event {
  return 'start' in event ? { ...event, start: alias.anchorStart } : event;
}

/** The events of `text` without aliases. Throws a `YAMLException` at an alias that is unknown, cyclic or too large. */
export function expandAliases(text: string, events: Event[]): Event[] {
  const expanded: Event[] = [];
  const anchors = new Map<string, Span>();
  const open: Span[] = [];
  let addedValues = 0;
  let addedCharacters = 0;

  function appendCopy(alias: AliasEvent): void {
    const refuse = (reason: string): never => YAMLException.throwAt(text, alias.anchorStart, reason);
    const name = text.slice(alias.anchorStart, alias.anchorEnd);
    const shown = `*${name.slice(0, 60)}`;
    const span = anchors.get(name) ?? refuse(`the alias ${shown} has no anchor before it`);
    const end = span.end ?? refuse(`the alias ${shown} is inside its own anchor`);
    // The open document makes this one more than the collections, as the parser counts the innermost value too.
    let depth = open.length;
    for (const [index, event] of expanded.slice(span.start, end).entries()) {
      if (event.type === EVENT_ID.POP) depth--;
      else addedValues++;
      if (opensCollection(event)) depth++;
      if (event.type === EVENT_ID.SCALAR) addedCharacters += event.valueEnd - event.valueStart;
      // Anchors and tags are read again with each copy.
      if ('tagStart' in event) addedCharacters += event.tagEnd - event.tagStart + event.anchorEnd - event.anchorStart;
      if (depth > MAX_DEPTH) refuse(`aliases nest more than ${MAX_DEPTH} levels deep`);
      if (addedValues > MAX_ADDED_VALUES) refuse(`aliases add more than ${MAX_ADDED_VALUES} values`);
      if (addedCharacters > MAX_ADDED_CHARACTERS) refuse('aliases add more than 1 MB of text');
      expanded.push(index === 0 ? placedAt(event, alias) : event);
    }
  }

  for (const event of events) {
    if (event.type === EVENT_ID.ALIAS) {
      appendCopy(event);
      continue;
    }
    const span: Span = { start: expanded.length };
    expanded.push(event);
    if (event.type === EVENT_ID.POP) {
      const closed = open.pop();
      if (closed) closed.end = expanded.length;
      continue;
    }
    if (event.type === EVENT_ID.SCALAR) span.end = expanded.length;
    else open.push(span);
    if (event.type === EVENT_ID.DOCUMENT) anchors.clear();
    else if (event.anchorStart >= 0) anchors.set(text.slice(event.anchorStart, event.anchorEnd), span);
  }
  return expanded;
}
