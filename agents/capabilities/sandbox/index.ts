import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Duplex, Readable } from 'node:stream';
import type { Confined, Finished, Job, Running, Sandbox } from '../../../executors/capabilities/sandbox.ts';
import type { Scratch } from '../../../executors/capabilities/scratch.ts';
import { needsSetup, Setback } from '../../../executors/contract.ts';
import { tolerating } from '../../../executors/shared/system-errors.ts';
import type { Blocked } from '../../../schemas/index.ts';
import { PACKAGE } from '../../base/paths.ts';
import { findProgram } from '../../base/programs.ts';
import { oneLine, shellWord } from '../../base/text.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { denialsIn } from './denials.ts';
import { sandboxPolicyFor } from './policy.ts';
import type { Order, Report } from './runner.ts';

const KEPT_CHARACTERS = 500_000;
const LONGEST_LINE = 8 * 2 ** 20;
const OR_OFF = 'Or set sandbox.mode to off in config/policies.yaml, and lose its protection.';

const cannotEnforce = (cause: string, remedy: string): Blocked =>
  needsSetup(`The sandbox cannot be enforced: ${cause}`, `${remedy} ${OR_OFF}`);

let works = false;

function sandboxTrouble(): Blocked | null {
  if (works) return null;
  const needed = process.platform === 'darwin' ? ['sandbox-exec', 'rg'] : ['bwrap', 'socat', 'rg'];
  const missing = needed.filter((program) => !findProgram(program, process.env.PATH));
  if (missing.length)
    return cannotEnforce(
      `${missing.join(', ')} is not on PATH.`,
      'Install bubblewrap, socat and ripgrep (on macOS, only ripgrep).',
    );
  const trial =
    needed.includes('bwrap') &&
    spawnSync('bwrap', ['--ro-bind', '/', '/', '--unshare-net', '--unshare-pid', '--proc', '/proc', 'true'], {
      encoding: 'utf8',
    });
  if (trial && trial.status !== 0)
    return cannotEnforce(oneLine(trial.stderr, 200), 'Allow unprivileged user namespaces for bwrap.');
  works = true;
  return null;
}

/** Keeps the start and the end of a stream. */
class Excerpt {
  private head = '';
  private tail = '';
  private isCut = false;

  add(text: string): void {
    if (this.head.length < KEPT_CHARACTERS) this.head += text;
    else this.tail += text;
    if (this.tail.length > 2 * KEPT_CHARACTERS) [this.tail, this.isCut] = [this.tail.slice(-KEPT_CHARACTERS), true];
  }

  toString(): string {
    return this.head + (this.isCut ? '\n[… cut …]\n' : '') + this.tail;
  }
}

function eachLine(stream: Readable, onLine: (line: string) => void): void {
  let rest = '';
  stream.on('data', (text: string) => {
    const lines = text.split('\n');
    if (rest.length < LONGEST_LINE) lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    for (const line of lines) onLine(line);
  });
  stream.on('end', () => rest && onLine(rest));
}

type Started = Running & { denials(output: string): string[] };

async function runToEnd(running: Started, job: Job, signal: AbortSignal): Promise<Finished> {
  const [stdout, both] = [new Excerpt(), new Excerpt()];
  running.stdout.setEncoding('utf8').on('data', (text: string) => stdout.add(text));
  for (const stream of [running.stdout, running.stderr.setEncoding('utf8')])
    stream.on('data', (text: string) => both.add(text));
  for (const name of job.onLine ? (['stdout', 'stderr'] as const) : [])
    eachLine(running[name], (line) => job.onLine?.(line, name) && running.stop());
  running.stdin.end(job.stdin);
  const deadline = job.timeoutMs === undefined ? undefined : AbortSignal.timeout(job.timeoutMs);
  deadline?.addEventListener('abort', running.stop);
  const exitCode = await running.exited.finally(() => deadline?.removeEventListener('abort', running.stop));
  signal.throwIfAborted();
  const output = String(both);
  return {
    exitCode,
    stdout: String(stdout),
    output,
    timedOut: exitCode === 137 && Boolean(deadline?.aborted),
    denied: exitCode ? running.denials(output) : [],
  };
}

export function createSandbox(runtime: Runtime, scratch: Scratch, signal: AbortSignal): Sandbox {
  const isOn = runtime.config.policies.sandbox.mode === 'required';
  const unavailable = (): Blocked | null => (isOn ? sandboxTrouble() : null);

  function start(job: Confined): Started {
    const trouble = unavailable();
    if (trouble) throw new Setback(trouble);
    signal.throwIfAborted();
    const temp = scratch.folder();
    const { config, env, hides } = sandboxPolicyFor(runtime, job, { home: job.home ?? scratch.folder(), temp });
    // The sandbox's own NO_PROXY would keep a command from reaching a local address that it is allowed.
    const reachesLocal =
      isOn &&
      config.network.allowedDomains.some((host) => /^(localhost|127\.0\.0\.1|10\.|192\.168\.|172\.)/.test(host));
    const line = `cd ${shellWord(job.cwd)} && ${reachesLocal ? 'NO_PROXY= no_proxy= ' : ''}exec ${job.command.map(shellWord).join(' ')}`;
    const { PATH, HTTPS_PROXY, HTTP_PROXY, NO_PROXY } = process.env;
    // It starts in an empty folder, where the placeholders that sandbox-runtime makes do no harm.
    const runner = spawn(process.execPath, [join(PACKAGE, 'dist/runner.cjs')], {
      cwd: scratch.folder(),
      env: { PATH, HTTPS_PROXY, HTTP_PROXY, NO_PROXY, HOME: env.HOME, TMPDIR: temp, CLAUDE_CODE_TMPDIR: temp },
      detached: true,
      stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    });
    const channel = (runner.stdio[3] as Duplex).on('error', () => {});
    channel.write(`${JSON.stringify({ line, env, config: isOn ? config : null } satisfies Order)}\n`);
    runner.stdin.on('error', () => {});

    const reports = new Map<string, Report>();
    createInterface({ input: channel })
      .on('error', () => {})
      .on('line', (text) => reports.set(text, JSON.parse(text)));
    const stop = (): void =>
      void (runner.pid && tolerating(['ESRCH', 'EPERM'], () => process.kill(-(runner.pid as number), 'SIGKILL')));
    signal.addEventListener('abort', stop);
    runner.on('exit', () => {
      stop();
      signal.removeEventListener('abort', stop);
      // With the sandbox off, a process that left the group could hold these open for ever.
      setTimeout(() => runner.stdio.map((stream) => stream?.destroy()), 1000).unref();
    });
    const exited = once(runner, 'close').then(() => {
      const last = [...reports.values()].findLast((report) => !('deniedHost' in report));
      if (last && 'broken' in last)
        throw new Setback(cannotEnforce(oneLine(last.broken, 300), 'Check allow_hosts and allow_read.'));
      return last && 'exitCode' in last ? last.exitCode : 137;
    });
    const hosts = (): Set<string> =>
      new Set([...reports.values()].flatMap((report) => ('deniedHost' in report ? report.deniedHost : [])));
    const { stdin, stdout, stderr } = runner;
    return {
      stdin,
      stdout,
      stderr,
      exited,
      stop,
      denials: (output) => (isOn ? denialsIn(output, hosts(), hides) : []),
    };
  }

  return { unavailable, start, run: async (job) => runToEnd(start(job), job, signal) };
}
