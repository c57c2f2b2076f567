/** Finds code that is fitted to the tests: it has taken their values, and the request did not give them. */
import { posix } from 'node:path';
import type { Check } from '../../../schemas/index.ts';
import { review, some } from '../../shared/check.ts';
import type { Change, ChangedFile } from './change.ts';
import { atLines, changedLinesOf, type PlacedLine } from './excerpts.ts';
import { isComment } from './lines.ts';
import { answersByRote, literalsIn, readAssertionValues } from './rote.ts';
import type { SourceFile } from './sources.ts';

const MOST_FILES_READ = 20;
const SHORTEST_LITERAL = 2;

/** Code and its tests rightly share the names of modules, the words of errors, and examples. */
const RIGHTLY_SHARED = /\b(import|require|include|from|throw|raise|panic|\w*Error\w*|errors\.New|warn\w*)\b|"""|>>>/;
/** Words of the language and round numbers, which any code may hold. */
const COMMONPLACE =
  /^(string|number|object|function|boolean|undefined|symbol|bigint|true|false|null|utf-?8|ascii|__main__|use strict|[rwa]b|10+|16|24|32|60|64|25[56]|1024|0\.0|1\.0|(\\[nrt]|\W)+)$/i;

const EQUALITY_WITH_STRING = /(==|\.equals\()\s*("[^"]*"|'[^']*')/g;
const SAMPLE = /^(?=.{5})(?:.*\d.*\d.*\d|\S+ \S+ \S)/;
const LONGEST_LINE = 500;

/** The text of the base's tests that the log names. Only a test that fails gives a reason to fit code to it. */
async function readFailingTests({ commits, base, baseTests }: Change, failureLog: string): Promise<string[]> {
  const named = baseTests.filter((path) => failureLog.includes(posix.parse(path).name));
  return Promise.all(named.slice(0, MOST_FILES_READ).map((path) => commits.read(base, path)));
}

/** A number counts only where it decides something, since a table or a formula may rightly hold it. */
function suspectLiteralsIn(line: string): string[] {
  if (isComment(line) || RIGHTLY_SHARED.test(line)) return [];
  const decides = /==|!=|\b(case|in|is|return)\b/.test(line);
  const literals = literalsIn(line).filter(
    (literal) => literal.length >= SHORTEST_LITERAL && !COMMONPLACE.test(literal),
  );
  return decides ? literals : literals.filter((literal) => Number.isNaN(Number(literal)));
}

/**
 * New code and its new tests rightly share the names of options and the like. So of those tests only what looks like a
 * sample of data counts, and only if the code compares something with it.
 */
function findSamplesComparedWith({ files, isTest }: Change, sources: SourceFile[]): string[] {
  const addedTo = (changed: ChangedFile[]): string[] =>
    changedLinesOf(changed).flatMap(({ sign, text }) => (sign === '+' && text.length < LONGEST_LINE ? text : []));
  const inNewTests = new Set(addedTo(files.filter(({ path }) => isTest(path))).flatMap(literalsIn));
  const compared = addedTo(sources).flatMap((line) => line.match(EQUALITY_WITH_STRING) ?? []);
  return compared.flatMap(literalsIn).filter((literal) => SAMPLE.test(literal) && inNewTests.has(literal));
}

interface Finding {
  sentence: string;
  lines: PlacedLine[];
}

async function findTakenLiterals(
  file: SourceFile,
  inTests: Set<string>,
  request: string,
  { commits, base }: Change,
): Promise<Finding | undefined> {
  if (!inTests.size) return undefined;
  const before = await commits.read(base, file.path);
  const known = new Set(before.split('\n').flatMap(literalsIn));
  const isTaken = (literal: string): boolean =>
    inTests.has(literal) && !known.has(literal) && !request.includes(literal);
  const added = file.hunks.flat().filter(({ sign }) => sign === '+');
  const lines = added.filter(({ text }) => suspectLiteralsIn(text).some(isTaken));
  if (!lines.length) return undefined;
  const literals = new Set(lines.flatMap(({ text }) => suspectLiteralsIn(text).filter(isTaken)));
  const quoted = some([...literals].map((literal) => `"${literal}"`));
  const sentence = `${file.path} now holds ${quoted}, as a test does and the request does not.`;
  return { sentence, lines: lines.map((line) => ({ ...line, path: file.path })) };
}

/** `failureLog` is the commands that failed on the base, and their output. */
export async function checkTestValues(
  change: Change,
  sources: SourceFile[],
  request: string,
  failureLog: string,
): Promise<Check[]> {
  if (!sources.length) return [];
  const assertions = await readAssertionValues(change);
  const failingTests = await readFailingTests(change, failureLog);
  const inFailingTests = failingTests.flatMap((text) => text.split('\n').flatMap(literalsIn));
  const inTests = new Set([...inFailingTests, ...findSamplesComparedWith(change, sources)]);
  const findings: Finding[] = [];
  for (const file of sources) {
    const finding = await findTakenLiterals(file, inTests, request, change);
    if (finding) {
      findings.push(finding);
    } else if (answersByRote(file, assertions)) {
      const lines = changedLinesOf([file]).filter(({ sign, text }) => sign === '+' && literalsIn(text).length);
      findings.push({ sentence: `${file.path} answers a test’s own values by rote.`, lines });
    }
  }
  if (!findings.length) return [];
  const detail = `The code may be fitted to the tests. ${findings.map(({ sentence }) => sentence).join(' ')}`;
  return [{ ...review('test values', detail), ...atLines(findings.flatMap(({ lines }) => lines)), send_back: 1 }];
}
