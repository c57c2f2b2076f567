/** state/memory/: plain Markdown that is the owner's to edit. A file is pinned by its front matter, or by its name. */
import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { flush, namesIn, readRegular, writeDurably } from '../base/disk.ts';
import { loopId } from '../base/hashing.ts';
import { readFrontMatter } from '../config/front-matter.ts';
import { isLitter } from './layout.ts';

export interface Memory {
  id: string;
  text: string;
  pinned: boolean;
  path: string;
}

/** Not read as YAML, so that a mistake elsewhere in the front matter does not unpin a rule. */
const PINNED_LINE = /^pinned:\s*(true|yes|on)\b/im;
const PINNED_NAME = /^pinned\b/i;

/** Undefined for a file that is not Markdown, cannot be read, or has no text. */
function readMemory(folder: string, name: string): Memory | undefined {
  if (!/\.md$/i.test(name) || isLitter(name)) return undefined;
  const path = join(folder, name);
  const bytes = readRegular(path);
  if (!bytes) return undefined;
  const { head, body } = readFrontMatter(bytes);
  if (!body) return undefined;
  const pinned = PINNED_LINE.test(head) || PINNED_NAME.test(name);
  return { id: name.slice(0, -'.md'.length), text: body, pinned, path };
}

export function readMemories(state: string): Memory[] {
  const folder = join(state, 'memory');
  return namesIn(folder)
    .sort()
    .map((name) => readMemory(folder, name))
    .filter((memory) => memory !== undefined);
}

/** A hash of its text, so that saving the same text again makes no second file. */
export const idOfMemory = (text: string): string => loopId(text).slice(0, 8);

export function writeMemory(state: string, text: string, pinned: boolean): Memory {
  const id = idOfMemory(text);
  const path = join(state, 'memory', `${id}.md`);
  writeDurably(path, `---\npinned: ${pinned}\n---\n${text}\n`);
  return { id, text, pinned, path };
}

export function removeMemory({ path }: Memory): void {
  rmSync(path, { force: true });
  flush(dirname(path));
}
