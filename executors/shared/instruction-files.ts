/** The files in which a project tells coding agents how to work in it. */

import { basename } from 'node:path';
import type { Checkout } from './checkout/index.ts';

/** In any folder, these hold for all that is in it. */
export const INSTRUCTION_FILES = ['AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md'];
export const RULES_FOLDER = '.claude/rules';

/** The files that some agent loads by itself, wherever it comes across them. */
const LOADED_BY_AGENTS = /^(AGENTS(\.override)?|CLAUDE(\.local)?|GEMINI|CONTEXT)\.md$/;

/**
 * Puts the instruction files among `changedPaths` back as they are in `base`, so that an author cannot instruct its
 * challenger. Returns their paths.
 */
export async function restoreInstructions(checkout: Checkout, base: string, changedPaths: string[]): Promise<string[]> {
  const paths = changedPaths.filter((path) => LOADED_BY_AGENTS.test(basename(path)));
  for (const path of paths) {
    const entry = await checkout.git(['--literal-pathspecs', 'ls-tree', '--full-tree', base, '--', path]);
    const [, id] = /^100\d+ blob (\w+)/.exec(entry) ?? [];
    if (id) checkout.write(path, await checkout.gitBytes(['cat-file', 'blob', id]), 0o644);
    else checkout.remove(path);
  }
  return paths;
}
