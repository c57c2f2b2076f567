/** Finds the file that a request's words mean, among the paths of a workspace, or the question to ask about it. */
import { posix } from 'node:path';
import { refuse } from '../shared/refusal.ts';
import type { Plan } from './types.ts';

const LIST_FILE = /(?:\.(?:md|markdown|txt|text|org)|(?:^|\/)[^./]+)$/i;
const MOST_OFFERED = 10;
const YES =
  /^(?:y|yes|yeah|yep|yup|sure|ok|okay|please|go ahead|do it|(?:create|start|make) (?:it|one)|👍)(?:[\s,]+(?:please|thanks|do|go ahead|do it|(?:create|start|make) (?:it|one)))*$/iu;
const NO = /^(?:n|no|nope|neither|none(?: of (?:them|these|those))?)(?:,? thanks)?$/i;
const STOP = /^(?:don['’]t|cancel|never ?mind)(?:,? thanks)?$/i;
const NEW_FILE = /^(?:(?:no|neither)[\s,]+)?(?:(?:create|start|make) )?(?:a )?new(?: one| list| file)?(?:,? please)?$/i;
const LEAD_IN =
  /^(?:(?:yes|no|ok)[\s,]+)?(?:(?:use|call it|name it|create|make it|put it (?:in|on)|in|on|to) )?(?:(?:the|my) )?/i;
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth'];
/** Names for one kind of list. A file with another of them is offered, and never taken unasked. */
const SYNONYMS = [
  ['shopping', 'grocery'],
  ['todo', 'task'],
  ['reading', 'book'],
  ['journal', 'diary'],
];

export type Choice = { kind: 'chosen'; path: string } | { kind: 'question'; question: string };

/** The files that the words could mean, when they do not settle it. */
interface Doubt {
  /** What the owner called it. */
  name: string;
  candidates: string[];
  /** The file to start, if there is no candidate or the owner wants none of them. */
  newPath: string;
}

/** The same for "Shopping List", "shopping-list" and "my_shopping". Empty for "list" alone. */
function keyOf(name: string): string {
  const words =
    name
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const joined = words.filter((word) => word !== 'my' && word !== 'our').join('');
  return joined
    .replace(/lists?$/, '')
    .replace(/ies$/, 'y')
    .replace(/s$/, '');
}

const keyOfFile = (path: string): string => keyOf(posix.parse(path).name);

function isSimilar(key: string, path: string): boolean {
  if (!key) return /list|todo/i.test(path);
  const names = SYNONYMS.find((group) => group.includes(key)) ?? [key];
  return names.some((name) => keyOf(path.replace(/\.\w+$/, '')).includes(name));
}

function questionAbout({ name, candidates, newPath }: Doubt): string {
  const [only] = candidates;
  if (!only) return `I found no ${name}. Shall I start ${newPath}? Say yes, or name the file.`;
  if (candidates.length === 1) return `By ${name}, do you mean ${only}? Say yes, or name the file.`;
  const offered = candidates.slice(0, MOST_OFFERED).map((path, index) => `${index + 1}. ${path}`);
  const others = candidates.length > MOST_OFFERED ? [`There are ${candidates.length - MOST_OFFERED} more.`] : [];
  return [`Which file do you mean by ${name}? Give its number or its name, or say “none”.`, ...offered, ...others].join(
    '\n',
  );
}

const onlyOne = (paths: string[]): string | undefined => (paths.length === 1 ? paths[0] : undefined);

/** For an answer that names a file. A name with an extension need not exist yet. */
function findNamed(name: string, { candidates }: Doubt, paths: string[]): string | undefined {
  const lowerCase = name.toLowerCase();
  const isNamed = (path: string): boolean => `/${path.toLowerCase()}`.endsWith(`/${lowerCase}`);
  if (paths.includes(name)) return name;
  if (/\.\w+$/.test(name)) {
    const named = paths.filter(isNamed);
    const isNew = !named.length && !/\s.*\s.*\s/.test(name);
    return isNew ? name : (onlyOne(candidates.filter(isNamed)) ?? onlyOne(named));
  }
  const key = keyOf(name);
  const lists = paths.filter((path) => LIST_FILE.test(path));
  const partlyNamed = candidates.filter((path) => path.toLowerCase().includes(lowerCase));
  return onlyOne(partlyNamed) ?? onlyOne(lists.filter((path) => key && keyOfFile(path) === key));
}

/** A yes or a number refers to what was offered, and the workspace's files may have changed since. */
function findChosen(doubt: Doubt, paths: string[], asked: string, answer: string): string | undefined {
  const { candidates, newPath } = doubt;
  if (NEW_FILE.test(answer)) return paths.includes(newPath) ? undefined : newPath;
  if (YES.test(answer)) return [...candidates, newPath].find((path) => asked.includes(` ${path}? Say yes`));
  const name = answer
    .replace(LEAD_IN, '')
    .replace(/ one$/i, '')
    .replace(/^["'`“]|["'`”]$/g, '');
  const position = /^\d+$/.test(name) ? Number(name) - 1 : ORDINALS.indexOf(name.toLowerCase());
  if (position < 0) return findNamed(name, doubt, paths);
  return asked.endsWith(questionAbout(doubt)) ? candidates[position] : undefined;
}

function resolveDoubt(doubt: Doubt, paths: string[], choice: Plan['choice']): Choice {
  const question = questionAbout(doubt);
  if (!choice) return { kind: 'question', question };
  const answer = choice.answer.trim().replace(/[.!]{1,3}$/, '');
  const offerToStart = questionAbout({ ...doubt, candidates: [] });
  const mayOfferToStart = !choice.question.endsWith(offerToStart) && !paths.includes(doubt.newPath);
  if (NO.test(answer) && mayOfferToStart) return { kind: 'question', question: offerToStart };
  if (NO.test(answer) || STOP.test(answer))
    throw refuse('declined', 'Nothing was written, since you said no.', 'Ask again with the file’s name.');
  const path = findChosen(doubt, paths, choice.question, answer);
  return path ? { kind: 'chosen', path } : { kind: 'question', question: `That does not name one file. ${question}` };
}

/** For a list that is named in words, such as "shopping list". */
export function chooseList(name: string, paths: string[], choice: Plan['choice']): Choice {
  const key = keyOf(name);
  const lists = paths.filter((path) => LIST_FILE.test(path) && !/(?:^|\/)\./.test(path));
  const matches = lists.filter((path) => keyOfFile(path) === key);
  const only = onlyOne(matches);
  // A file with no extension may well be a script.
  if (only && !choice && (posix.extname(only) || only === only.toUpperCase())) return { kind: 'chosen', path: only };
  const candidates = matches.length ? matches : lists.filter((path) => posix.extname(path) && isSimilar(key, path));
  const newPath = `${name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')}.md`;
  return resolveDoubt({ name: `"${name}"`, candidates, newPath }, paths, choice);
}

/** For a file that is named in words and does not exist as typed. It may be in another case, or in a folder. */
export function chooseFile(typed: string, paths: string[], choice: Plan['choice']): Choice {
  const lowerCase = typed.toLowerCase();
  const inOtherCase = onlyOne(paths.filter((path) => path.toLowerCase() === lowerCase));
  const candidates = paths.filter((path) => `/${path.toLowerCase()}`.endsWith(`/${lowerCase}`));
  if (inOtherCase || !candidates.length) return { kind: 'chosen', path: inOtherCase ?? typed };
  return resolveDoubt({ name: typed, candidates, newPath: typed }, paths, choice);
}
