/** The home's files and the disk. None of this needs a valid configuration. */

import { statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { shellWord } from '../../../executors/shared/shell-word.ts';
import type { Finding } from '../../../schemas/index.ts';
import { namesIn } from '../../base/disk.ts';
import { asLoopError } from '../../base/errors.ts';
import { chownHint, foreignFiles } from '../../base/ownership.ts';
import type { Env } from '../../base/programs.ts';
import { findProgram } from '../../base/programs.ts';
import type { Signer } from '../../base/signing.ts';
import type { Zone } from '../../base/time.ts';
import type { Settings } from '../../runtime/settings.ts';
import { historyTrouble } from '../../store/history.ts';
import type { Store } from '../../store/store.ts';
import { cycleTrouble } from '../../upkeep/breakdown.ts';
import { LOST_KEY_HINT, missingKeys } from '../../upkeep/lost-keys.ts';
import { fine, problem } from './findings.ts';

const LEAST_FREE_MB = 500;
const FILES_NAMED = 3;
const GROUP_OR_OTHERS = 0o077;

function checkCycles(home: string, zone: Zone): Finding[] {
  const trouble = cycleTrouble(home, zone);
  return trouble ? [problem('cycles', trouble)] : [];
}

function checkOwnership(home: string): Finding[] {
  const paths = ['state', 'secrets', 'timer.log'].flatMap((name) => foreignFiles(join(home, name), FILES_NAMED));
  if (!paths.length) return [];
  const message = `Another user owns files of the home, as after \`sudo\`: ${paths.join(', ')}.`;
  return [problem('ownership', { message, hint: chownHint(home) })];
}

function checkSecrets(home: string): Finding {
  const folder = join(home, 'secrets');
  const paths = [join(home, '.env'), folder, ...namesIn(folder).map((name) => join(folder, name))];
  const exposed = paths.filter((path) => (statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & GROUP_OR_OTHERS);
  if (!exposed.length) return fine('secrets', 'Only you may read them.');
  const hint = `Run \`chmod go-rwx ${exposed.map(shellWord).join(' ')}\`.`;
  return problem('secrets', { message: `Other users may read ${exposed.join(', ')}.`, hint });
}

function checkSigningKey(store: Store, signer: Signer): Finding[] {
  const { loose, loops } = store.catalog;
  try {
    if (!missingKeys(store, signer, [...loose, ...loops.keys()]).length) return [];
    const message = 'Approvals and receipts were signed with a key that is not in secrets/signing.key.';
    return [problem('signing key', { message, hint: LOST_KEY_HINT })];
  } catch (error) {
    return [problem('signing key', asLoopError(error))];
  }
}

function checkDisk(store: Store): Finding {
  const { bavail, bsize } = statfsSync(store.folder);
  const freeMb = Math.round((bavail * bsize) / 2 ** 20);
  if (freeMb >= LEAST_FREE_MB) return fine('disk', `${(freeMb / 1024).toFixed(1)} GB are free.`);
  const hint = 'Free some space, or shorten retention in config/policies.yaml.';
  return problem('disk', { message: `Only ${freeMb} MB are free.`, hint });
}

function checkGit(store: Store, { PATH }: Env): Finding {
  if (!findProgram('git', PATH))
    return problem('git', { message: 'git is not on PATH, so there is no history.', hint: 'Install git.' });
  const message = historyTrouble(store);
  if (!message) return fine('git', 'History is being kept.');
  return problem('git', { message, hint: 'Run `git -C state status` in the home, or `loop audit --repair`.' });
}

export const checkMachine = (store: Store, { home, env, zone }: Settings, signer: Signer): Finding[] => [
  ...checkCycles(home, zone),
  ...checkOwnership(home),
  checkSecrets(home),
  ...checkSigningKey(store, signer),
  checkDisk(store),
  checkGit(store, env),
];
