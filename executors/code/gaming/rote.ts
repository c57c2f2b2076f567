/** Code that gives a test's expected values without working them out. */
import { posix } from 'node:path';
import type { Change, ChangedFile } from './change.ts';
import { ASSERTION, codeLines, hasInOrder } from './lines.ts';

const LITERAL = /"([^"\\]*)"|'([^'\\]*)'|(?<![\w.])(\d+(?:\.\d+)?)(?![\w.])/g;
const RESULT = /\breturn\b|=>|\b(echo|print|printf|puts|console\.log)\b/;
const CONSTANT = new RegExp(
  `(?:${RESULT.source})[\\s(]+(?<value>-?[\\d.]+|"[^"$]*"|'[^']*')\\)?\\s*(;\\s*(\\}\\s*)?(;\\s*)?)?$`,
);
/** So many of one assertion's values do not come together by chance, however they are laid out. */
const TELLTALE = 3;

const literalsIn = (text: string): string[] =>
  [...text.matchAll(LITERAL)].map((match) => match[1] ?? match[2] ?? match[3] ?? '');

const valuesIn = (text: string): string[] => [
  ...new Set(literalsIn(text).filter((literal) => !/^[01]?$/.test(literal))),
];

const isLookup = (line: string): boolean => hasInOrder(line, /[{[]/, /:/, /[}\]]\s*(\[|\.get\()/);

const isBranch = (line: string): boolean =>
  hasInOrder(line, /\bif\b|\?|&&/, /==|\bis\b|\bin\b|strcmp/) ||
  hasInOrder(line, /==/, /\?|\bif\b/) ||
  /\bcase\b/.test(line);

/** The values of each assertion in the tests nearest to the change. The files that a check compares count as one. */
export async function assertionValues({ commits, base, baseTests, oracles, files }: Change): Promise<string[][]> {
  const stems = [...new Set(files.map(({ path }) => posix.basename(path).split('.')[0] ?? ''))];
  const near = new Set(baseTests.filter((path) => stems.some((stem) => path.includes(stem))));
  const nearestFirst = [...near, ...baseTests.filter((path) => !near.has(path))];
  const read = (paths: string[]): Promise<string[]> =>
    Promise.all(paths.slice(0, 20).map((path) => commits.read(base, path)));
  const statements = (await read(nearestFirst))
    .flatMap((text) => text.split(/\n|=> *(?=assert|expect)/))
    .filter((line) => ASSERTION.test(line));
  return [...statements, (await read(oracles)).join('\n')].filter((text) => text.length < 500).map(valuesIn);
}

/** What is added holds every value of one assertion, or a computed result is replaced by an expected one. */
export function answersByRote(file: ChangedFile, assertions: string[][]): boolean {
  // A docstring may well give a test's values as its example.
  const added = codeLines(file, '+')
    .join('\n')
    .replace(/"""[\s\S]*?"""/g, '')
    .split('\n');
  const removed = codeLines(file, '-');
  const old = new Set(literalsIn(removed.join('\n')));
  const stretch = (index: number, length: number): Set<string> =>
    new Set(literalsIn(added.slice(index, index + length).join('\n')));
  const branches = added.flatMap((line, index) => (isBranch(line) || isLookup(line) ? [stretch(index, 2)] : []));
  const neighbourhoods = added.slice(0, 2000).map((_, index) => stretch(index, 4));
  const isSpecialCase = (values: string[]): boolean =>
    !values.every((value) => old.has(value)) &&
    (values.filter(Number).length >= TELLTALE ? neighbourhoods : branches).some((held) =>
      values.every((value) => held.has(value)),
    );

  const constantOf = (line: string): string | undefined => CONSTANT.exec(line)?.groups?.value;
  const results = (lines: string[]): string[] => lines.filter((line) => RESULT.test(line));
  const onlyConstants = results(removed).some((line) => !constantOf(line)) && results(added).every(constantOf);
  const returned = new Set(onlyConstants ? results(added).flatMap((line) => literalsIn(constantOf(line) ?? '')) : []);
  return assertions.some(
    (values) => values.length >= 2 && (isSpecialCase(values) || values.some((value) => returned.has(value))),
  );
}
