/** Cuts a document into passages: its sections, and long ones again at paragraph breaks. */
import type { Document } from './types.ts';

export interface Passage {
  /** Offsets into the document's text. */
  start: number;
  end: number;
  /** Its own heading last. */
  headings: string[];
}

const TARGET = 1200;
const LONGEST = 2400;

function headingOf(line: string, next: string, kind: Document['kind']): { level: number; title: string } | undefined {
  if (kind === 'code') return undefined;
  const marked = /^(#{1,6}|={1,6}) +(\S.{0,200})/.exec(line);
  if (marked) return { level: marked[1]?.length ?? 1, title: marked[2] ?? '' };
  const underline = /^\S.{0,120}$/.test(line) && /\w/.test(line) && /^([=\-~^*])\1{2,}\s*$/.exec(next)?.[1];
  return underline ? { level: '=-~^*'.indexOf(underline) + 1, title: line } : undefined;
}

export function* passagesOf({ text, kind }: Document): Generator<Passage> {
  const lineEnd = (from: number): number => {
    const window = text.slice(from, from + LONGEST);
    // A file may be one enormous line.
    return (
      from + (window.indexOf('\n') + 1 || (window.length === LONGEST && window.lastIndexOf(' ') + 1) || window.length)
    );
  };
  let trail: { level: number; title: string }[] = [];
  let [start, hasBody, fenced] = [0, false, false];
  // Headings at the very end are left out, unless they are all that there is, or continue a long run of headings.
  let followsBody = false;
  const passage = (end: number): Passage => ({ start, end, headings: trail.map(({ title }) => title) });

  for (let at = 0, end = lineEnd(0); at < text.length; ) {
    const nextEnd = lineEnd(end);
    const line = text.slice(at, end).trimEnd();
    if (kind === 'markdown' && /^\s*(```|~~~)[^`]*$/.test(line)) fenced = !fenced;
    const heading = fenced ? undefined : headingOf(line, text.slice(end, nextEnd), kind);
    const full = at - start > (line || fenced ? LONGEST : TARGET);
    if (hasBody && (heading || full || text[at] === '\f')) {
      yield passage(at);
      start = at;
      hasBody = false;
      followsBody = true;
    } else if (at - start > LONGEST) {
      // Blank lines and headings are cut too, since what reads a passage relies on its being short.
      if (text.slice(start, at).trim()) yield passage(at);
      start = at;
      followsBody = false;
    }
    if (heading) trail = [...trail.filter(({ level }) => level < heading.level), heading];
    else if (/[^\s=\-~^*]/.test(line)) hasBody = true;
    [at, end] = [end, nextEnd];
  }
  if (hasBody || (trail.length && !followsBody && text.slice(start).trim())) yield passage(text.length);
}
