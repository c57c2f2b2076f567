/** The built-in agent's own tools, as the model sees them. The tool host does their work. */

import { rmSync, writeFileSync } from 'node:fs';
import type { Data } from '../../../../schemas/index.ts';
import { schemaToShow } from '../../../base/shown-schema.ts';
import { MINUTE, SECOND } from '../../../base/time.ts';
import { type Assignment, REPORT_SCHEMAS } from '../report.ts';
import type { ToolResult } from './host/protocol.ts';
import type { ToolHost } from './tool-host.ts';

export interface AgentTool {
  description: string;
  schema: Data;
  /** What it throws is shown to the model, unless that is a `Setback`. */
  run(input: Data): Promise<ToolResult>;
  /** The input in words, for the transcript. By default it is shown as JSON. */
  describe?(input: Data): string;
}

export type AgentTools = Record<string, AgentTool>;

const SHELL_TIMEOUT_MS = 10 * MINUTE;
const GREP = ['grep', '-rnIsE', '--exclude-dir=.git', '--exclude-dir=node_modules'];

const SHELL_DESCRIPTION =
  'Runs a shell command in the sandbox. Each call starts in the same folder, with the same variables. ' +
  'A process started in the background with & keeps running, and later calls can reach it. ' +
  'A command is ended after `timeout_seconds` (by default 600), or half of the time that you have left.';

interface ToolSpec<Key extends string> {
  description: string;
  /** Each is a string. */
  required: Key[];
  /** The schemas of any other parameters. */
  optional?: Data;
  run(input: Record<Key, string> & Data): Promise<ToolResult>;
  describe(input: Record<Key, string> & Data): string;
}

function defineTool<Key extends string>({ description, required, optional, run, describe }: ToolSpec<Key>): AgentTool {
  const strings = Object.fromEntries(required.map((key) => [key, { type: 'string' }]));
  const schema = { type: 'object', properties: { ...strings, ...optional }, required };
  // The caller checks each input against the schema first.
  return { description, schema, run, describe } as AgentTool;
}

function basicTools(host: ToolHost, timeLeftMs: () => number): AgentTools {
  function runCommand(command: string[], wantedMs = SHELL_TIMEOUT_MS): Promise<ToolResult> {
    // A command that hangs must leave the agent time to do something about it.
    const timeoutMs = Math.max(SECOND, Math.min(wantedMs, timeLeftMs() / 2));
    return host.send({ tool: 'run', command, timeoutMs });
  }

  return {
    read: defineTool({
      description: 'Reads numbered lines of a file, from the line `start`. It says where to go on if there are more.',
      required: ['path'],
      optional: { start: { type: 'integer', minimum: 1 } },
      run: ({ path, start = 1 }) => host.send({ tool: 'read', path, start: Number(start) }),
      describe: ({ path, start }) => (start ? `${path} from line ${start}` : path),
    }),
    grep: defineTool({
      description: 'Finds the lines that match an extended regular expression.',
      required: ['pattern'],
      run: ({ pattern }) => runCommand([...GREP, '-e', pattern, '.']),
      describe: ({ pattern }) => pattern,
    }),
    glob: defineTool({
      description: 'Lists the files that match a glob, such as src/**/*.ts.',
      required: ['pattern'],
      run: ({ pattern }) => host.send({ tool: 'glob', pattern }),
      describe: ({ pattern }) => pattern,
    }),
    shell: defineTool({
      description: SHELL_DESCRIPTION,
      required: ['command'],
      optional: { timeout_seconds: { type: 'integer', minimum: 1 } },
      run: ({ command, timeout_seconds }) =>
        runCommand(['sh', '-c', command], timeout_seconds ? Number(timeout_seconds) * SECOND : undefined),
      describe: ({ command }) => command,
    }),
  };
}

const prefixLines = (prefix: string, text: string): string => text.replace(/\n$/, '').replace(/^/gm, prefix);

function writingTools(host: ToolHost): AgentTools {
  return {
    write: defineTool({
      description: 'Writes a whole file.',
      required: ['path', 'content'],
      run: ({ path, content }) => host.send({ tool: 'write', path, content }),
      describe: ({ path, content }) => `${path}\n${prefixLines('+', content)}`,
    }),
    edit: defineTool({
      description: 'Replaces the one place where `old` is in a file with `new`. The file keeps its own line ends.',
      required: ['path', 'old', 'new'],
      run: (input) => host.send({ tool: 'edit', path: input.path, old: input.old, new: input.new }),
      describe: (input) => `${input.path}\n${prefixLines('-', input.old)}\n${prefixLines('+', input.new)}`,
    }),
  };
}

function reportTool(role: keyof typeof REPORT_SCHEMAS, file: string): AgentTool {
  const { type, properties, required } = schemaToShow(REPORT_SCHEMAS[role]);
  return {
    description: 'Writes your report, in place of any earlier one.',
    schema: { type, properties, required },
    async run(report) {
      // This runs outside the sandbox, so it must not follow a link that a command has put there.
      rmSync(file, { force: true });
      writeFileSync(file, JSON.stringify(report), { flag: 'wx' });
      return { text: 'The report is written.', failed: false };
    },
  };
}

/** `write` and `edit` are offered only if the task has a folder that it may change. */
export function ownTools(task: Assignment, host: ToolHost, timeLeftMs: () => number): AgentTools {
  const tools = basicTools(host, timeLeftMs);
  if (task.role) tools.report = reportTool(task.role, task.reportFile);
  return task.write ? { ...tools, ...writingTools(host) } : tools;
}
