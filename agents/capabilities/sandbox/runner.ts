/**
 * Runs one command in the sandbox. It is a process of its own because sandbox-runtime has one allow-list to a process,
 * and it leads a process group, which it kills when its line to the parent closes, however the parent ended.
 */
import { spawn } from 'node:child_process';
import { Socket } from 'node:net';
import { constants } from 'node:os';
import { createInterface } from 'node:readline';
import type { SandboxRuntimeConfig } from '@anthropic-ai/sandbox-runtime';

export interface Order {
  /** A shell line. */
  line: string;
  env: Record<string, string>;
  /** Null if the sandbox is off. */
  config: SandboxRuntimeConfig | null;
}

export type Report = { deniedHost: string } | { exitCode: number } | { broken: string };

const parent = new Socket({ fd: 3 });
const killAll = (): void => void process.kill(-process.pid, 'SIGKILL');
const report = (message: Report): void =>
  void parent.write(`${JSON.stringify(message)}\n`, 'deniedHost' in message ? undefined : killAll);

/**
 * On Linux, sandbox-runtime starts the command without waiting for its proxies' ports, 3128 and 1080, so a quick first
 * request is refused. This waits, for about ten seconds at most, until the kernel lists both (in hex) as listening.
 */
const AWAIT_PROXIES = `(for _ in $(seq 500); do
  [ "$(grep -hsE ':(0C38|0438) 0+:0000 0A' /proc/net/tcp /proc/net/tcp6 | wc -l)" -lt 2 ] || break
  sleep 0.02
done) 2>/dev/null`;

async function confine(line: string, config: SandboxRuntimeConfig): Promise<string> {
  const { SandboxManager } = await import('@anthropic-ai/sandbox-runtime');
  await SandboxManager.initialize(config, async ({ host, port }) => {
    report({ deniedHost: port === 443 || port === 80 || !port ? host : `${host}:${port}` });
    return false;
  });
  const whenReady = process.platform === 'linux' ? `${AWAIT_PROXIES}; ${line}` : line;
  return `exec ${await SandboxManager.wrapWithSandbox(whenReady)}`;
}

async function run({ line, env, config }: Order): Promise<void> {
  const child = spawn('/bin/sh', ['-c', config ? await confine(line, config) : line], { env, stdio: 'inherit' });
  child.on('exit', (code, signal) => report({ exitCode: code ?? 128 + constants.signals[signal ?? 'SIGKILL'] }));
}

parent.on('close', killAll).on('error', killAll);
createInterface({ input: parent }).once('line', (order) =>
  run(JSON.parse(order)).catch((error) => report({ broken: String(error) })),
);
