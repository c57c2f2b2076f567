/** Lends the owner's login file to a run, in such a way that the owner stays logged in. */

import { spawn } from 'node:child_process';
import { accessSync, constants, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { needsSetup, Setback } from '../../../executors/contract.ts';
import { CANNOT_WRITE, succeeds, writeThrough } from '../../base/disk.ts';
import { systemCode } from '../../base/errors.ts';
import { PACKAGE } from '../../base/paths.ts';
import { instant, MINUTE, SECOND } from '../../base/time.ts';
import { readUserFile } from '../../config/document.ts';
import type { CallContext } from '../context.ts';
import { describeLogin } from './login.ts';
import type { KeeperReport, KeeperRequest } from './login-keeper.ts';
import { parseLogin } from './login-sync.ts';
import type { AgentProfile } from './profile.ts';

/** Agents renew a token up to this long before it ends. */
const EARLY_RENEWAL_MS = 10 * MINUTE;
const LOOK_AGAIN_MS = 250;
const KEEPERS_LAST_STEP_MS = 30 * SECOND;
/** The part of a run's time that it may spend waiting for its turn. */
const WAITING_SHARE = 1 / 3;

type Release = () => Promise<void>;
type Surroundings = Pick<CallContext, 'clock' | 'deadline' | 'signal' | 'progress'>;

const doNothing = async (): Promise<void> => {};

/** The lock is beside the file, so that all the homes on this machine share it. Undefined if another run holds it. */
async function tryLock(file: string): Promise<Release | undefined> {
  const { lock } = (await import('proper-lockfile')).default;
  try {
    const release = await lock(file, { lockfilePath: `${file}.fileloop-lock`, onCompromised: doNothing });
    return () => release().catch(doNothing);
  } catch (error) {
    if (systemCode(error) === 'ELOCKED') return undefined;
    throw error;
  }
}

function requireWritable(file: string): void {
  const folder = dirname(realpathSync(file));
  if (succeeds(CANNOT_WRITE, () => accessSync(folder, constants.W_OK))) return;
  const message = `The login in ${file} is due for renewal, and the new one could not be saved.`;
  throw new Setback(needsSetup(message, `Make ${folder} writable, or give the agent a key.`));
}

/**
 * Two runs that renewed a token at once would spend its refresh token twice. So while a token could end during a run,
 * only one run has it, and the others wait until it is renewed. Call the result when the run has ended.
 */
export async function awaitLoginTurn(surroundings: Surroundings, profile: AgentProfile): Promise<Release> {
  const { clock, deadline, signal, progress } = surroundings;
  const file = profile.login?.original ?? '';
  const givesUpAt = clock.monotonic() + (deadline - clock.monotonic()) * WAITING_SHARE;
  for (;;) {
    const { expiresAt } = describeLogin(profile);
    const runEndsAt = clock.now() + deadline - clock.monotonic();
    if (expiresAt === undefined || expiresAt > runEndsAt + EARLY_RENEWAL_MS) return doNothing;
    requireWritable(file);
    const release = await tryLock(file);
    if (release) return release;
    const message = `Another run has the login in ${file}, which is due for renewal.`;
    if (clock.monotonic() >= givesUpAt) {
      const until = instant(clock.now() + MINUTE);
      throw new Setback({ kind: 'blocked', waiting_for: 'usage_limit', message, hint: 'It goes on by itself.', until });
    }
    progress(message);
    await sleep(LOOK_AGAIN_MS);
    signal.throwIfAborted();
  }
}

/** Copies the login into a run's HOME. Call the result once the agent has ended: it takes the copy back. */
export function lendLogin({ login }: AgentProfile, home: string): () => Promise<KeeperReport> {
  const nothingToReport = async (): Promise<KeeperReport> => ({ wasRenewedElsewhere: false });
  const bytes = login && readUserFile(login.original);
  if (!login || !bytes) return nothingToReport;
  const copy = join(home, login.file);
  writeThrough(copy, bytes, undefined, 0o600);
  const lent = parseLogin(bytes);
  if (!lent) return nothingToReport;

  const keeper = spawn(process.execPath, [join(PACKAGE, 'dist/login-keeper.cjs')], {
    cwd: dirname(copy),
    env: {},
    detached: true,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  // A keeper that could not start, or was killed, shows by giving no report.
  keeper.on('error', doNothing);
  keeper.stdin.on('error', doNothing);
  const output = text(keeper.stdout).catch(() => '');
  const request: KeeperRequest = { original: login.original, copy: basename(copy), lent };
  keeper.stdin.write(`${JSON.stringify(request)}\n`);
  return async () => {
    keeper.stdin.end('ended\n');
    const timer = setTimeout(() => keeper.kill('SIGKILL'), KEEPERS_LAST_STEP_MS);
    const report = await output;
    clearTimeout(timer);
    return report ? JSON.parse(report) : { wasRenewedElsewhere: false, fault: 'Its keeper ended early.' };
  };
}
