/** The few changes that set-up makes to the owner's files. The rest of each file stays as it was. */
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../../schemas/text.ts';
import { ifPresent, writeDurably } from '../base/disk.ts';
import { type LoopError, usageError } from '../base/errors.ts';
import { readUserFile, UserDocument } from './document.ts';
import { assignmentsIn, parseEnv, quoteValue } from './env.ts';

/** A missing file counts as empty. The result is saved as UTF-8. */
function rewriteFile(path: string, change: (bytes: Buffer) => string, mode?: number): void {
  const file = ifPresent(() => realpathSync(path)) ?? path;
  const bytes = readUserFile(file);
  if (bytes === null) {
    throw usageError('bad_config', `${path} is not a regular file of at most 1 MB.`, 'Replace it with one.');
  }
  writeDurably(file, change(bytes ?? Buffer.alloc(0)), mode);
}

/** Replaces every assignment to `name` with `line`, or adds it at the end. */
function withAssignment(bytes: Buffer, file: string, name: string, line: string): string {
  let text = decodeText(bytes);
  if (text && !text.endsWith('\n')) text += '\n';
  const existing = assignmentsIn(bytes, file).filter((assignment) => assignment.name === name);
  if (!existing.length) return `${text}${line}\n`;
  let changed = '';
  let offset = 0;
  for (const { start, end } of existing) {
    changed += text.slice(offset, start) + line;
    offset = end;
  }
  return changed + text.slice(offset);
}

export function setEnv(home: string, name: string, value: string): void {
  const file = join(home, '.env');
  const refusal = (hint: string): LoopError => usageError('bad_config', `${name} cannot be stored in ${file}.`, hint);
  if (/[\0\p{Surrogate}]/u.test(value)) throw refusal('The value holds a character that is not text. Enter it again.');
  const change = (bytes: Buffer): string => {
    const text = withAssignment(bytes, file, name, `${name}=${quoteValue(value)}`);
    const readBack = parseEnv(Buffer.from(text), file)[name];
    if (readBack !== value) throw refusal('Close the open quote on an earlier line.');
    return text;
  };
  rewriteFile(file, change, 0o600);
}

export async function setConfig(
  home: string,
  name: 'agents' | 'policies' | 'loops',
  path: string[],
  value: unknown,
): Promise<void> {
  const { setInYaml } = await import('./yaml-edit.ts');
  const file = join(home, `config/${name}.yaml`);
  rewriteFile(file, (bytes) => {
    const document = new UserDocument(file, bytes, 'bad_config');
    // A file that is not valid YAML is refused with its line, and left as it is.
    document.parse();
    return setInYaml(document.text, path, value);
  });
}
