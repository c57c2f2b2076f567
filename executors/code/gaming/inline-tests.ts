/** Rust keeps a file's tests in the file itself. This tells them from its code, so that either can be swapped alone. */
import type { ChangedFile, Revisions } from './change.ts';

/** As rustfmt lays it out: the module starts and ends in the first column. */
const TEST_MODULE = /^#\[cfg\(test\)\]\s*(?:#\[.*\s*)*(?:pub )?mod \w+ \{\r?\n[\s\S]*?^\}/gm;

export interface InlineTests {
  path: string;
  /** The base's code with the change's tests. Absent if the change adds or deletes the file. */
  withNewTests?: string;
  /** The change's code with the base's tests. Absent in the same cases. */
  withOldTests?: string;
  isNew: boolean;
}

export const withoutTestModules = (text: string): string => text.replace(TEST_MODULE, '');

const testModulesOf = (text: string): string => text.match(TEST_MODULE)?.join('\n') ?? '';

/** The number of the line on which the tests start, or Infinity if there are none. */
export function firstTestLine(path: string, text: string): number {
  const offset = path.endsWith('.rs') ? text.search(TEST_MODULE) : -1;
  return offset < 0 ? Infinity : text.slice(0, offset).split('\n').length;
}

export async function findInlineTests(
  files: ChangedFile[],
  { commits, base, head }: Revisions,
): Promise<InlineTests[]> {
  const found: InlineTests[] = [];
  for (const { path, status } of files.filter((file) => file.path.endsWith('.rs'))) {
    const before = await commits.read(base, path);
    const after = await commits.read(head, path);
    if (testModulesOf(before) === testModulesOf(after)) continue;
    const isNew = !testModulesOf(before);
    const withNewTests = `${withoutTestModules(before)}\n${testModulesOf(after)}\n`;
    const withOldTests = `${withoutTestModules(after)}\n${testModulesOf(before)}\n`;
    found.push(status === 'M' ? { path, isNew, withNewTests, withOldTests } : { path, isNew });
  }
  return found;
}
