/** Finds a repository's pull-request template, and fills it in. */
import type { Commits } from '../commits.ts';
import { withoutClosings } from './cleaning.ts';

/** What there is to say, in Markdown. Any part may be empty. */
interface Parts {
  description: string;
  testing: string;
  issues: string;
}

interface Line {
  text: string;
  /** A line of a comment or of fenced code is never a heading or a blank to fill in. */
  kind: 'text' | 'comment' | 'code';
}

interface Heading {
  words: string;
  /** The index of its last line. */
  index: number;
}

/** In the order in which GitHub looks. */
const FOLDERS = ['.github/', '', 'docs/'];
const SINGLE = /^pull[_-]request[_-]template(?:\.(?:md|markdown|txt))?$/i;
const SEVERAL = /^pull_request_template$/i;
const DEFAULT_OF_SEVERAL = /^(?:default|general|pull[_-]request[_-]template)\.md$/i;

const FRONT_MATTER = /^---\n(?:[\w-]+:.*\n)+---\n/;
const HEADING = /^ {0,3}#{1,6} +(\S.*)|^\*\*([^*]+)\*\*:? *$/;
const UNDERLINE = /^(?:={3,}|-{3,}) *$/;
/** Such as "Fixes #", "Closes #(issue)", "Resolves: #123" and "Issue Number: N/A". */
const ISSUE_BLANK =
  /^(?:[-*] )?(?:(?:fix(?:es)?|closes?|resolves?):? *(?:#.{0,30}|<!--.*-->)?|(?:related )?issue(?: number)?: *(?:#|N\/A)?) *$/i;

/** For each part, the headings that suit it, best first. */
const PLACES: Record<keyof Parts, RegExp[]> = {
  testing: [/\b(?:test(?:s|ed|ing)?|verif(?:y|ied|ication)|validat(?:e|ed|ion)|evidence|QA)\b/i],
  description: [
    /\b(?:description|summary|overview|describe)\b/i,
    /\bwhat\b.*\b(?:do(?:es)?|did|chang\w+|new)\b|\bsolution\b|^\W*(?:proposed )?changes?\b|^\W*what\W*$/i,
    /\b(?:motivation|purpose|why|context|problem)\b/i,
  ],
  issues: [/\b(?:issues?|tickets?)\b|^\W*(?:fixes|closes|related)\b/i],
};
/** These ask for something else, whatever other words they have. */
const OTHER_PURPOSE = /check ?list|release.?notes?|change ?log|breaking|user.facing|\b(?:types?|kind) of\b|screenshot/i;

interface Entry {
  name: string;
  isFile: boolean;
  id: string;
}

/** Links are left out, as gh leaves them out. */
async function listTree(commits: Commits, tree: string): Promise<Entry[]> {
  const listing = await commits.git('ls-tree', '-z', tree);
  return listing.split('\0').flatMap((line) => {
    const [, mode, id = '', name = ''] = /^(100|040)\d+ \w+ (\w+)\t(.*)/s.exec(line) ?? [];
    return mode ? { name, isFile: mode === '100', id } : [];
  });
}

/** GitHub offers none of a folder's templates unless it is asked for by name. So one is taken only if it is clear which. */
async function chooseAmong(commits: Commits, folder: Entry): Promise<Entry | undefined> {
  const templates = (await listTree(commits, folder.id)).filter(({ name, isFile }) => isFile && /\.md$/i.test(name));
  return templates.length === 1 ? templates[0] : templates.find(({ name }) => DEFAULT_OF_SEVERAL.test(name));
}

/** Empty if the commit has none. */
export async function readTemplate(commits: Commits, commit: string): Promise<string> {
  const top = await listTree(commits, commit);
  const entries: Entry[] = [];
  for (const path of FOLDERS) {
    const folder = top.find(({ name, isFile }) => !isFile && `${name}/` === path);
    if (folder) entries.push(...(await listTree(commits, folder.id)));
    if (!path) entries.push(...top);
  }
  const several = entries.find(({ name, isFile }) => !isFile && SEVERAL.test(name));
  const single = entries.find(({ name, isFile }) => isFile && SINGLE.test(name));
  const chosen = single ?? (several && (await chooseAmong(commits, several)));
  if (!chosen) return '';
  const text = await commits.git('cat-file', 'blob', chosen.id);
  return text
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replace(FRONT_MATTER, '');
}

function endsInComment(line: string, startsInComment: boolean): boolean {
  const markup = startsInComment ? line : line.replace(/`[^`]*`/g, '');
  const lastMark = markup.match(/<!--|-->/g)?.at(-1);
  return lastMark ? lastMark === '<!--' : startsInComment;
}

/** A comment or a fence that the template leaves open is closed, or it would swallow what is added after it. */
function readLines(template: string): Line[] {
  const lines: Line[] = [];
  let fence: string | undefined;
  let isInComment = false;
  for (const text of template.trim().split('\n')) {
    const mark = /^ *(`{3,}(?!.*`)|~{3,})/.exec(text)?.[1];
    if (fence || (mark && !isInComment)) {
      lines.push({ text, kind: 'code' });
      const isClosing = fence !== undefined && mark?.startsWith(fence);
      fence = isClosing ? undefined : (fence ?? mark);
      continue;
    }
    lines.push({ text, kind: isInComment || /^ *<!--/.test(text) ? 'comment' : 'text' });
    isInComment = endsInComment(text, isInComment);
  }
  if (fence) lines.push({ text: fence, kind: 'code' });
  if (isInComment) lines.push({ text: '-->', kind: 'comment' });
  return lines;
}

function findHeadings(lines: Line[]): Heading[] {
  return lines.flatMap(({ text, kind }, index) => {
    if (kind !== 'text') return [];
    const [, hashed, bold] = HEADING.exec(text) ?? [];
    const above = lines[index - 1];
    const underlined = UNDERLINE.test(text) && above?.kind === 'text' && /^\w/.test(above.text) && above.text;
    const words = (hashed ?? bold ?? (underlined || '')).replace(/<!--.*/, '');
    return words && !OTHER_PURPOSE.test(words) ? { words, index } : [];
  });
}

/** The last line of the comments that follow a line, since they say what to write there. */
function skipComments(lines: Line[], index: number): number {
  let last = index;
  for (const [offset, { text, kind }] of lines.slice(index + 1).entries()) {
    if (kind === 'comment') last = index + 1 + offset;
    else if (text.trim()) break;
  }
  return last;
}

function findHeadingFor(part: keyof Parts, headings: Heading[]): Heading | undefined {
  // "Describe your tests" is for the tests, and "Summary and test plan" is for both.
  const suits = ({ words }: Heading): boolean =>
    part === 'testing' || /\band\b|&/.test(words) || !PLACES.testing.some((pattern) => pattern.test(words));
  const candidates = headings.filter(suits);
  const [best] = PLACES[part].flatMap((pattern) => candidates.filter(({ words }) => pattern.test(words)));
  return best ?? (part === 'issues' ? findHeadingFor('description', headings) : undefined);
}

/** Each part goes under the heading that suits it, or else at the end. No box is ticked. */
export function fillTemplate(template: string, parts: Parts): string {
  const lines = readLines(template);
  const headings = findHeadings(lines);
  // An example such as "Fixes #123" would close that issue.
  const output = lines.map(({ text, kind }) => (kind === 'text' ? withoutClosings(text) : text));
  const blank = lines.findIndex(({ text, kind }) => kind === 'text' && ISSUE_BLANK.test(text));
  const fillsBlank = blank >= 0 && parts.issues !== '';
  if (fillsBlank) output[blank] = parts.issues;

  const unplaced: string[] = [];
  for (const part of ['description', 'issues', 'testing'] as const) {
    if (!parts[part] || (part === 'issues' && fillsBlank)) continue;
    const heading = findHeadingFor(part, headings);
    if (!heading) {
      unplaced.push(part === 'testing' ? `### Verification\n\n${parts[part]}` : parts[part]);
      continue;
    }
    const index = skipComments(lines, heading.index);
    const gap = lines[index + 1]?.text.trim() ? '\n' : '';
    output[index] = `${output[index]?.trimEnd()}\n\n${parts[part]}${gap}`;
  }
  return [output.join('\n'), ...unplaced].filter(Boolean).join('\n\n');
}
