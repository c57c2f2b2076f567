/** How much faster the same actions finish on one, two and four remote workers. */
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { requireTemporal } from '../setup/tools.ts';
import { ENV, formatRatio, formatSeconds, loop, node, writeFile } from './measure.ts';
import { configureAgent } from './scale.ts';
import { newHome, QUESTION } from './speed.ts';

const ACTIONS = 8;
const WAIT_SECONDS = 8;
const HOST = '127.0.0.1';
const PORT = '7299';

/** Every process that it starts is added to `children`, for the caller to end. */
async function timeActions(workerCount: number, children: ChildProcess[]): Promise<number> {
  const remote = { address: `${HOST}:${PORT}`, executors: ['dispatch'], task_queue: `bench-${workerCount}` };
  for (let index = 0; index < workerCount; index++) {
    const workerHome = newHome();
    configureAgent(workerHome, `sleep ${WAIT_SECONDS}; echo {}`, { remote });
    writeFile(join(workerHome, 'config/policies.yaml'), 'concurrency: 1');
    const worker = spawn(process.execPath, loop(workerHome, 'worker'), {
      env: ENV,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    children.push(worker);
    await Promise.race([once(worker.stdout, 'data'), once(worker, 'exit')]);
    if (worker.exitCode !== null) throw new Error('A worker ended before it was ready.');
  }

  const home = newHome();
  writeFile(join(home, 'config/agents.yaml'), JSON.stringify({ remote }));
  const input = JSON.stringify({ schema: { type: 'object' } });
  const ids: string[] = [];
  for (let index = 0; index < ACTIONS; index++) {
    const { stdout } = node(loop(home, 'enqueue', 'wait', '--executor', 'dispatch', '--input', input, '--json'));
    ids.push(JSON.parse(stdout).id);
  }

  const start = performance.now();
  node(loop(home, 'cycle', '--until-idle'));
  // This loop comes after all of the others, so the command returns when the last of them is done.
  node(loop(home, 'run', QUESTION, '--workspace', join(home, 'work'), '--after', ...ids));
  return performance.now() - start;
}

export async function measureWorkers(): Promise<void> {
  const args = ['server', 'start-dev', '--headless', '--ip', HOST, '--port', PORT];
  const children = [spawn(requireTemporal(), args, { env: ENV, stdio: 'ignore' })];
  try {
    await sleep(3000);
    let oneWorkerMs = Number.NaN;
    for (const workerCount of [1, 2, 4]) {
      const ms = await timeActions(workerCount, children);
      if (workerCount === 1) oneWorkerMs = ms;
      const result = `${formatSeconds(ms)}, ${formatRatio(oneWorkerMs, ms)}`;
      console.log(`${ACTIONS} actions that wait ${WAIT_SECONDS} s, on ${workerCount}: ${result}`);
    }
  } finally {
    for (const child of children) child.kill('SIGKILL');
  }
}
