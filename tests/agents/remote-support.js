/** Homes and workers that meet at a real Temporal server. */
import { expect, test } from 'vitest';
import { findTemporal } from '../../scripts/setup/tools.ts';
import { FULL, Home, until } from '../support/home.js';
import { codeHome, scripted } from '../support/projects.js';
import { temporalServer } from '../support/temporal.js';

/** In CI they run even without Temporal, and then fail. */
export const mayRun = process.env.CI || findTemporal();
export const slowTest = test.runIf(mayRun && FULL);

export async function startServer() {
  const server = await temporalServer();
  await server.start();
  return server;
}

/** A worker with a home of its own, whose first agent runs that shell script. `critic` is a second agent. */
export async function startWorker(
  { address },
  name,
  script,
  { cli, policies, agent, critic, remote, env, args = [] } = {},
) {
  const config = {
    agents: { agents: { own: scripted(script, agent), ...(critic && { critic }) }, remote },
    policies: { concurrency: 1, ...policies },
  };
  const home = new Home(config, env);
  if (cli) home.cli = cli;
  const { child, output } = home.start(['worker', '--address', address, '--name', name, ...args]);
  await until(() => output.stdout.includes('listening') || child.exitCode !== null);
  expect(output.stdout, output.stderr).toContain('listening');
  return { child, home, countActions: () => output.stdout.match(/Running/g)?.length ?? 0 };
}

/** A home with no agent of its own, which sends its code attempts to that server. */
export const remoteHome = ({ address }, remote, policies) =>
  codeHome('', {
    agents: { agents: {}, remote: { address, executors: ['code'], heartbeat_timeout: '8s', ...remote } },
    policies: { retries: { backoff: '0s' }, ...policies },
  });

/** Each try starts two or three processes, so polling faster would only take the CPU from the worker. */
const CYCLE_INTERVAL_MS = 500;

export function cycleUntil(home, condition) {
  const cycleAndCheck = async () => {
    await home.drain();
    return condition();
  };
  return until(cycleAndCheck, CYCLE_INTERVAL_MS);
}

/** The time limit starts again whenever the number of open loops changes, so that a backlog may be of any length. */
export async function cycleUntilAllClosed(home) {
  let open;
  const hasChanged = async () => {
    const before = open;
    open = (await home.json('list')).length;
    return open !== before;
  };
  while (open !== 0) await cycleUntil(home, hasChanged);
}
