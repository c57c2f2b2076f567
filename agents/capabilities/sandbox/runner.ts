/**
 * Runs one command in the sandbox. It is a process of its own because sandbox-runtime has one allow-list to a process.
 * It leads a process group, and kills that group when its pipe to the parent closes, however the parent ended.
 */
import { spawn } from 'node:child_process';
import { Socket } from 'node:net';
import { constants } from 'node:os';
import { createInterface } from 'node:readline';
import type { SandboxRuntimeConfig } from '@anthropic-ai/sandbox-runtime';

export interface RunnerRequest {
  /** A shell line. */
  line: string;
  env: Record<string, string>;
  /** Null if the sandbox is off. */
  config: SandboxRuntimeConfig | null;
}

/** Each is one line of JSON. `broken` says why the sandbox could not be set up. It and `exitCode` are final. */
export type RunnerReport = { deniedHost: string } | { exitCode: number } | { broken: string };

const parent = new Socket({ fd: 3 });

function killGroup(): void {
  process.kill(-process.pid, 'SIGKILL');
}

function reportDeniedHost(deniedHost: string): void {
  parent.write(`${JSON.stringify({ deniedHost } satisfies RunnerReport)}\n`);
}

/** Once the report is written, this process ends, together with whatever the command left running. */
function reportAndExit(report: RunnerReport): void {
  parent.write(`${JSON.stringify(report)}\n`, killGroup);
}

/**
 * On Linux, sandbox-runtime starts the command without waiting for its proxies' ports, 3128 and 1080, so a quick first
 * request is refused. This waits, for about ten seconds at most, until the kernel lists both (in hex) as listening.
 */
const AWAIT_PROXIES = `(for _ in $(seq 500); do
  [ "$(grep -hsE ':(0C38|0438) 0+:0000 0A' /proc/net/tcp /proc/net/tcp6 | wc -l)" -lt 2 ] || break
  sleep 0.02
done) 2>/dev/null`;

async function wrapInSandbox(line: string, config: SandboxRuntimeConfig): Promise<string> {
  const { SandboxManager } = await import('@anthropic-ai/sandbox-runtime');
  // The callback is asked about each host that is not on the allow-list.
  await SandboxManager.initialize(config, async ({ host, port }) => {
    const isUsualPort = !port || port === 443 || port === 80;
    reportDeniedHost(isUsualPort ? host : `${host}:${port}`);
    return false;
  });
  const whenReady = process.platform === 'linux' ? `${AWAIT_PROXIES}; ${line}` : line;
  const wrapped = await SandboxManager.wrapWithSandbox(whenReady);
  return `exec ${wrapped}`;
}

async function runCommand({ line, env, config }: RunnerRequest): Promise<void> {
  const script = config ? await wrapInSandbox(line, config) : line;
  const child = spawn('/bin/sh', ['-c', script], { env, stdio: 'inherit' });
  child.on('exit', (code, signal) => {
    const exitCode = code ?? 128 + constants.signals[signal ?? 'SIGKILL'];
    reportAndExit({ exitCode });
  });
}

parent.on('close', killGroup);
parent.on('error', killGroup);
createInterface({ input: parent }).once('line', (line) => {
  runCommand(JSON.parse(line)).catch((error) => reportAndExit({ broken: String(error) }));
});
