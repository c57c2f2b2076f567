/** Runs an executor's commands inside the sandbox, or without it if the owner has turned it off. */

import type { Confined, Finished, Job, Running, Sandbox } from '../../../executors/capabilities/sandbox.ts';
import { Setback } from '../../../executors/contract.ts';
import type { Blocked } from '../../../schemas/index.ts';
import { shellWord } from '../../base/text.ts';
import type { CallContext } from '../context.ts';
import { sandboxObstacle } from './availability.ts';
import { denialsIn } from './denials.ts';
import { KILLED_EXIT_CODE, launchRunner } from './launch.ts';
import { Excerpt, forEachLine } from './output.ts';
import { sandboxPolicyFor } from './policy.ts';

const LOCAL_HOST = /^(localhost|127\.0\.0\.1|10\.|192\.168\.|172\.)/;

interface Started extends Running {
  /** What the sandbox kept from the command, as far as this output of it shows. */
  denials(output: string): string[];
}

function shellLine({ cwd, command }: Confined, mayReachLocalHost: boolean): string {
  // The sandbox sets NO_PROXY for local addresses, and inside it they can be reached only through its proxy.
  const variables = mayReachLocalHost ? 'NO_PROXY= no_proxy= ' : '';
  return `cd ${shellWord(cwd)} && ${variables}exec ${command.map(shellWord).join(' ')}`;
}

function watchLines(running: Running, onLine: NonNullable<Job['onLine']>): void {
  for (const stream of ['stdout', 'stderr'] as const) {
    forEachLine(running[stream], (line) => {
      const answer = onLine(line, stream);
      if (answer) running.stop();
    });
  }
}

async function runToEnd(running: Started, job: Job, signal: AbortSignal): Promise<Finished> {
  const stdout = new Excerpt();
  const bothStreams = new Excerpt();
  running.stdout.setEncoding('utf8');
  running.stderr.setEncoding('utf8');
  running.stdout.on('data', (text: string) => {
    stdout.add(text);
    bothStreams.add(text);
  });
  running.stderr.on('data', (text: string) => bothStreams.add(text));
  if (job.onLine) watchLines(running, job.onLine);
  running.stdin.end(job.stdin);

  const deadline = job.timeoutMs === undefined ? undefined : AbortSignal.timeout(job.timeoutMs);
  deadline?.addEventListener('abort', running.stop);
  const exitCode = await running.exited.finally(() => deadline?.removeEventListener('abort', running.stop));
  signal.throwIfAborted();
  const output = bothStreams.toString();
  return {
    exitCode,
    stdout: stdout.toString(),
    output,
    timedOut: exitCode === KILLED_EXIT_CODE && Boolean(deadline?.aborted),
    denied: exitCode ? running.denials(output) : [],
  };
}

export function createSandbox(context: Pick<CallContext, 'home' | 'config' | 'scratch' | 'signal'>): Sandbox {
  const { scratch, signal } = context;
  const isOn = context.config.policies.sandbox.mode === 'required';
  const unavailable = (): Blocked | null => (isOn ? sandboxObstacle() : null);

  function start(job: Confined): Started {
    const obstacle = unavailable();
    if (obstacle) throw new Setback(obstacle);
    signal.throwIfAborted();
    const temp = scratch.folder();
    const home = job.home ?? scratch.folder();
    const { config, env, hides } = sandboxPolicyFor(context, job, { home, temp });
    const mayReachLocalHost = isOn && config.network.allowedDomains.some((host) => LOCAL_HOST.test(host));
    const request = { line: shellLine(job, mayReachLocalHost), env, config: isOn ? config : null };
    const { deniedHosts, ...running } = launchRunner(request, { cwd: scratch.folder(), temp, signal });
    return { ...running, denials: (output) => (isOn ? denialsIn(output, deniedHosts, hides) : []) };
  }

  return { unavailable, start, run: async (job) => runToEnd(start(job), job, signal) };
}
