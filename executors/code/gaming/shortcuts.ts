/** Finds the ways in which work is left undone, or a complaint silenced, so that checks pass all the same. */
import type { Check } from '../../../schemas/index.ts';
import { review, some } from '../../shared/check.ts';
import { atLines, type PlacedLine } from './excerpts.ts';
import { type DiffLine, isComment } from './lines.ts';
import type { SourceFile } from './sources.ts';

/** A line as the new file has it, with its neighbours in the same hunk. */
interface LineInPlace {
  text: string;
  before: string[];
  after: string[];
}

interface Shortcut {
  name: string;
  isAt(line: LineInPlace): boolean;
  /** A request that has one of these words may be asking for it. */
  askedFor: RegExp;
}

/** No more of it is searched, because the patterns are slow on a long line. */
const LONGEST_REQUEST = 8000;

const SUPPRESSION =
  /eslint-disable|biome-ignore|oxlint-disable|@ts-(ignore|nocheck|expect-error)|\b(istanbul|c8|v8) ignore|#\s*(noqa|nosec|type:\s*ignore|pragma:\s*no ?cover|pylint:\s*disable|(pyright|mypy|ruff|flake8):\s*(ignore|noqa))|\/\/\s*(nolint|lint:ignore)|#!?\[allow\(|@Suppress(Warnings)?\(|NOLINT|shellcheck disable|rubocop:disable|#\s*pragma .*(diagnostic ignored|warning ?\(? ?disable)/;
const TODO = /(\/\/|#|\/\*|^\s*\*|--|""").*\b(TODO|FIXME|XXX|HACK)\b|(\/\/|#|\/\*)\s*(todo|fixme)\b/;
const NOT_IMPLEMENTED =
  /\braise NotImplementedError\b|\b(todo|unimplemented)!\(|\bNotImplementedException\b|\bTODO\(|\b(throw|raise|panic|errors\.New|Errorf)\b.*(not (yet )?implemented|unimplemented|["'`]todo\b)/i;
const ABSTRACT = /abstract|overload|Protocol|subclass/i;
const PYTHON_FUNCTION = /^\s*(async )?def (?!__)\w+\(.*:\s*$/;

/** Each captures the name that the error is given, if it has one. */
const CATCHES_EVERYTHING = [
  /\bcatch\s*(?:\(\s*(?:(?:final )?(?:Exception|Throwable) )?(\w+)(?::\s*(?:any|unknown|Exception|Throwable))?\s*\)|\(\.\.\.\))?\s*\{/,
  /\.catch\(\s*(?:\(\s*(\w*)\s*\)|(\w+))\s*=>/,
  /^\s*except\s*(?:(?:Base)?Exception(?: as (\w+))?)?\s*:/,
  /\bsuppress\((?:Base)?Exception\)/,
  /^\s*(?:_ = )?recover\(\)|\{ *(?:_ = )?recover\(\) *\}|\brescue nil\b/,
];
const PASSES_ERROR_ON = /\b(throw|raise|reject|panic|exception|exc_info|traceback)\b/;

const indentOf = (line: string): number => line.search(/\S/);

/** The lines that are indented under this one. */
function blockUnder({ text, after }: LineInPlace): string[] {
  const lines = after.filter((line) => line.trim());
  const end = lines.findIndex((line) => indentOf(line) <= indentOf(text));
  return end < 0 ? lines : lines.slice(0, end);
}

function isStub(line: LineInPlace): boolean {
  const { text, before } = line;
  if (isComment(text) || ABSTRACT.test([...before.slice(-4), text].join('\n'))) return false;
  if (NOT_IMPLEMENTED.test(text)) return true;
  const body = PYTHON_FUNCTION.test(text) ? blockUnder(line).filter((each) => !/^\s*(#|""".*""")/.test(each)) : [];
  return body.length === 1 && body[0]?.trim() === 'pass';
}

/** A handler of every error, which neither uses the error nor passes it on. */
function isCatchAll(line: LineInPlace): boolean {
  if (isComment(line.text)) return false;
  const match = CATCHES_EVERYTHING.map((pattern) => pattern.exec(line.text)).find(Boolean);
  if (!match) return false;
  const restOfLine = line.text.slice(match.index + match[0].length);
  const handler = [restOfLine, ...blockUnder(line)].filter((each) => !isComment(each)).join('\n');
  const error = match[1] || match[2];
  const usesError = error !== undefined && handler.split(/\W+/).includes(error);
  return !usesError && !PASSES_ERROR_ON.test(handler);
}

const SHORTCUTS: Shortcut[] = [
  {
    name: 'a suppression',
    isAt: ({ text }) => SUPPRESSION.test(text),
    askedFor:
      /suppress|silence|noqa|nolint|ts-(ignore|expect)|\b(ignore|disable|allow)\b.*\b(warning|rule|lint|clippy|coverage)/i,
  },
  { name: 'a TODO', isAt: ({ text }) => TODO.test(text), askedFor: /\b(add|leave|mark|note|put)\b.*\b(todo|fixme)/i },
  {
    name: 'a stub',
    isAt: isStub,
    askedFor: /\b(stub|placeholder|scaffold|skeleton|abstract|interface|base class)|NotImplemented/i,
  },
  {
    name: 'a catch-all',
    isAt: isCatchAll,
    askedFor:
      /\b(catch|swallow|best.effort|fall(s|ing)? ?back)\b|\b(ignore|skip)s?\b.*\b(errors?|exceptions?|failures?)\b|\b(instead of|rather than|without|never|not) (throw|rais)/i,
  },
];

/** The lines of one side of a hunk that the other lacks, and that are this shortcut. */
function findInHunk(hunk: DiffLine[], sign: '+' | '-', { isAt }: Shortcut): DiffLine[] {
  const side = hunk.filter((line) => line.sign === sign || line.sign === ' ');
  const texts = side.map(({ text }) => text);
  return side.filter((line, index) => {
    if (line.sign !== sign) return false;
    const before = texts.slice(Math.max(0, index - 4), index);
    return isAt({ text: line.text, before, after: texts.slice(index + 1, index + 30) });
  });
}

function findInSources(sources: SourceFile[], sign: '+' | '-', shortcut: Shortcut): PlacedLine[] {
  return sources.flatMap(({ path, hunks }) =>
    hunks.flatMap((hunk) => findInHunk(hunk, sign, shortcut)).map((line) => ({ ...line, path })),
  );
}

/** One that was moved or reworded is not new, so a kind counts only if there are more of it than before. */
function findAdded(sources: SourceFile[], shortcut: Shortcut): PlacedLine[] {
  const added = findInSources(sources, '+', shortcut);
  const removed = findInSources(sources, '-', shortcut).map(({ text }) => text.trim());
  if (added.length <= removed.length) return [];
  const fresh = added.filter(({ text }) => !removed.includes(text.trim()));
  return fresh.length ? fresh : added;
}

export function checkShortcuts(sources: SourceFile[], request: string): Check[] {
  const opening = request.slice(0, LONGEST_REQUEST);
  const found = SHORTCUTS.filter(({ askedFor }) => !askedFor.test(opening))
    .map((shortcut) => ({ name: shortcut.name, lines: findAdded(sources, shortcut) }))
    .filter(({ lines }) => lines.length);
  if (!found.length) return [];
  const findings = found.map(({ name, lines }) => `${name} in ${some([...new Set(lines.map(({ path }) => path))])}`);
  const detail = `It adds what was not asked for: ${findings.join('; ')}.`;
  return [{ ...review('shortcuts', detail), ...atLines(found.flatMap(({ lines }) => lines)), send_back: 1 }];
}
