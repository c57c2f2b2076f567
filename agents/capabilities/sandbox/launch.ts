/** Starts runner.ts as a child process, gives it one command, and reads its reports. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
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
  signal: AbortSignal;
}

type FinalReport = Exclude<RunnerReport, { deniedHost: string }>;

const ignoreError = (): void => {};

/** A runner that sent no final report was killed. */
function exitCodeOf(report: FinalReport | undefined): number {
  if (!report) return KILLED_EXIT_CODE;
  if ('exitCode' in report) return report.exitCode;
  throw new Setback(cannotEnforce(oneLine(report.broken, 300), 'Check allow_hosts and allow_read.'));
}

export function launchRunner(request: RunnerRequest, { cwd, temp, signal }: RunnerOptions): Running {
  const { PATH, HOME, JAVA_TOOL_OPTIONS } = request.env;
  const child = spawn(process.execPath, [join(PACKAGE, 'dist/runner.cjs')], {
    cwd,
    // sandbox-runtime reads these from its own environment.
    env: { ...request.proxy, PATH, HOME, JAVA_TOOL_OPTIONS, TMPDIR: temp, CLAUDE_CODE_TMPDIR: temp },
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  const { pid, stdin, stdout, stderr } = child;
  // The first three pipes are the command's own. The fourth carries the request and the reports.
  const channel = child.stdio[3] as Duplex;
  const reportLines = createInterface({ input: channel });
  // The runner may be killed at any moment, which breaks its pipes.
  for (const stream of [stdin, channel, reportLines]) stream.on('error', ignoreError);
  channel.write(`${JSON.stringify(request)}\n`);

  const deniedHosts = new Set<string>();
  let finalReport: FinalReport | undefined;
  reportLines.on('line', (line) => {
    const report: RunnerReport = JSON.parse(line);
    if ('deniedHost' in report) deniedHosts.add(report.deniedHost);
    else finalReport = report;
  });

  function stop(): void {
    if (pid) tolerating(['ESRCH', 'EPERM'], () => process.kill(-pid, 'SIGKILL'));
  }

  function closePipes(): void {
    for (const stream of child.stdio) stream?.destroy();
  }

  signal.addEventListener('abort', stop);
  child.on('exit', () => {
    stop();
    signal.removeEventListener('abort', stop);
    // With the sandbox off, a process that left the group could hold the pipes open for ever.
    setTimeout(closePipes, SECOND).unref();
  });
  const exited = once(child, 'close').then(() => exitCodeOf(finalReport));
  return { stdin, stdout, stderr, exited, stop, deniedHosts };
}
