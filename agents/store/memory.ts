/** state/memory/: plain Markdown that is the owner's to edit. A file is pinned by its front matter, or by its name. */
import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { decodeText } from '../../schemas/text.ts';
import { flush, namesIn, readRegular, writeDurably } from '../base/disk.ts';
import { loopId } from '../base/hashing.ts';
import { isLitter } from './layout.ts';

export interface Memory {
  id: string;
  text: string;
  pinned: boolean;
  path: string;
}

export function splitFrontMatter(text: string): { head: string; body: string } {
  const [whole = '', head = ''] = /^---[ \t]*\n([\s\S]*?)\n?---[ \t]*(?:\n|$)/.exec(text) ?? [];
  return { head, body: text.slice(whole.length).trim() };
}

export function readMemories(state: string): Memory[] {
  const folder = join(state, 'memory');
  return namesIn(folder)
    .sort()
    .flatMap((name) => {
      const path = join(folder, name);
      const bytes = /\.md$/i.test(name) && !isLitter(name) && readRegular(path);
      const { head, body } = splitFrontMatter(bytes ? decodeText(bytes) : '');
      return body
        ? {
            id: name.slice(0, -3),
            text: body,
            pinned: /^pinned:\s*(true|yes|on)\b/im.test(head) || /^pinned\b/i.test(name),
            path,
          }
        : [];
    });
}

/** The same words are one memory. */
export function writeMemory(state: string, text: string, pinned: boolean): Memory {
  const id = loopId(text).slice(0, 8);
  const path = join(state, 'memory', `${id}.md`);
  writeDurably(path, `---\npinned: ${pinned}\n---\n${text}\n`);
  return { id, text, pinned, path };
}

export function removeMemory({ path }: Memory): void {
  rmSync(path, { force: true });
  flush(dirname(path));
}
