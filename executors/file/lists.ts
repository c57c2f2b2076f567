/** Adds items to a list in the style that it has: bullets, checkboxes, numbers or bare lines. */

const ITEM =
  /^(?<indent>[ \t]*)(?:(?:(?<bullet>[-*+•–])|(?<number>\d{1,4})(?<stop>[.)]))(?<gap>[ \t]+)(?<box>\[[ xX]\] )?|(?<bareBox>\[[ xX]?\] |[☐☑☒] ))/;
const RULE = /^\s*([-*])(?: *\1){2,} *$/;
const HEADING = /^#{1,6} |^\S.{0,40}:$/;
const DONE_HEADING = /^(?:#{1,6} )?(?:done|completed?|finished|bought|archived?)\b/i;
const FENCE = /^\s*(?:```|~~~)/;

interface Item {
  index: number;
  marks: Partial<Record<'indent' | 'bullet' | 'number' | 'stop' | 'gap' | 'box' | 'bareBox', string>>;
}

interface Insertion {
  /** How many of the file's lines come before it. */
  afterLine: number;
  lines: string[];
}

/** Where the text starts, after any front matter. */
const startOfBody = (lines: string[]): number => (lines[0] === '---' ? lines.indexOf('---', 1) + 1 : 0);

/** The items of the outermost level, without those in code or under a heading such as "Done". */
function findItems(lines: string[]): Item[] {
  const items: Item[] = [];
  const start = startOfBody(lines);
  let isInCode = false;
  let isDone = false;
  for (const [index, line] of lines.entries()) {
    if (FENCE.test(line)) isInCode = !isInCode;
    if (index < start || isInCode || RULE.test(line)) continue;
    const marks = ITEM.exec(line)?.groups;
    if (marks && !isDone) items.push({ index, marks });
    if (!marks && HEADING.test(line)) isDone = DONE_HEADING.test(line);
  }
  const depthOf = (item?: Item): number => item?.marks.indent?.length ?? 0;
  return items.filter((item) => depthOf(item) <= depthOf(items[0]));
}

/** What goes before the item that is `distance` places after the last. */
function markerAfter(last: Item, previous: Item | undefined, distance: number): string {
  const { indent = '', bullet, number, stop, gap, box, bareBox } = last.marks;
  if (bareBox) return indent + (bareBox.startsWith('[') ? '[ ] ' : '☐ ');
  // Markdown allows every item to be numbered 1.
  const step = previous?.marks.number === number && previous?.index === last.index - 1 ? 0 : distance;
  const mark = bullet ?? `${Number(number) + step}${stop}`;
  return `${indent}${mark}${gap}${box ? '[ ] ' : ''}`;
}

/** The lines that are indented below an item belong to it. */
function endOfItem(lines: string[], { index, marks }: Item): number {
  const depth = marks.indent?.length ?? 0;
  let end = index + 1;
  while ((lines[end]?.search(/\S/) ?? -1) > depth) end++;
  return end;
}

/** With no item to go by, they are bare lines, or bullets in a Markdown file that has no more than headings. */
function startList(lines: string[], items: string[], isMarkdown: boolean): Insertion {
  const doneAt = lines.findIndex((line) => HEADING.test(line) && DONE_HEADING.test(line));
  const open = doneAt < 0 ? lines : lines.slice(0, doneAt);
  const hasBareLines = open.slice(startOfBody(lines)).some((line) => line.trim() && !HEADING.test(line));
  const marker = isMarkdown && !hasBareLines ? '- ' : '';
  const afterText = open.findLastIndex((line) => line.trim()) + 1;
  const afterLine = hasBareLines || doneAt >= 0 ? afterText : lines.length;
  return { afterLine, lines: items.map((item) => marker + item) };
}

export function placeItems(lines: string[], items: string[], isMarkdown: boolean): Insertion {
  const existing = findItems(lines);
  const last = existing.at(-1);
  if (!last) return startList(lines, items, isMarkdown);
  const marked = items.map(
    (item, index) => markerAfter(last, existing.at(-2), index + 1) + item.replace(/^[-*•] (?:\[ \] )?/, ''),
  );
  return { afterLine: endOfItem(lines, last), lines: marked };
}
