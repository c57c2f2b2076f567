/** Runs one agent's program in the sandbox. */
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Finished, Job, Sandbox } from '../../../executors/capabilities/sandbox.ts';
import { isInside } from '../../../executors/shared/paths.ts';
import type { AgentConfig } from '../../../schemas/index.ts';
import { writeThrough } from '../../base/disk.ts';
import { absolutePath } from '../../base/paths.ts';
import type { CallContext } from '../context.ts';
import { KILLED_EXIT_CODE } from '../sandbox/launch.ts';
import { Excerpt } from '../sandbox/output.ts';
import type { Adapter, AgentEvent, AgentReport } from './adapter.ts';
import type { AgentFailure } from './failures.ts';
import { lendLogin, passedEnv } from './login.ts';
import type { Assignment } from './report.ts';

const KEPT_EVENTS = 20_000;
/** The first events name the model, so they stay when the oldest of the others are dropped. */
const KEPT_FIRST_EVENTS = 10;

interface AgentProgram {
  adapter: Adapter;
  config: AgentConfig;
  /** What has been reserved for the run, for an agent that can limit its own spending. */
  maxUsd?: number;
}

export function commandOf(adapter: Adapter, config: AgentConfig, home: string): string[] {
  const [program = '', ...args] = config.command ?? [adapter.program];
  return [program.includes('/') ? absolutePath(program, home) : program, ...args];
}

/** The existing absolute paths that a command names, as arguments of their own or inside a shell line. */
function pathsNamedIn(command: string[]): string[] {
  const words = command.flatMap((argument) => (existsSync(argument) ? [argument] : argument.split(/[\s'";]+/)));
  return words.filter((word) => word.startsWith('/') && existsSync(word));
}

/** Each script that the command names, and its folder, except for a path that would show the whole of a hidden folder. */
function readableScripts(command: string[], hiddenFolders: string[]): string[] {
  const paths = pathsNamedIn(command).flatMap((file) => [file, dirname(realpathSync(file))]);
  return paths.filter((path) => !hiddenFolders.some((hidden) => isInside(hidden, path)));
}

function parseEvent(line: string): AgentEvent | undefined {
  try {
    return line.startsWith('{') ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}

function keepEvent(events: AgentEvent[], event: AgentEvent): void {
  events.push(event);
  if (events.length > KEPT_EVENTS) events.splice(KEPT_FIRST_EVENTS, 1);
}

/** Writes the brief and the agent's own settings into `home`, and returns the job that runs the agent. */
function prepareJob(context: CallContext, program: AgentProgram, task: Assignment, home: string): Job {
  const { adapter, config, maxUsd } = program;
  const passed = passedEnv(config, context.env);
  const baseUrl = config.base_url ?? passed[adapter.urlVariable ?? ''];
  const briefFile = join(home, 'brief.md');
  const launch = adapter.launch({ config, cwd: task.cwd, briefFile, env: passed, baseUrl, maxUsd });
  for (const [name, content] of Object.entries(launch.files ?? {})) writeThrough(join(home, name), content);
  writeThrough(briefFile, task.brief);

  const command = commandOf(adapter, config, context.home);
  const args = launch.args.map((arg) => arg.replace(/^~\//, `${home}/`));
  const hiddenFolders = [homedir(), context.home, task.workspace?.path ?? context.home];
  const allowedByOwner = config.allow_read.map((path) => absolutePath(path, context.home));
  const apiHosts = baseUrl && URL.canParse(baseUrl) ? [new URL(baseUrl).host] : adapter.hosts;
  const env = { ...launch.env };
  if (baseUrl && adapter.urlVariable) env[adapter.urlVariable] = baseUrl;
  return {
    ...task.environment,
    command: [...command, ...args, ...config.args],
    cwd: task.cwd,
    write: task.write ? [task.write] : [],
    outbox: dirname(task.reportFile),
    read: [...(task.read ?? []), ...readableScripts(command, hiddenFolders), ...allowedByOwner],
    hosts: [...config.allow_hosts, ...apiHosts],
    env: { ...env, ...passed, LOOP_REPORT: task.reportFile },
    workspace: task.workspace,
    home,
    stdin: task.brief,
  };
}

export async function runProcess(
  context: CallContext,
  sandbox: Sandbox,
  program: AgentProgram,
  task: Assignment,
): Promise<AgentReport & { log: string }> {
  const { adapter, config } = program;
  const home = task.home ?? context.scratch.folder();
  const job = prepareJob(context, program, task, home);

  const events: AgentEvent[] = [];
  const printed = new Excerpt();
  let reasonToStop: AgentFailure | undefined;
  const onLine: Job['onLine'] = (line, stream) => {
    if (stream === 'stdout') printed.add(`${line}\n`);
    if (stream === 'stderr') reasonToStop ??= adapter.givesUpOn?.(line);
    const event = stream === 'stdout' && adapter.program ? parseEvent(line) : undefined;
    if (event) {
      keepEvent(events, event);
      context.progress(`${adapter.program}: ${event.item?.type ?? event.tool_name ?? event.type}`);
    } else if (line.trim()) {
      context.progress(line);
    }
    return reasonToStop ? 'stop' : undefined;
  };

  // An agent that is stopped has still said something, and the account of the failure needs that.
  const finishEarly = (error: unknown): Finished => {
    if (!context.signal.aborted) throw error;
    const output = printed.toString();
    return { exitCode: KILLED_EXIT_CODE, stdout: output, output, timedOut: false, denied: [] };
  };

  const returnLogin = lendLogin(adapter, config, home);
  const finished = await sandbox
    .run({ ...job, onLine })
    .catch(finishEarly)
    .finally(returnLogin);
  const report = adapter.read(events, finished, context.clock.now());
  return { ...report, failure: reasonToStop ?? report.failure, log: finished.output };
}
