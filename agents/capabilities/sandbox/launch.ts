/** Starts runner.ts as a child process, which is then given one command, and reads its reports. */

import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Duplex } from 'node:stream';
import type { Running } from '../../../executors/capabilities/sandbox.ts';
import { Setback } from '../../../executors/contract.ts';
import { tolerating } from '../../../executors/shared/system-errors.ts';
import { PACKAGE } from '../../base/paths.ts';
import { oneLine } from '../../base/text.ts';
import { SECOND } from '../../base/time.ts';
import { cannotEnforce } from './availability.ts';
import type { RunnerReport, RunnerRequest } from './runner.ts';

/** As a shell reports SIGKILL. */
export const KILLED_EXIT_CODE = 137;

interface RunnerOptions {
  /** An empty folder, because sandbox-runtime makes placeholder files in the folder that it starts in. */
  cwd: string;
  temp: string;
  isSandboxed: boolean;
  /** The variables that name the owner's own proxy. */
  proxy: Record<string, string>;
  signal: AbortSignal;
}

export interface Runner {
  /** The command's TMPDIR. */
  temp: string;
  /** Call it once. */
  run(request: RunnerRequest): Running;
  /** Ends a runner that has not been given a command. */
  discard(): Promise<void>;
}

type FinalReport = Exclude<RunnerReport, { deniedHost: string }>;

const ignoreError = (): void => {};

/** A runner that sent no final report was killed. */
function exitCodeOf(report: FinalReport | undefined): number {
  if (!report) return KILLED_EXIT_CODE;
  if ('exitCode' in report) return report.exitCode;
  throw new Setback(cannotEnforce(oneLine(report.broken, 300), 'Check allow_hosts and allow_read.'));
}

export function launchRunner({ cwd, temp, isSandboxed, proxy, signal }: RunnerOptions): Runner {
  const child = spawn(process.execPath, [join(PACKAGE, 'dist/runner.cjs'), isSandboxed ? 'sandboxed' : 'plain'], {
    cwd,
    env: { ...proxy, PATH: process.env.PATH, HOME: temp, TMPDIR: temp, CLAUDE_CODE_TMPDIR: temp },
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  const { pid, stdin, stdout, stderr } = child;
  // The first three pipes are the command's own. The fourth carries the request and the reports.
  const channel = child.stdio[3] as Duplex;
  const reportLines = createInterface({ input: channel });
  // The runner may be killed at any moment, which breaks its pipes.
  for (const stream of [stdin, channel, reportLines]) stream.on('error', ignoreError);

  const deniedHosts = new Set<string>();
  let finalReport: FinalReport | undefined;
  reportLines.on('line', (line) => {
    const report: RunnerReport = JSON.parse(line);
    if ('deniedHost' in report) deniedHosts.add(report.deniedHost);
    else finalReport = report;
  });

  // Once its group has been killed, the pid may be another's.
  let isGone = false;
  function stop(): void {
    if (pid && !isGone) tolerating(['ESRCH', 'EPERM'], () => process.kill(-pid, 'SIGKILL'));
  }

  function closePipes(): void {
    for (const stream of child.stdio) stream?.destroy();
  }

  signal.addEventListener('abort', stop);
  child.on('exit', () => {
    stop();
    isGone = true;
    signal.removeEventListener('abort', stop);
    // With the sandbox off, a process that left the group could hold the pipes open for ever.
    setTimeout(closePipes, SECOND).unref();
  });
  const closed = new Promise((resolve) => child.on('close', resolve));
  child.on('error', (error) => {
    finalReport = { broken: error.message };
  });

  return {
    temp,
    run(request) {
      channel.write(`${JSON.stringify(request)}\n`);
      return { stdin, stdout, stderr, exited: closed.then(() => exitCodeOf(finalReport)), stop, deniedHosts };
    },
    async discard() {
      stop();
      closePipes();
      await closed;
    },
  };
}
