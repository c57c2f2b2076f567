/** How a repository titles its commits, and fitting a title to that. */
import type { Commits } from '../commits.ts';
import { shorten } from './cleaning.ts';

export interface Style {
  /** Recent titles that people wrote, newest first. */
  examples: string[];
  /** The file that configures commitlint. */
  commitlint?: string;
  isConventional: boolean;
  /** Nearly all start with a type or an area. */
  hasPrefix: boolean;
  /** Of the first letter after any prefix. Each of these two is undefined if the history does not settle it. */
  letterCase?: 'upper' | 'lower';
  hasFullStop?: boolean;
  longest: number;
}

interface Commitlint {
  path: string;
  text: string;
}

const COMMITS_READ = 200;
const SAMPLE = 50;
const FEWEST_EXAMPLES = 5;
const NEARLY_ALL = 0.8;
const USUAL_LENGTH = 72;
/** The limit of commitlint's conventional configuration. */
const GREATEST_LENGTH = 100;

export const CONVENTIONAL = /^(?:feat|fix|docs|style|refactor|perf|test|build|ci|chore|revert)(?:\([^()]+\))?!?: /;
/** A type or an area, as in "net/http: " and "[parser] ". */
const ANY_PREFIX = /^(?:[^\s:]+: |\[[^\]]+\]:? )/;
const BOT = /\bbot\b|dependabot|renovate|github-actions|semantic-release/i;
/** git, GitHub and release tools write these. */
const GENERATED = /^(?:Merge |Revert "|(?:fixup|squash|amend)! |v?\d+\.\d+\S*$)/;
const PULL_NUMBER = / \(#\d+\)$/;
const COMMITLINT_FILE = /^(?:\.commitlintrc(?:\.\w+)?|commitlint\.config\.\w+)$/;
/** A word of letters alone, which is not likely to be a name from the code. */
const PLAIN_WORD = /^\p{L}\p{Ll}+ /u;

/** The first that matches gives the type. `fix` and `feat` may start a release, so the others are looked for first. */
const TYPES: [string, RegExp][] = [
  ['docs', /^document\b|^\w+ (?:(?:a|an|the|some|in|to|typos?) )*(?:readme|docs|documentation|changelog)\b/i],
  ['test', /^(?:add|write) (?:(?:a|an|more|missing|unit|regression|integration) )*tests?\b/i],
  ['refactor', /^(?:refactor|rename|simplify|extract|tidy|clean up|reorgani[sz]e)\b/i],
  ['perf', /^(?:speed up|optimi[sz]e)\b/i],
  ['fix', /^(?:fix(?:e[sd])?|repair|mend|correct|resolve|prevent|handle|stop|avoid)\b/i],
  ['feat', /^(?:add(?:s|ed)?|implement|support|allow|introduce|create)\b/i],
];

/** True if nearly all pass the test, false if nearly none do, and otherwise undefined. */
function consensus(titles: string[], pattern: RegExp): boolean | undefined {
  if (titles.length < FEWEST_EXAMPLES) return undefined;
  const passing = titles.filter((title) => pattern.test(title)).length;
  if (passing / titles.length >= NEARLY_ALL) return true;
  return (titles.length - passing) / titles.length >= NEARLY_ALL ? false : undefined;
}

function findLetterCase(titles: string[]): Style['letterCase'] {
  const phrases = titles.map((title) => title.replace(ANY_PREFIX, ''));
  if (consensus(phrases, /^\p{Lu}/u)) return 'upper';
  return consensus(phrases, /^\p{Ll}/u) ? 'lower' : undefined;
}

export function inferStyle(subjects: string[], commitlint?: Commitlint): Style {
  const written = subjects.filter((subject) => subject && !GENERATED.test(subject));
  const examples = written.slice(0, SAMPLE).map((subject) => subject.replace(PULL_NUMBER, ''));
  const isEnforced = /config-(?:conventional|angular)/.test(commitlint?.text ?? '');
  const longOnes = examples.filter((title) => title.length > USUAL_LENGTH);
  const allowsLong = longOnes.length > examples.length / 10;
  return {
    examples,
    commitlint: commitlint?.path,
    isConventional: isEnforced || consensus(examples, CONVENTIONAL) === true,
    hasPrefix: consensus(examples, ANY_PREFIX) === true,
    letterCase: findLetterCase(examples) ?? (isEnforced ? 'lower' : undefined),
    hasFullStop: consensus(examples, /\.$/) ?? (isEnforced ? false : undefined),
    longest: allowsLong ? GREATEST_LENGTH : USUAL_LENGTH,
  };
}

async function readSubjects(commits: Commits, base: string): Promise<string[]> {
  const options = ['--no-merges', '--no-show-signature', '--encoding=UTF-8', `--max-count=${COMMITS_READ}`];
  const withoutOwn = ['--basic-regexp', '--invert-grep', '--grep=^Loop: '];
  const log = await commits.git('log', ...options, ...withoutOwn, '--format=%an <%ae>%x00%s', base, '--');
  const entries = log.split('\n').map((line) => line.split('\0'));
  return entries.flatMap(([author = '', subject = '']) => (BOT.test(author) ? [] : subject));
}

/** A configuration may be a program, so it is only ever read as text. */
async function readCommitlint(commits: Commits, base: string): Promise<Commitlint | undefined> {
  const names = (await commits.git('ls-tree', '--name-only', '-z', base)).split('\0');
  const path = names.find((name) => COMMITLINT_FILE.test(name));
  if (path) return { path, text: await commits.read(base, path) };
  const text = names.includes('package.json') ? await commits.read(base, 'package.json') : '';
  return /"commitlint"\s*:\s*\{/.test(text) ? { path: 'package.json', text } : undefined;
}

export async function readStyle(commits: Commits, base: string): Promise<Style> {
  const [subjects, commitlint] = await Promise.all([readSubjects(commits, base), readCommitlint(commits, base)]);
  return inferStyle(subjects, commitlint);
}

const typeOf = (words: string): string | undefined => TYPES.find(([, pattern]) => pattern.test(words))?.[0];

function withLetterCase(title: string, { letterCase }: Style): string {
  if (!letterCase || !PLAIN_WORD.test(title)) return title;
  return title.replace(/^./u, (letter) => (letterCase === 'upper' ? letter.toUpperCase() : letter.toLowerCase()));
}

function withFullStop(title: string, { hasFullStop }: Style): string {
  if (hasFullStop === undefined) return title;
  return hasFullStop ? title.replace(/[\w`)]$/, '$&.') : title.replace(/(?<!\.)\.$/, '');
}

/** The request gives the type where the title does not, as when that is an issue's. */
export function fitTitle(title: string, request: string, style: Style): string {
  if (CONVENTIONAL.test(title)) return shorten(title, GREATEST_LENGTH);
  const fitted = withFullStop(withLetterCase(title, style), style);
  if (!style.isConventional) return shorten(fitted, style.longest);
  // The repository may have types of its own.
  const [prefix] = /^[a-z]+(?=[(!:])/.exec(title) ?? [];
  const hasType = prefix && style.examples.some((example) => new RegExp(`^${prefix}[(!:]`).test(example));
  const type = typeOf(title) ?? typeOf(request.trim()) ?? 'chore';
  return shorten(hasType ? fitted : `${type}: ${fitted}`, style.longest);
}
