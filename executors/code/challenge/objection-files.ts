/** The test files that go with a challenger's objections. */
import { posix } from 'node:path';
import type { Objection } from '../../../schemas/index.ts';
import { readable } from '../../shared/bytes.ts';
import type { Checkout } from '../../shared/checkout/index.ts';
import { modeFor } from '../commits.ts';
import type { CodeTools } from '../types.ts';

const LARGEST_FILE = 2 ** 20;
const MOST_FILES = 30;
const LOADED_BY_RUNNER = /(^|\/)(conftest|__init__)\.py$|\.snap$/;

type FileTools = Pick<CodeTools, 'artifacts'>;

/** By its name alone, as Python's modules and Java's classes are, or with its extension. */
export function namesFile({ command = '' }: Objection, path: string): boolean {
  const { base, name } = posix.parse(path);
  return command.includes(base) || (/test/i.test(name) && command.split(/[^\w-]+/).includes(name));
}

/** The files that its command names, and any others that those use. For a command that names none, all the `others`. */
function chooseFiles(objection: Objection, contents: Map<string, Buffer>, others: string[]): string[] {
  const chosen = new Set([...contents.keys()].filter((path) => namesFile(objection, path)));
  if (!chosen.size) return others;
  // Iterating a set also visits what is added to it meanwhile.
  for (const user of chosen) {
    const isUsed = (path: string): boolean =>
      LOADED_BY_RUNNER.test(path) || Boolean(contents.get(user)?.includes(posix.parse(path).name));
    for (const path of others.filter(isUsed)) chosen.add(path);
  }
  return [...chosen];
}

/** What a challenger has left in its checkout, apart from what was there before it ran. */
export interface Edits {
  added: string[];
  changed: string[];
}

/**
 * Gives each objection those of the challenger's tests that it needs. A new file of any kind counts as a test if a
 * command names it. No other edit does, so an objection cannot bring its own fault with it.
 */
export async function attachFiles(
  objections: Objection[],
  { added, changed }: Edits,
  isTest: (path: string) => boolean,
  checkout: Checkout,
  { artifacts }: FileTools,
): Promise<Objection[]> {
  const isNamed = (path: string): boolean => objections.some((objection) => namesFile(objection, path));
  const wanted = [...added.filter((path) => isTest(path) || isNamed(path)), ...changed.filter(isTest)];
  const contents = new Map<string, Buffer>();
  const files: NonNullable<Objection['files']> = [];
  for (const path of wanted.slice(0, MOST_FILES)) {
    const content = readable(path) === path ? checkout.read(path, LARGEST_FILE) : undefined;
    if (!content) continue;
    contents.set(path, content);
    files.push({ path, content: await artifacts.save(posix.basename(path), content) });
  }
  const unnamed = [...contents.keys()].filter((path) => !isNamed(path));
  return objections.map((objection) => {
    const chosen = chooseFiles(objection, contents, unnamed);
    const own = files.filter(({ path }) => chosen.includes(path));
    return { claim: objection.claim, command: objection.command, files: own.length ? own : undefined };
  });
}

export async function readFiles(objections: Objection[], { artifacts }: FileTools): Promise<Map<string, Buffer>> {
  const contents = new Map<string, Buffer>();
  for (const { path, content } of objections.flatMap(({ files = [] }) => files))
    contents.set(path, await artifacts.read(content));
  return contents;
}

export async function writeFiles(objections: Objection[], checkout: Checkout, tools: FileTools): Promise<void> {
  for (const [path, content] of await readFiles(objections, tools)) checkout.write(path, content, modeFor(content));
}
