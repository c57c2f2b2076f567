/** Decides which bullets of an outline are items, and what the text around them belongs to. */
import { type Box, isHeading, readBox } from './boxes.ts';
import { clipWithNotice } from './items.ts';
import { clip, oneLine } from './messages.ts';
import { type Bullet, type Outline, range, type Section } from './outline.ts';

const LONGEST_HEADING = 200;
const LONGEST_BACKGROUND = 2000;
const RULE = /^\s*(?:-{3,}|\*{3,}|_{3,})\s*$/;

export interface Entry {
  bullet: Bullet;
  box: Box;
  headings: string[];
  /** The prose of its section. */
  background: string;
}

interface Checklist {
  entries: Entry[];
  /** The bullets that have no box, and are no part of an item. */
  plain: Bullet[];
  /** The title, the introduction and the sections that have no checklist. */
  context: string;
}

const hasBox = (bullet: Bullet): boolean => Boolean(readBox(bullet.head)) || bullet.children.some(hasBox);

const asHeading = (text: string): string => clip(oneLine(text), LONGEST_HEADING);

/** The text of a section, without its checklists. */
function proseOf({ lists, start, end }: Section, { lines, code, hidden }: Outline): string {
  const checklists = lists.filter((list) => list.some(hasBox));
  const listed = new Set(checklists.flat().flatMap((bullet) => range(bullet.start, bullet.end)));
  return range(start, end)
    .filter((line) => !listed.has(line) && !hidden.has(line) && (code.has(line) || !RULE.test(lines[line] ?? '')))
    .map((line) => lines[line]?.trimEnd())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

/** The first heading, if it is the only one of the top level. */
function findTitle(sections: Section[]): Section | undefined {
  const [title, another] = sections.filter(({ level }) => level === 1);
  return title === sections[1] && !another ? title : undefined;
}

export function findEntries(outline: Outline): Checklist {
  const entries: Entry[] = [];
  const plain: Bullet[] = [];
  const context: string[] = [];

  function visit(bullet: Bullet, headings: string[], background: string): void {
    const box = readBox(bullet.head);
    if (box) entries.push({ bullet, box, headings, background });
    else if (!hasBox(bullet)) plain.push(bullet);
    const isGroup = box ? isHeading(box) : hasBox(bullet);
    if (!isGroup) return;
    const inner = [...headings, asHeading(box?.title ?? bullet.head)].filter(Boolean);
    for (const child of box ? bullet.children.filter(hasBox) : bullet.children) visit(child, inner, background);
  }

  const title = findTitle(outline.sections);
  let path: Section[] = [];
  for (const section of outline.sections) {
    const isIntroduction = section.level === 0 || section === title;
    if (!isIntroduction) {
      const outer = path.filter(({ level }) => level < section.level);
      path = [...outer, { ...section, heading: asHeading(section.heading) }];
    }
    const bullets = section.lists.flat();
    const prose = proseOf(section, outline);
    if (isIntroduction || (prose && !bullets.some(hasBox))) {
      context.push(section.level ? `${'#'.repeat(section.level)} ${section.heading}` : '', prose);
    }
    const headings = path.map(({ heading }) => heading).filter(Boolean);
    const background = isIntroduction ? '' : clipWithNotice(prose, LONGEST_BACKGROUND);
    for (const bullet of bullets) visit(bullet, headings, background);
  }
  return { entries, plain, context: context.filter(Boolean).join('\n\n') };
}
