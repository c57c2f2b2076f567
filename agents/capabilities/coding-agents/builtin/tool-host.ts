/** Starts host/main.ts in the sandbox on first use, and passes requests to it, one at a time. */

import { copyFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Confined, Running, Sandbox } from '../../../../executors/capabilities/sandbox.ts';
import { needsSetup, Setback } from '../../../../executors/contract.ts';
import { waitForFirst } from '../../../base/chores.ts';
import { PACKAGE, privatePaths } from '../../../base/paths.ts';
import { oneLine } from '../../../base/text.ts';
import { MINUTE, SECOND } from '../../../base/time.ts';
import { valueAt } from '../../../base/values.ts';
import type { CallContext } from '../../context.ts';
import { forEachLine } from '../../sandbox/output.ts';
import type { Assignment } from '../report.ts';
import { type HostRequest, type HostSettings, REPLY_MARK, type ToolResult } from './host/protocol.ts';

/** How long the host may take to answer, beyond a command's own time limit. */
const PATIENCE_MS = MINUTE;
const CLOSING_MS = 2 * SECOND;
const KEPT_OUTPUT = 2000;

const START = 'LOOP_NODE_OPTIONS="$NODE_OPTIONS" NODE_OPTIONS= exec "$@"';

const HOST_LOST: ToolResult = {
  text: 'Error: the sandbox ended, and all that ran in it. The files are still there, and the next call starts a new one.',
  failed: true,
};

/** The agent's commands can write to the host's output too, so nothing in it is taken on trust. */
function parseReply(line: string): ToolResult | undefined {
  try {
    const reply = JSON.parse(line.slice(REPLY_MARK.length));
    return { text: String(valueAt(reply, 'text')), failed: valueAt(reply, 'failed') !== false };
  } catch {
    return undefined;
  }
}

/** One running host. */
class HostProcess {
  /** The end of what was printed besides replies. */
  output = '';
  private onReply?: (reply: ToolResult | undefined) => void;

  constructor(private readonly running: Running) {
    const keep = (text: string): void => {
      this.output = (this.output + text).slice(-KEPT_OUTPUT);
    };
    running.stderr.setEncoding('utf8').on('data', keep);
    forEachLine(running.stdout.setEncoding('utf8'), (line) => {
      if (line.startsWith(REPLY_MARK)) this.onReply?.(parseReply(line));
      else keep(`${line}\n`);
    });
  }

  /** Undefined if the host ends first. It rejects if the sandbox could not be set up. */
  nextReply(): Promise<ToolResult | undefined> {
    const reply = new Promise<ToolResult | undefined>((resolve) => {
      this.onReply = resolve;
    });
    return Promise.race([reply, this.running.exited.then(() => undefined)]);
  }

  async send(request: HostRequest): Promise<ToolResult | undefined> {
    const timer = setTimeout(this.running.stop, PATIENCE_MS + (request.tool === 'run' ? request.timeoutMs : 0));
    const reply = this.nextReply();
    this.running.stdin.write(`${JSON.stringify(request)}\n`);
    return reply.finally(() => clearTimeout(timer));
  }

  /** Resolves once its processes have ended. */
  async close(): Promise<void> {
    const { stdin, exited, stop } = this.running;
    let hasEnded = false;
    const ended = Promise.allSettled([exited]).then(() => {
      hasEnded = true;
    });
    stdin.end();
    await waitForFirst([ended], CLOSING_MS);
    if (!hasEnded) stop();
    await ended;
  }
}

/** The caller must `close` it, since the agent's background processes run until then. */
export class ToolHost {
  private process: HostProcess | undefined;
  private readonly home: string;

  constructor(
    private readonly context: Pick<CallContext, 'home' | 'scratch' | 'signal'>,
    private readonly sandbox: Sandbox,
    private readonly task: Assignment,
    private readonly longestRead: number,
  ) {
    this.home = task.home ?? context.scratch.folder();
  }

  /** It throws a `Setback` if the host cannot be started. */
  async send(request: HostRequest): Promise<ToolResult> {
    const host = this.process ?? (await this.start());
    const result = await host.send(request);
    if (result) return result;
    await this.close();
    return HOST_LOST;
  }

  async close(): Promise<void> {
    await this.process?.close();
    this.process = undefined;
  }

  private async start(): Promise<HostProcess> {
    const host = new HostProcess(this.sandbox.start(this.job()));
    this.process = host;
    const isReady = await host.nextReply();
    if (isReady) return host;
    this.context.signal.throwIfAborted();
    const message = `The built-in agent’s tools did not start in the sandbox: ${oneLine(host.output, KEPT_OUTPUT)}`;
    throw new Setback(needsSetup(message, '`loop doctor` tests the sandbox, and `loop check` the workspace.'));
  }

  private job(): Confined {
    const { context, task, longestRead, home } = this;
    const { cwd, write, workspace, reportFile } = task;
    const settings: HostSettings = { cwd, write, forbidden: privatePaths(context.home), longestRead };
    // The package itself may be in a folder that the sandbox hides.
    const folder = context.scratch.folder();
    const program = join(folder, 'tool-host.cjs');
    copyFileSync(join(PACKAGE, 'dist/tool-host.cjs'), program);
    return {
      ...task.environment,
      command: ['sh', '-c', START, 'sh', process.execPath, program, JSON.stringify(settings)],
      cwd,
      write: write ? [write] : [],
      outbox: dirname(reportFile),
      env: { LOOP_REPORT: reportFile },
      read: [...(task.read ?? []), folder, process.execPath],
      workspace,
      home,
    };
  }
}
