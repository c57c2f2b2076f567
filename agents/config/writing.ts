/** The few changes that set-up makes to the owner's files. The rest of each file stays as it was. */
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../../schemas/text.ts';
import { ifPresent, writeThrough } from '../store/disk.ts';
import { readUserFile } from './document.ts';

function rewrite(path: string, change: (text: string) => string, mode?: number): void {
  const file = ifPresent(() => realpathSync(path)) ?? path;
  writeThrough(
    file,
    change(decodeText(readUserFile(file) ?? Buffer.alloc(0)).replace(/(?<=[^\n])$/, '\n')),
    undefined,
    mode,
  );
}

export function setEnv(home: string, name: string, value: string): void {
  const line = `${name}=${/^[\w:,./@+=-]*$/.test(value) ? value : JSON.stringify(value)}`;
  const existing = new RegExp(`^[ \\t]*(?:export[ \\t]+)?${name}[ \\t]*=.*$`, 'gm');
  rewrite(
    join(home, '.env'),
    (text) => (text.search(existing) < 0 ? `${text}${line}\n` : text.replace(existing, () => line)),
    0o600,
  );
}

export async function setConfig(
  home: string,
  file: 'agents' | 'policies' | 'loops',
  path: string[],
  value: unknown,
): Promise<void> {
  // Unlike js-yaml, this keeps the owner's comments.
  const { parseDocument } = await import('yaml');
  rewrite(join(home, `config/${file}.yaml`), (text) => {
    const document = parseDocument(text);
    if (!document.toJS()) document.contents = document.createNode({}) as typeof document.contents;
    if (path.length > 1 && !document.get(path[0])) document.set(path[0], document.createNode({}));
    document.setIn(path, document.createNode(value, { flow: true }));
    return document.toString({ lineWidth: 120 });
  });
}
