/** The built-in agent's own tools. Each returns text for the model, and reports its failure the same way. */
import { existsSync, lstatSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import type { AgentTask } from '../../../../executors/capabilities/coding-agents.ts';
import type { Sandbox } from '../../../../executors/capabilities/sandbox.ts';
import { globMatcher } from '../../../../executors/shared/globs.ts';
import { isInside } from '../../../../executors/shared/paths.ts';
import type { Data } from '../../../../schemas/index.ts';
import { decodeText, encodeText, encodingOf } from '../../../../schemas/text.ts';
import { privatePaths } from '../../../base/paths.ts';
import { MINUTE } from '../../../base/time.ts';
import { createFiles } from '../../files.ts';

export interface AgentTool {
  description: string;
  schema: Data;
  run(input: Data): Promise<string>;
}

const LARGEST_FILE = 4 * 2 ** 20;
const LINES_READ = 600;
const SHELL_TIMEOUT_MS = 10 * MINUTE;

function tool<Key extends string>(
  description: string,
  keys: Key[],
  run: (input: Record<Key, string> & Data) => Promise<string>,
  optional: Data = {},
): AgentTool {
  const properties = { ...Object.fromEntries(keys.map((key) => [key, { type: 'string' }])), ...optional };
  return { description, schema: { type: 'object', properties, required: keys }, run: run as AgentTool['run'] };
}

/** Where `part` starts in `bytes`, without overlaps. In UTF-16, a match at an odd offset straddles two characters. */
function offsetsOf(part: Buffer, bytes: Buffer, encoding: string): number[] {
  const unitBytes = encoding.startsWith('utf-16') ? 2 : 1;
  const offsets: number[] = [];
  let offset = bytes.indexOf(part);
  while (offset >= 0) {
    const isAligned = offset % unitBytes === 0;
    if (isAligned) offsets.push(offset);
    offset = bytes.indexOf(part, offset + (isAligned ? part.length : 1));
  }
  return offsets;
}

/** Replaces the one place where `old` is, in the file's own encoding and line ends. Every other byte stays. */
function replaceOnce(path: string, bytes: Buffer, old: string, replacement: string): Buffer {
  if (!old) throw new Error('`old` is empty. Give the text to replace.');
  const encoding = encodingOf(bytes);
  const find = (text: string): number[] => {
    const part = encodeText(text, encoding);
    return part ? offsetsOf(part, bytes, encoding) : [];
  };
  // The read tool shows every line end as \n, so that is what the model sends.
  const crlfCount = find('\r\n').length;
  const usesCrlf = crlfCount > 0 && (crlfCount === find('\n').length || !find(old).length);
  const encode = (text: string): Buffer => {
    const encoded = encodeText(usesCrlf ? text.replace(/\r?\n/g, '\r\n') : text, encoding);
    if (!encoded) throw new Error(`${path} is in ${encoding}, which lacks a character of that text.`);
    return encoded;
  };
  const part = encode(old);
  const offsets = offsetsOf(part, bytes, encoding);
  const [offset] = offsets;
  if (offset === undefined || offsets.length > 1) {
    throw new Error(`That text is in ${path} ${offsets.length} times, and must be there once.`);
  }
  return Buffer.concat([bytes.subarray(0, offset), encode(replacement), bytes.subarray(offset + part.length)]);
}

export function ownTools(task: AgentTask, sandbox: Sandbox, loopHome: string): Record<string, AgentTool> {
  const { cwd, write: writable, workspace, home } = task;
  const files = createFiles([writable ?? cwd], privatePaths(loopHome));
  const read = async (path: string): Promise<Buffer> => {
    const bytes = await files.read(resolve(cwd, path), { limit: LARGEST_FILE, textOnly: true });
    if (!bytes) throw new Error(`${path} is binary or too large.`);
    return bytes;
  };
  const write = async (path: string, content: string | Buffer): Promise<string> => {
    const file = resolve(cwd, path);
    let existing = file;
    while (!lstatSync(existing, { throwIfNoEntry: false })) existing = dirname(existing);
    const isSpecial = existing === file && !lstatSync(file).isFile();
    if (isSpecial || !existsSync(existing) || !isInside(realpathSync(existing), writable ?? ''))
      throw new Error(`${path} is not a file of the checkout.`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    return `Wrote ${path}.`;
  };
  const run = async (command: string[]): Promise<string> => {
    const { exitCode, output, timedOut } = await sandbox.run({
      command,
      cwd,
      write: writable ? [writable] : [],
      read: task.read,
      workspace,
      home,
      timeoutMs: SHELL_TIMEOUT_MS,
    });
    return `${timedOut ? 'Timed out' : `Exit code ${exitCode}`}\n${output}`;
  };

  const reading = {
    read: tool(
      `Reads up to ${LINES_READ} numbered lines of a file, from the line \`start\`.`,
      ['path'],
      async ({ path, start = 1 }) => {
        const lines = decodeText(await read(path))
          .split('\n')
          .map((line, index) => `${index + 1}\t${line}`);
        return lines.slice(Number(start) - 1, Number(start) - 1 + LINES_READ).join('\n');
      },
      { start: { type: 'integer', minimum: 1 } },
    ),
    grep: tool('Finds the lines that match an extended regular expression.', ['pattern'], ({ pattern }) =>
      run(['grep', '-rnIsE', '--exclude-dir=.git', '--exclude-dir=node_modules', '-e', pattern, '.']),
    ),
    glob: tool('Lists the files that match a glob, such as src/**/*.ts.', ['pattern'], async ({ pattern }) => {
      const paths = (await files.list(cwd)).files.map((file) => relative(cwd, file));
      return paths.filter(globMatcher([pattern])).join('\n') || 'No file matches.';
    }),
    shell: tool('Runs a shell command in the sandbox.', ['command'], ({ command }) => run(['sh', '-c', command])),
  };
  if (!writable) return reading;
  return {
    ...reading,
    write: tool('Writes a whole file.', ['path', 'content'], ({ path, content }) => write(path, content)),
    edit: tool('Replaces the one place where `old` is in a file with `new`.', ['path', 'old', 'new'], async (input) => {
      const bytes = await read(input.path);
      return write(input.path, replaceOnce(input.path, bytes, input.old, input.new));
    }),
  };
}
