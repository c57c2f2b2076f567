/**
 * Runs one command in the sandbox. It is a process of its own because sandbox-runtime has one allow-list to a process.
 * It leads a process group, and kills that group when its pipe to the parent closes, however the parent ended.
 * With the argument `sandboxed`, it starts the sandbox's proxy at once, before it is told the command.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Socket } from 'node:net';
import { constants } from 'node:os';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import type { SandboxRuntimeConfig } from '@anthropic-ai/sandbox-runtime';
import { replaceBridge } from './bridge.ts';
import type { RelaySettings } from './relay.ts';

export interface RunnerRequest {
  /** For a shell. */
  script: string;
  env: Record<string, string>;
  /** Null if the sandbox is off. */
  config: SandboxRuntimeConfig | null;
  relay?: RelaySettings;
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

/** Nothing is allowed until the command's own rules have come. */
async function startProxy(): Promise<typeof import('@anthropic-ai/sandbox-runtime').SandboxManager> {
  const { SandboxManager } = await import('@anthropic-ai/sandbox-runtime/dist/sandbox/sandbox-manager.js');
  const nothing = {
    network: { allowedDomains: [], deniedDomains: [] },
    filesystem: { denyRead: [], allowWrite: [], denyWrite: [] },
  };
  // The callback is asked about each host that is not on the allow-list.
  await SandboxManager.initialize(nothing, async ({ host, port }) => {
    const isUsualPort = !port || port === 443 || port === 80;
    reportDeniedHost(isUsualPort ? host : `${host}:${port}`);
    return false;
  });
  const bridge = SandboxManager.getLinuxHttpSocketPath();
  if (bridge) await replaceBridge(bridge, SandboxManager.getProxyPort() ?? 0, SandboxManager.getProxyAuthToken() ?? '');
  return SandboxManager;
}

const reportBroken = (error: unknown): void => reportAndExit({ broken: String(error) });

const starting = process.argv[2] === 'sandboxed' ? startProxy() : undefined;
starting?.catch(reportBroken);

async function wrapInSandbox({ script, env, relay }: RunnerRequest, config: SandboxRuntimeConfig): Promise<string> {
  const manager = await starting;
  if (!manager) throw new Error('The runner was started without a sandbox.');
  if (relay) {
    const { startRelay } = await import('./relay.ts');
    config.network.mitmProxy = await startRelay(relay, 'relay.sock');
  }
  // sandbox-runtime reads these from its own environment.
  Object.assign(process.env, { HOME: env.HOME, JAVA_TOOL_OPTIONS: env.JAVA_TOOL_OPTIONS });
  manager.updateConfig(config);
  return `exec ${await manager.wrapWithSandbox(script)}`;
}

async function runCommand(request: RunnerRequest): Promise<void> {
  const { env, config } = request;
  const script = config ? await wrapInSandbox(request, config) : request.script;
  const child = spawn('/bin/sh', ['-c', script], { env, stdio: ['inherit', 'inherit', 'inherit', 'pipe'] });
  // The script's first act is to write to this pipe. A sandbox that fails to start exits as a failing command would.
  const signs = child.stdio[3] as Readable;
  const hasStarted = Promise.race([once(signs, 'data').then(() => true), once(signs, 'end').then(() => false)]);
  const [code, signal] = await once(child, 'exit');
  if (code && !(await hasStarted)) reportAndExit({ broken: 'It did not start.' });
  else reportAndExit({ exitCode: code ?? 128 + constants.signals[signal as NodeJS.Signals] });
}

parent.on('close', killGroup);
parent.on('error', killGroup);
createInterface({ input: parent }).once('line', (line) => {
  runCommand(JSON.parse(line)).catch(reportBroken);
});
