/** Larger pieces of work: a code attempt, long workflows, and several workers. */
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { temporalProgram } from '../setup/tools.ts';
import { ENV, loop, newFolder, node, ROOT, write } from './measure.ts';
import { newHome } from './speed.ts';

const agentOf = (script: string, rest = {}): string =>
  JSON.stringify({ agents: { it: { kind: 'command', command: ['sh', '-c', script] } }, ...rest });

export function code(): void {
  const [home, repository] = [newHome(), newFolder()];
  for (let index = 0; index < 5000; index++)
    write(join(repository, `src/${index % 100}/${index}.txt`), `${index}\n`.repeat(200));
  execFileSync(
    'sh',
    ['-c', 'git init -q && git add . && git -c user.name=b -c user.email=b@localhost commit -qm start'],
    { cwd: repository, env: ENV },
  );
  write(join(home, 'config/agents.yaml'), agentOf('touch fixed'));
  const times = [1, 2, 3, 4, 5].map(
    () => node(loop(home, 'run', 'fix it', '--workspace', repository, '--check', 'test -e fixed')).ms,
  );
  console.log(
    `a code loop in 5,000 files, with an agent and a check that take no time: ${((times.sort((a, b) => a - b)[2] ?? 0) / 1000).toFixed(1)} s`,
  );
}

export function chain(): void {
  const [short = 0, long = 0] = [100, 1000].map((length) => {
    const home = newHome();
    const steps = Array.from({ length }, (_, index) => ({
      id: `s${index}`,
      text: 'When are backups rotated?',
      after: index ? [`s${index - 1}`] : [],
    }));
    write(join(home, 'flow.json'), JSON.stringify({ steps }));
    const perStep =
      node(loop(home, 'run', '--file', join(home, 'flow.json'), '--workspace', join(home, 'work'))).ms / length;
    console.log(`a chain of ${length}: ${perStep.toFixed(1)} ms a step`);
    return perStep;
  });
  console.log(`${(long / short).toFixed(2)}×`);
}

const [ACTIONS, WAIT_SECONDS, ADDRESS] = [8, 8, '127.0.0.1:7299'];

async function timeWith(count: number, started: ChildProcess[]): Promise<number> {
  const remote = { address: ADDRESS, executors: ['dispatch'], task_queue: `bench-${count}` };
  for (let index = 0; index < count; index++) {
    const home = newHome();
    write(join(home, 'config/agents.yaml'), agentOf(`sleep ${WAIT_SECONDS}; echo {}`, { remote }));
    write(join(home, 'config/policies.yaml'), 'concurrency: 1');
    const worker = spawn(process.execPath, loop(home, 'worker'), { env: ENV });
    started.push(worker);
    await once(worker.stdout, 'data');
  }
  const home = newHome();
  write(join(home, 'config/agents.yaml'), JSON.stringify({ remote }));

  const request = loop(
    home,
    'enqueue',
    'wait',
    '--executor',
    'dispatch',
    '--input',
    '{"schema":{"type":"object"}}',
    '--json',
  );
  const ids = Array.from({ length: ACTIONS }, () => JSON.parse(node(request).stdout).id);
  const start = performance.now();
  node(loop(home, 'cycle', '--until-idle'));
  node(loop(home, 'run', 'When are backups rotated?', '--workspace', join(home, 'work'), '--after', ...ids));
  return performance.now() - start;
}

export async function workers(): Promise<void> {
  const [ip = '', port = ''] = ADDRESS.split(':');
  const started = [
    spawn(temporalProgram(ROOT), ['server', 'start-dev', '--headless', '--ip', ip, '--port', port], {
      env: ENV,
      stdio: 'ignore',
    }),
  ];
  try {
    await sleep(3000);
    let alone = 0;
    for (const count of [1, 2, 4]) {
      const ms = await timeWith(count, started);
      alone ||= ms;
      console.log(
        `${ACTIONS} actions that wait ${WAIT_SECONDS} s, on ${count}: ${(ms / 1000).toFixed(1)} s, ${(alone / ms).toFixed(2)}×`,
      );
    }
  } finally {
    for (const child of started) child.kill('SIGKILL');
  }
}
