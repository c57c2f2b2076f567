/** The built-in agent's own tools. Each returns text for the model, or throws an error that the model is shown. */
import { existsSync, lstatSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import type { Files } from '../../../../executors/capabilities/files.ts';
import type { Sandbox } from '../../../../executors/capabilities/sandbox.ts';
import { globMatcher } from '../../../../executors/shared/globs.ts';
import { isInside } from '../../../../executors/shared/paths.ts';
import type { Data } from '../../../../schemas/index.ts';
import { decodeText } from '../../../../schemas/text.ts';
import { privatePaths } from '../../../base/paths.ts';
import { MINUTE } from '../../../base/time.ts';
import { schemaOf } from '../../../base/validation.ts';
import { createFiles } from '../../files.ts';
import { type Assignment, REPORT_SCHEMAS } from '../report.ts';
import { replaceOnce } from './edit.ts';

export interface AgentTool {
  description: string;
  schema: Data;
  run(input: Data): Promise<string>;
}

const LARGEST_FILE = 4 * 2 ** 20;
const LINES_READ = 600;
const SHELL_TIMEOUT_MS = 10 * MINUTE;
const GREP = ['grep', '-rnIsE', '--exclude-dir=.git', '--exclude-dir=node_modules'];

/** Each of `required` is a string parameter. `optional` holds the schemas of any others. */
function defineTool<Key extends string>(
  description: string,
  required: Key[],
  run: (input: Record<Key, string> & Data) => Promise<string>,
  optional: Data = {},
): AgentTool {
  const strings = Object.fromEntries(required.map((key) => [key, { type: 'string' }]));
  const schema = { type: 'object', properties: { ...strings, ...optional }, required };
  // The caller checks each input against the schema before it calls `run`.
  return { description, schema, run: run as AgentTool['run'] };
}

async function readTextFile(files: Files, cwd: string, path: string): Promise<Buffer> {
  const bytes = await files.read(resolve(cwd, path), { limit: LARGEST_FILE, textOnly: true });
  if (!bytes) throw new Error(`${path} is binary or too large.`);
  return bytes;
}

/** Writing happens outside the sandbox, so no link in the path may lead out of `folder`. */
function mayWrite(file: string, folder: string): boolean {
  let nearestExisting = file;
  while (!lstatSync(nearestExisting, { throwIfNoEntry: false })) nearestExisting = dirname(nearestExisting);
  if (nearestExisting === file && !lstatSync(file).isFile()) return false;
  const isBrokenLink = !existsSync(nearestExisting);
  return !isBrokenLink && isInside(realpathSync(nearestExisting), folder);
}

async function runCommand(task: Assignment, sandbox: Sandbox, command: string[]): Promise<string> {
  const { exitCode, output, timedOut } = await sandbox.run({
    command,
    cwd: task.cwd,
    write: task.write ? [task.write] : [],
    outbox: dirname(task.reportFile),
    env: { LOOP_REPORT: task.reportFile },
    read: task.read,
    workspace: task.workspace,
    home: task.home,
    timeoutMs: SHELL_TIMEOUT_MS,
  });
  const ending = timedOut ? 'Timed out' : `Exit code ${exitCode}`;
  return `${ending}\n${output}`;
}

function basicTools(task: Assignment, sandbox: Sandbox, files: Files): Record<string, AgentTool> {
  const { cwd } = task;

  async function readLines(path: string, start: number): Promise<string> {
    const bytes = await readTextFile(files, cwd, path);
    const lines = decodeText(bytes).split('\n');
    const shown = lines.slice(start - 1, start - 1 + LINES_READ);
    return shown.map((line, index) => `${start + index}\t${line}`).join('\n');
  }

  async function listMatches(pattern: string): Promise<string> {
    const listing = await files.list(cwd);
    const paths = listing.files.map((file) => relative(cwd, file));
    return paths.filter(globMatcher([pattern])).join('\n') || 'No file matches.';
  }

  return {
    read: defineTool(
      `Reads up to ${LINES_READ} numbered lines of a file, from the line \`start\`.`,
      ['path'],
      ({ path, start = 1 }) => readLines(path, Number(start)),
      { start: { type: 'integer', minimum: 1 } },
    ),
    grep: defineTool('Finds the lines that match an extended regular expression.', ['pattern'], ({ pattern }) =>
      runCommand(task, sandbox, [...GREP, '-e', pattern, '.']),
    ),
    glob: defineTool('Lists the files that match a glob, such as src/**/*.ts.', ['pattern'], ({ pattern }) =>
      listMatches(pattern),
    ),
    shell: defineTool('Runs a shell command in the sandbox.', ['command'], ({ command }) =>
      runCommand(task, sandbox, ['sh', '-c', command]),
    ),
  };
}

function writingTools(cwd: string, writableFolder: string, files: Files): Record<string, AgentTool> {
  async function writeFile(path: string, content: string | Buffer): Promise<string> {
    const file = resolve(cwd, path);
    if (!mayWrite(file, writableFolder)) throw new Error(`${path} is not a file of the checkout.`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    return `Wrote ${path}.`;
  }

  async function editFile(path: string, old: string, replacement: string): Promise<string> {
    const bytes = await readTextFile(files, cwd, path);
    return writeFile(path, replaceOnce(path, bytes, old, replacement));
  }

  return {
    write: defineTool('Writes a whole file.', ['path', 'content'], ({ path, content }) => writeFile(path, content)),
    edit: defineTool('Replaces the one place where `old` is in a file with `new`.', ['path', 'old', 'new'], (input) =>
      editFile(input.path, input.old, input.new),
    ),
  };
}

function reportTool(role: keyof typeof REPORT_SCHEMAS, file: string): AgentTool {
  const { type, properties, required } = schemaOf(REPORT_SCHEMAS[role]);
  return {
    description: 'Writes your report, in place of any earlier one.',
    schema: { type, properties, required },
    async run(report) {
      // This runs outside the sandbox, so it must not follow a link that a command has put there.
      rmSync(file, { force: true });
      writeFileSync(file, JSON.stringify(report), { flag: 'wx' });
      return 'The report is written.';
    },
  };
}

/** `write` and `edit` are offered only if the task has a folder that it may change. */
export function ownTools(task: Assignment, sandbox: Sandbox, loopHome: string): Record<string, AgentTool> {
  const files = createFiles([task.write ?? task.cwd], privatePaths(loopHome));
  const tools = basicTools(task, sandbox, files);
  if (task.role) tools.report = reportTool(task.role, task.reportFile);
  if (!task.write) return tools;
  return { ...tools, ...writingTools(task.cwd, task.write, files) };
}
