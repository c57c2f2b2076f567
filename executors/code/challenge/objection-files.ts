/** The test files that go with a challenger's objections. */
import { posix } from 'node:path';
import type { Objection } from '../../../schemas/index.ts';
import { readable } from '../../shared/bytes.ts';
import type { Checkout } from '../../shared/checkout.ts';
import { modeFor } from '../commits.ts';
import type { CodeTools } from '../types.ts';

const LARGEST_FILE = 2 ** 20;
const MOST_FILES = 30;

type FileTools = Pick<CodeTools, 'artifacts'>;

/** By its name alone, as Python's modules and Java's classes are, or with its extension. */
function namesFile({ command = '' }: Objection, path: string): boolean {
  const { base, name } = posix.parse(path);
  return command.includes(base) || (/test/i.test(name) && command.split(/[^\w-]+/).includes(name));
}

/** What a challenger has left in its checkout, apart from what was there before it ran. */
export interface Edits {
  added: string[];
  changed: string[];
}

/**
 * Gives each objection the tests that the challenger wrote, except those that only other objections name. A new file of
 * any kind counts if the command names it. No other edit does, so an objection cannot bring its own fault with it.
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
  const files: NonNullable<Objection['files']> = [];
  for (const path of wanted.slice(0, MOST_FILES)) {
    const content = readable(path) === path ? checkout.read(path, LARGEST_FILE) : undefined;
    if (content) files.push({ path, content: await artifacts.save(posix.basename(path), content) });
  }
  return objections.map((objection) => {
    const own = files.filter(({ path }) => namesFile(objection, path) || !isNamed(path));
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
