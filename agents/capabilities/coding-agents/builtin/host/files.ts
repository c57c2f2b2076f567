/** The tools for files. Each returns text for the model, or throws an error that the model is shown. */

import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  ftruncateSync,
  lstatSync,
  mkdirSync,
  openSync,
  realpathSync,
  writeFileSync,
} from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import type { Files } from '../../../../../executors/capabilities/files.ts';
import { globMatcher } from '../../../../../executors/shared/globs.ts';
import { isInside } from '../../../../../executors/shared/paths.ts';
import { decodeText } from '../../../../../schemas/text.ts';
import { createFiles } from '../../../files.ts';
import { replaceAll, replaceOnce } from './edit.ts';
import type { HostSettings } from './protocol.ts';

const LARGEST_FILE = 4 * 2 ** 20;
const LONGEST_LINE = 2000;

/** Whether the path, with its links followed, is a file in `folder` or could be made one. */
function mayWrite(file: string, folder: string): boolean {
  let nearestExisting = file;
  while (!lstatSync(nearestExisting, { throwIfNoEntry: false })) nearestExisting = dirname(nearestExisting);
  const isBrokenLink = !existsSync(nearestExisting);
  if (isBrokenLink) return false;
  const target = realpathSync(nearestExisting);
  if (nearestExisting === file && !lstatSync(target).isFile()) return false;
  return isInside(target, realpathSync(folder));
}

/** In place, so that the file keeps its mode and its links. A pipe that has taken its place does not block. */
function overwrite(file: string, bytes: Buffer): void {
  const descriptor = openSync(file, constants.O_WRONLY | constants.O_CREAT | constants.O_NONBLOCK);
  try {
    if (!fstatSync(descriptor).isFile()) throw new Error(`${file} is not a regular file.`);
    writeFileSync(descriptor, bytes);
    ftruncateSync(descriptor, bytes.length);
  } finally {
    closeSync(descriptor);
  }
}

function numberLine(line: string, number: number): string {
  if (line.length <= LONGEST_LINE) return `${number}\t${line}`;
  const rest = `[… ${line.length - LONGEST_LINE} more characters in this line: use the shell …]`;
  return `${number}\t${line.slice(0, LONGEST_LINE)}${rest}`;
}

export class FileTools {
  private readonly files: Files;

  constructor(private readonly settings: HostSettings) {
    this.files = createFiles([settings.write ?? settings.cwd], settings.forbidden);
  }

  /** As many whole lines as fit, and then where to go on. */
  async read(path: string, start: number): Promise<string> {
    const lines = decodeText(await this.requireText(path)).split('\n');
    if (lines.at(-1) === '') lines.pop();
    if (start > lines.length) return `${path} has ${lines.length} lines.`;
    const shown: string[] = [];
    let length = 0;
    for (const line of lines.slice(start - 1)) {
      const number = start + shown.length;
      const numbered = numberLine(line, number);
      length += numbered.length + 1;
      if (shown.length && length > this.settings.longestRead) {
        shown.push(`[It has ${lines.length} lines. Read from \`start\` ${number} for more.]`);
        break;
      }
      shown.push(numbered);
    }
    return shown.join('\n');
  }

  async glob(pattern: string): Promise<string> {
    const { files, cut } = await this.files.list(this.settings.cwd);
    const folder = realpathSync(this.settings.cwd);
    const matches = files.map((file) => relative(folder, file)).filter(globMatcher([pattern]));
    const listing = matches.join('\n') || 'No file matches.';
    return cut ? `${listing}\n[${cut}]` : listing;
  }

  async write(path: string, content: string): Promise<string> {
    const file = this.requireWritable(path);
    // A file that may not be read, or is not text, is replaced with no regard to what it held.
    const existing = await this.readText(path).catch(() => null);
    mkdirSync(dirname(file), { recursive: true });
    overwrite(file, existing ? replaceAll(path, existing, content) : Buffer.from(content));
    return `Wrote ${path}.`;
  }

  async edit(path: string, old: string, replacement: string): Promise<string> {
    const file = this.requireWritable(path);
    overwrite(file, replaceOnce(path, await this.requireText(path), old, replacement));
    return `Wrote ${path}.`;
  }

  private readText(path: string): Promise<Buffer | null> {
    return this.files.read(resolve(this.settings.cwd, path), { limit: LARGEST_FILE, textOnly: true });
  }

  private async requireText(path: string): Promise<Buffer> {
    const bytes = await this.readText(path);
    if (!bytes) throw new Error(`${path} is not a text file of at most 4 MB.`);
    return bytes;
  }

  private requireWritable(path: string): string {
    const { cwd, write } = this.settings;
    const file = resolve(cwd, path);
    if (!write || !mayWrite(file, write)) throw new Error(`${path} is not a file of the checkout.`);
    return file;
  }
}
