/**
 * When cycles themselves fail, the home may be unable to record even that. So the failure is noted outside the home,
 * and the owner's one alert goes straight to Telegram.
 */
import { accessSync, constants, existsSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createOnce } from '../base/create-once.ts';
import { readCache, writeThrough } from '../base/disk.ts';
import { asLoopError, systemCode } from '../base/errors.ts';
import { shortHash } from '../base/hashing.ts';
import { chownHint } from '../base/ownership.ts';
import type { Env } from '../base/programs.ts';
import { privateFolderIn } from '../base/scratch.ts';
import { createSecrets } from '../base/secrets.ts';
import { clip } from '../base/text.ts';
import { instant, localTime } from '../base/time.ts';
import { callTelegram, hasTelegram, ownerIds, PLAIN_TEXT } from '../channels/telegram/api.ts';
import { readEnvFile } from '../runtime/runtime.ts';
import { LIVE_FOLDERS } from '../store/layout.ts';

export interface Cause {
  message: string;
  hint: string;
}

const LEAST_FREE_BYTES = 256 * 1024;
const LEAST_FREE_FILES = 16;
const WRITTEN_FOLDERS = ['.', 'journal', '.work', '.work/staging', '.work/turns', 'inbox', 'inbox/.taken', 'records'];

/** These make an alert of their own, through the outbox. */
const TOLD_OTHERWISE = ['bad_config', 'journal_replaced'];

function refusalAt(home: string, folder: string): Cause | undefined {
  try {
    accessSync(folder, constants.W_OK);
    return undefined;
  } catch (error) {
    if (systemCode(error) === 'ENOENT') return undefined;
    if (systemCode(error) === 'EROFS')
      return { message: `The disk that holds ${folder} is read-only.`, hint: 'Check it, and mount it for writing.' };
    const hint = `If it belongs to another user: ${chownHint(home)} Otherwise correct its permissions.`;
    return { message: `This user may not write to ${folder}.`, hint };
  }
}

/** Why nothing could be recorded now, as far as can be seen without writing. */
export function obstacleToWriting(home: string): Cause | undefined {
  const state = join(home, 'state');
  if (!existsSync(state)) return undefined;
  for (const folder of [...WRITTEN_FOLDERS, ...LIVE_FOLDERS]) {
    const refusal = refusalAt(home, join(state, folder));
    if (refusal) return refusal;
  }
  // Some file systems report no totals, and root may use the blocks that are reserved.
  const { blocks, bavail, bfree, bsize, files, ffree } = statfsSync(state);
  const freeBytes = (process.getuid?.() === 0 ? bfree : bavail) * bsize;
  const isFull = (blocks > 0 && freeBytes < LEAST_FREE_BYTES) || (files > 0 && ffree < LEAST_FREE_FILES);
  return isFull
    ? { message: `The disk that holds ${state} is full.`, hint: 'Free some space. Nothing is lost.' }
    : undefined;
}

/** Memory comes first, since the temp folder is often on the very disk that has failed. */
const noteFolders = (): string[] => ['/dev/shm', tmpdir()];

const noteName = (home: string): string => `failing-${shortHash(home)}`;

const existingNotes = (home: string): string[] =>
  noteFolders()
    .map((base) => join(base, `loop-${process.getuid?.()}`, noteName(home)))
    .filter((file) => existsSync(file));

/** Returns the note's file, or undefined if it could be written nowhere. */
function writeNote(home: string, cause: Cause): string | undefined {
  for (const base of noteFolders()) {
    try {
      const file = join(privateFolderIn(base), noteName(home));
      const { since = instant(Date.now()) } = readCache<{ since: string }>(file);
      writeThrough(file, JSON.stringify({ ...cause, since }));
      return file;
    } catch {
      // The next folder may do.
    }
  }
  return undefined;
}

/** For `status` and `doctor`. */
export function cycleTrouble(home: string): Cause | undefined {
  const obstacle = obstacleToWriting(home);
  if (obstacle) return { ...obstacle, message: `No cycle can record anything. ${obstacle.message}` };
  const [note] = existingNotes(home);
  const {
    message,
    hint = '',
    since,
  } = note ? readCache<Cause & { since: string }>(note) : ({} as Partial<Cause & { since: string }>);
  if (!since) return undefined;
  return {
    message: `Cycles have been failing since ${localTime(since)}. ${message}`,
    hint: `${hint} \`loop cycle\` shows whether it is mended.`,
  };
}

function environmentOf(home: string): Env {
  try {
    return { ...readEnvFile(home), ...process.env };
  } catch {
    return process.env;
  }
}

/** False if it certainly reached nobody. */
async function alertOwner(env: Env, text: string): Promise<boolean> {
  let mayHaveArrived = false;
  for (const chat_id of ownerIds(env)) {
    const { kind } = await callTelegram(env, (api) => api.sendMessage({ chat_id, text, ...PLAIN_TEXT }));
    mayHaveArrived ||= kind === 'ok' || kind === 'unknown';
  }
  return mayHaveArrived;
}

/** However many cycles fail before one succeeds, the owner gets one alert. */
export async function reportFailedCycle(home: string, error: unknown): Promise<void> {
  const failure = asLoopError(error);
  if (TOLD_OTHERWISE.includes(failure.code)) return;
  const env = environmentOf(home);
  const { redact } = createSecrets(env);
  const { message, hint } = obstacleToWriting(home) ?? failure;
  const cause = { message: clip(redact(message), 1000), hint: redact(hint) };
  const note = writeNote(home, cause);
  // With no note, each failing cycle would send the alert again.
  if (!note || !hasTelegram(env) || !createOnce(`${note}.alerted`, '')) return;
  const text = `Cycles are failing in ${home}, so nothing is being done.\n\n${cause.message}\n${cause.hint}`;
  if (!(await alertOwner(env, text))) rmSync(`${note}.alerted`, { force: true });
}

/** An idle cycle writes nothing, and so may end well while the obstacle is still there. */
export function reportSoundCycle(home: string): void {
  const notes = existingNotes(home);
  if (!notes.length || obstacleToWriting(home)) return;
  for (const file of notes.flatMap((note) => [`${note}.alerted`, note])) rmSync(file, { force: true });
}
