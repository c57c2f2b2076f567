/** Runs one agent's program in the sandbox. */
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { AgentTask } from '../../../executors/capabilities/coding-agents.ts';
import type { Sandbox } from '../../../executors/capabilities/sandbox.ts';
import { isInside } from '../../../executors/shared/paths.ts';
import type { AgentConfig } from '../../../schemas/index.ts';
import { writeThrough } from '../../base/disk.ts';
import { absolutePath } from '../../base/paths.ts';
import type { CallContext } from '../context.ts';
import type { Adapter, AgentEvent, Failure, Reading } from './adapter.ts';
import { lendLogin, passedEnv } from './login.ts';

const KEPT_EVENTS = 20_000;

export function commandOf(adapter: Adapter, config: AgentConfig, home: string): string[] {
  const [program = '', ...args] = config.command ?? [adapter.program];
  return [program.includes('/') ? absolutePath(program, home) : program, ...args];
}

/** A script that the command names must be readable, with its folder unless that is one of the hidden ones itself. */
function scriptsIn(command: string[], hidden: string[]): string[] {
  const files = command
    .flatMap((word) => (existsSync(word) ? word : word.split(/[\s'";]+/)))
    .filter((word) => word.startsWith('/') && existsSync(word));
  return files.flatMap((file) => {
    const folder = dirname(realpathSync(file));
    return [file, ...(hidden.some((area) => isInside(area, folder)) ? [] : [folder])].filter(
      (path) => !hidden.some((area) => isInside(area, path)),
    );
  });
}

function parseEvent(line: string): AgentEvent | undefined {
  try {
    return line.startsWith('{') ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}

export async function runProcess(
  { runtime, scratch, subject }: CallContext,
  sandbox: Sandbox,
  { adapter, config, maxUsd }: { adapter: Adapter; config: AgentConfig; maxUsd?: number },
  task: AgentTask,
): Promise<Reading & { log: string }> {
  const home = task.home ?? scratch.folder();
  const passed = passedEnv(config, runtime.env);
  const baseUrl = config.base_url ?? passed[adapter.urlVariable ?? ''];
  const briefFile = join(home, 'brief.md');
  const { args, env, files } = adapter.launch({ config, cwd: task.cwd, briefFile, env: passed, baseUrl, maxUsd });
  for (const [name, content] of Object.entries({ ...files, 'brief.md': task.brief }))
    writeThrough(join(home, name), content);
  const command = commandOf(adapter, config, runtime.home);
  const hidden = [homedir(), runtime.home, task.workspace?.path ?? runtime.home];

  const events: AgentEvent[] = [];
  let givenUp: Failure | undefined;
  const returnLogin = lendLogin(adapter, config, home);
  const finished = await sandbox
    .run({
      command: [...command, ...args.map((arg) => arg.replace(/^~\//, `${home}/`)), ...config.args],
      cwd: task.cwd,
      write: task.write ? [task.write] : [],
      read: [
        ...(task.read ?? []),
        ...scriptsIn(command, hidden),
        ...config.allow_read.map((path) => absolutePath(path, runtime.home)),
      ],
      hosts: [...config.allow_hosts, ...(baseUrl && URL.canParse(baseUrl) ? [new URL(baseUrl).host] : adapter.hosts)],
      env: { ...env, ...(baseUrl && adapter.urlVariable && { [adapter.urlVariable]: baseUrl }), ...passed },
      workspace: task.workspace,
      home,
      stdin: task.brief,
      onLine(line, stream) {
        if (stream === 'stderr') givenUp ??= adapter.givesUpOn?.(line);
        const event = stream === 'stdout' && adapter.program ? parseEvent(line) : undefined;
        if (event && events.push(event) > KEPT_EVENTS) events.splice(10, 1);
        if (line.trim())
          runtime.progress(
            subject.loop,
            event ? `${adapter.program}: ${event.item?.type ?? event.tool_name ?? event.type}` : line,
          );
        return givenUp && 'stop';
      },
    })
    .finally(returnLogin);
  const reading = adapter.read(events, finished);
  return { ...reading, failure: givenUp ?? reading.failure, log: finished.output };
}
