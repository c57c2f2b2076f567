/** Runs an executor's commands inside the sandbox, or without it if the owner has turned it off. */

import type { Confined, Finished, Job, Running, Sandbox } from '../../../executors/capabilities/sandbox.ts';
import { Setback } from '../../../executors/contract.ts';
import type { Blocked } from '../../../schemas/index.ts';
import { afterAwakeTime } from '../../base/awake.ts';
import { proxyVariables } from '../../base/proxy-settings.ts';
import { oneLine } from '../../base/text.ts';
import type { CallContext } from '../context.ts';
import { cannotEnforce, sandboxObstacle } from './availability.ts';
import { type Denial, denialsIn, settingsThatAllow } from './denials.ts';
import { KILLED_EXIT_CODE, launchRunner, type Runner } from './launch.ts';
import { Excerpt, forEachLine } from './output.ts';
import { createOwnersSettings } from './owners-settings.ts';
import { type PolicyContext, sandboxPolicyFor } from './policy.ts';

interface Started extends Running {
  /** What the sandbox kept from the command, as far as this output of it shows. */
  denials(output: string): Denial[];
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

  let isLate = false;
  const stopForTime = (): void => {
    isLate = true;
    running.stop();
  };
  const cancelTimer = job.timeoutMs === undefined ? undefined : afterAwakeTime(job.timeoutMs, stopForTime);
  const exitCode = await running.exited.finally(cancelTimer).catch((error) => {
    // If the sandbox did not start, what was printed is its own complaint.
    const complaint = oneLine(bothStreams.toString(), 300);
    throw error instanceof Setback && complaint
      ? new Setback(cannotEnforce(complaint, 'Remove the cause that this names.'))
      : error;
  });
  signal.throwIfAborted();
  const output = bothStreams.toString();
  const denials = exitCode ? running.denials(output) : [];
  return {
    exitCode,
    stdout: stdout.toString(),
    output,
    timedOut: exitCode === KILLED_EXIT_CODE && isLate,
    denied: denials.map(({ clause }) => clause),
    deniedHosts: [...running.deniedHosts],
    allowing: settingsThatAllow(denials),
  };
}

type SandboxContext = PolicyContext & Pick<CallContext, 'clock' | 'onEnd' | 'scratch' | 'signal'>;

/** For each call, a runner that has been started ahead of its command. Its sandboxes share it. */
const spareRunners = new WeakMap<SandboxContext, Runner>();

export function createSandbox(context: SandboxContext): Sandbox {
  const { scratch, signal } = context;
  const { sandbox } = context.config.policies;
  const unavailable = (): Blocked | null => (sandbox.mode === 'required' ? sandboxObstacle(sandbox) : null);
  const ownersSettingsFor = createOwnersSettings(context);

  /** If it is never given a command, it is ended with the call. */
  function spareRunner(): Runner {
    const known = spareRunners.get(context);
    if (known) return known;
    const isSandboxed = sandbox.mode === 'required';
    const proxy = proxyVariables(context.env);
    const runner = launchRunner({ cwd: scratch.folder(), temp: scratch.folder(), isSandboxed, proxy, signal });
    spareRunners.set(context, runner);
    context.onEnd(() => spareRunners.get(context) === runner && runner.discard());
    return runner;
  }

  function start(job: Confined): Started {
    const obstacle = unavailable();
    if (obstacle) throw new Setback(obstacle);
    signal.throwIfAborted();
    const home = job.home ?? scratch.folder();
    const owners = ownersSettingsFor(job);
    const { platform } = process;
    const runner = spareRunner();
    const { hides, ...policy } = sandboxPolicyFor(context, job, { home, temp: runner.temp, platform, owners });
    spareRunners.delete(context);
    const running = runner.run({ ...policy, relay: owners.relay });
    return { ...running, denials: (output) => (policy.config ? denialsIn(output, running.deniedHosts, hides) : []) };
  }

  return {
    unavailable,
    warmUp: () => void spareRunner(),
    start,
    run: async (job) => runToEnd(start(job), job, signal),
  };
}
