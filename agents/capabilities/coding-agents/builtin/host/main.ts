/**
 * The tool host: one process that does all the built-in agent's work on files and commands, inside one sandbox. So a
 * server that one command starts can be reached by the next, and a link that a background process swaps in during a
 * read or a write leads nowhere that a command could not go.
 */

import { createInterface } from 'node:readline';
import { messageOf } from '../../../../base/errors.ts';
import { cutMiddle } from '../../../../base/text.ts';
import { Commands } from './commands.ts';
import { FileTools } from './files.ts';
import { type HostRequest, type HostSettings, LONGEST_TEXT, REPLY_MARK, type ToolResult } from './protocol.ts';

const settings: HostSettings = JSON.parse(process.argv[2] ?? '');
// The project's NODE_OPTIONS are for its own commands, so the host is started with them under another name.
const { LOOP_NODE_OPTIONS, NODE_OPTIONS: _cleared, ...env } = process.env;
const commands = new Commands(settings.cwd, LOOP_NODE_OPTIONS ? { ...env, NODE_OPTIONS: LOOP_NODE_OPTIONS } : env);
const files = new FileTools(settings);

function useFileTool(request: Exclude<HostRequest, { tool: 'run' }>): Promise<string> {
  switch (request.tool) {
    case 'read':
      return files.read(request.path, request.start);
    case 'glob':
      return files.glob(request.pattern);
    case 'write':
      return files.write(request.path, request.content);
    case 'edit':
      return files.edit(request.path, request.old, request.new);
  }
}

async function answer(request: HostRequest): Promise<ToolResult> {
  try {
    if (request.tool === 'run') return await commands.run(request.command, request.timeoutMs);
    return { text: await useFileTool(request), failed: false };
  } catch (error) {
    return { text: `Error: ${messageOf(error)}`, failed: true };
  }
}

function reply({ text, failed }: ToolResult): void {
  // A cut may have left half of a character, which a provider would refuse. Encoding replaces it.
  const wellFormed = Buffer.from(cutMiddle(text, LONGEST_TEXT)).toString();
  process.stdout.write(`\n${REPLY_MARK}${JSON.stringify({ text: wellFormed, failed })}\n`);
}

async function serve(): Promise<void> {
  // An agent often stops its own server with `pkill node`.
  process.title = 'loop-tools';
  reply({ text: 'Ready.', failed: false });
  for await (const line of createInterface({ input: process.stdin })) reply(await answer(JSON.parse(line)));
  commands.killAll();
  process.exit(0);
}

void serve();
