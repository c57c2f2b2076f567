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

/** The text that is read again for each copy of an event: its value, its tag and its anchor. */
function charactersIn(event: Event): number {
  let characters = 0;
  if (event.type === EVENT_ID.SCALAR) characters += event.valueEnd - event.valueStart;
  if ('tagStart' in event) {
    characters += event.tagEnd - event.tagStart;
    characters += event.anchorEnd - event.anchorStart;
  }
  return characters;
}

class AliasExpander {
  readonly expanded: Event[] = [];
  private readonly anchors = new Map<string, Span>();
  /** The document and the collections that the next event is inside. */
  private readonly open: Span[] = [];
  private addedValues = 0;
  private addedCharacters = 0;

  constructor(private readonly text: string) {}

  add(event: Event): void {
    if (event.type === EVENT_ID.ALIAS) {
      this.addCopy(event);
      return;
    }
    const span: Span = { start: this.expanded.length };
    this.expanded.push(event);
    if (event.type === EVENT_ID.POP) {
      const closed = this.open.pop();
      if (closed) closed.end = this.expanded.length;
      return;
    }
    if (event.type === EVENT_ID.SCALAR) span.end = this.expanded.length;
    else this.open.push(span);
    if (event.type === EVENT_ID.DOCUMENT) this.anchors.clear();
    else if (event.anchorStart >= 0) this.anchors.set(this.text.slice(event.anchorStart, event.anchorEnd), span);
  }

  private addCopy(alias: AliasEvent): void {
    // The open document makes this one more than the collections, as the parser counts the innermost value too.
    let depth = this.open.length;
    for (const [index, event] of this.eventsNamedBy(alias).entries()) {
      if (event.type === EVENT_ID.POP) depth--;
      else this.addedValues++;
      if (opensCollection(event)) depth++;
      this.addedCharacters += charactersIn(event);
      this.checkBounds(alias, depth);
      this.expanded.push(index === 0 ? placedAt(event, alias) : event);
    }
  }

  private eventsNamedBy(alias: AliasEvent): Event[] {
    const name = this.text.slice(alias.anchorStart, alias.anchorEnd);
    const shown = `*${name.slice(0, 60)}`;
    const span = this.anchors.get(name);
    if (!span) this.refuse(alias, `the alias ${shown} has no anchor before it`);
    if (span.end === undefined) this.refuse(alias, `the alias ${shown} is inside its own anchor`);
    return this.expanded.slice(span.start, span.end);
  }

  private checkBounds(alias: AliasEvent, depth: number): void {
    if (depth > MAX_DEPTH) this.refuse(alias, `aliases nest more than ${MAX_DEPTH} levels deep`);
    if (this.addedValues > MAX_ADDED_VALUES) this.refuse(alias, `aliases add more than ${MAX_ADDED_VALUES} values`);
    if (this.addedCharacters > MAX_ADDED_CHARACTERS) this.refuse(alias, 'aliases add more than 1 MB of text');
  }

  private refuse(alias: AliasEvent, reason: string): never {
    return YAMLException.throwAt(this.text, alias.anchorStart, reason);
  }
}

/** The events of `text` without aliases. Throws a `YAMLException` at an alias that is unknown, cyclic or too large. */
export function expandAliases(text: string, events: Event[]): Event[] {
  const expander = new AliasExpander(text);
  for (const event of events) expander.add(event);
  return expander.expanded;
}
