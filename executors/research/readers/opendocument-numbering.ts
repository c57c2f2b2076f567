/** Works out the numbers of an OpenDocument file's list items and headings, as its elements stream past. */
import { ListCounter } from './list-counter.ts';
import type { OpenDocumentStyles } from './opendocument-styles.ts';
import { type Attributes, countIn, integerIn } from './xml.ts';

interface List {
  style: string | undefined;
  depth: number;
  counter: ListCounter;
  /** The open item's attributes, until its first paragraph has taken its number. */
  item?: Attributes;
}

export class OpenDocumentNumbering {
  private readonly outline = new ListCounter();
  /** The latest list at each depth of the XML, so that an element finds the list that it is in. */
  private readonly lists: (List | undefined)[] = [];
  private readonly countersById = new Map<string | undefined, ListCounter>();
  private readonly countersByStyle = new Map<string | undefined, ListCounter>();

  constructor(private readonly styles: OpenDocumentStyles) {}

  openList(attributes: Attributes, parents: string[]): void {
    const outer = this.listAround(parents);
    const style = attributes['text:style-name'] ?? outer?.style;
    const counter = outer?.counter ?? this.counterOf(attributes);
    this.lists[parents.length] = { style, counter, depth: outer ? outer.depth + 1 : 0 };
  }

  /** `item` is undefined for a list's header, which has no number. */
  openItem(item: Attributes | undefined, parents: string[]): void {
    const list = this.lists[parents.length - 1];
    if (list) list.item = item;
  }

  /** Counts a paragraph or heading and returns its label, which is empty if it has no number. */
  next(tag: string, attributes: Attributes, parents: string[]): string {
    const list = this.listAround(parents);
    if (!list) return tag === 'text:h' ? this.nextHeading(attributes) : '';
    const { item, counter, depth } = list;
    if (!item) return '';
    list.item = undefined;
    const style = item['text:style-override'] ?? list.style ?? this.styles.listStyleOf(attributes['text:style-name']);
    return counter.next(this.styles.levelsOf(style), depth, integerIn(item['text:start-value']));
  }

  private nextHeading(attributes: Attributes): string {
    const isTurnedOff = this.styles.listStyleOf(attributes['text:style-name']) === '';
    if (isTurnedOff || attributes['text:is-list-header'] === 'true') return '';
    const depth = countIn(attributes['text:outline-level']) - 1;
    return this.outline.next(this.styles.outline, depth, integerIn(attributes['text:start-value']));
  }

  private listAround(parents: string[]): List | undefined {
    return parents.at(-2) === 'text:list' ? this.lists[parents.length - 2] : undefined;
  }

  /** For a list that is inside no other. It may go on from one that it names, or from the last in its style. */
  private counterOf(attributes: Attributes): ListCounter {
    const { 'xml:id': id, 'text:style-name': style, 'text:continue-list': continuedId } = attributes;
    const lastInStyle = attributes['text:continue-numbering'] === 'true' ? this.countersByStyle.get(style) : undefined;
    const counter = this.countersById.get(continuedId) ?? lastInStyle ?? new ListCounter();
    if (id) this.countersById.set(id, counter);
    this.countersByStyle.set(style, counter);
    return counter;
  }
}
