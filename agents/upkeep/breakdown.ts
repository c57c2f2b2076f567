/**
 * When cycles themselves fail, the home may be unable to record even that. So the failure is noted outside the home,
 * and the owner's one alert goes straight to the channel, without the outbox.
 */

import { existsSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Clock } from '../base/clock.ts';
import { systemClock } from '../base/clock.ts';
import { createOnce } from '../base/create-once.ts';
import { readCache, writeThrough } from '../base/disk.ts';
import { asLoopError } from '../base/errors.ts';
import { shortHash } from '../base/hashing.ts';
import type { Env } from '../base/programs.ts';
import { privateFolderIn } from '../base/scratch.ts';
import { createSecrets } from '../base/secrets.ts';
import { clip } from '../base/text.ts';
import { instant, localTime, type Zone } from '../base/time.ts';
import type { Channel } from '../channels/channel.ts';
import { createChannels, mainChannel } from '../channels/index.ts';
import { readEnvFile } from '../runtime/settings.ts';
import type { Cause } from './writability.ts';
import { obstacleToWriting } from './writability.ts';

interface Note extends Cause {
  since: string;
}

/** These errors make an alert of their own, through the outbox. */
const TOLD_OTHERWISE = ['bad_config', 'journal_replaced'];

/** Memory comes first, since the temp folder is often on the very disk that has failed. */
const noteFolders = (): string[] => ['/dev/shm', tmpdir()];

const noteName = (home: string): string => `failing-${shortHash(home)}`;

/** It exists once the owner has been alerted. */
const alertMarker = (note: string): string => `${note}.alerted`;

const existingNotes = (home: string): string[] =>
  noteFolders()
    .map((base) => join(base, `loop-${process.getuid?.()}`, noteName(home)))
    .filter((file) => existsSync(file));

/** Returns the note's file, or undefined if it could be written nowhere. */
function writeNote(home: string, cause: Cause, now: number): string | undefined {
  for (const base of noteFolders()) {
    try {
      const file = join(privateFolderIn(base), noteName(home));
      const { since = instant(now) } = readCache<Note>(file);
      writeThrough(file, JSON.stringify({ ...cause, since }));
      return file;
    } catch {
      // The next folder may do.
    }
  }
  return undefined;
}

/** Why cycles are failing, if they are. */
export function cycleTrouble(home: string, zone: Zone): Cause | undefined {
  const obstacle = obstacleToWriting(home);
  if (obstacle) return { ...obstacle, message: `No cycle can record anything. ${obstacle.message}` };
  const [file] = existingNotes(home);
  if (!file) return undefined;
  const { message, hint = '', since } = readCache<Note>(file);
  if (!since) return undefined;
  return {
    message: `Cycles have been failing since ${localTime(since, zone)}. ${message}`,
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
async function alertOwner(channel: Channel, text: string): Promise<boolean> {
  let mayHaveArrived = false;
  for (const owner of channel.owners) {
    const { kind } = await channel.sendText(owner, text);
    if (kind === 'ok' || kind === 'unknown') mayHaveArrived = true;
  }
  return mayHaveArrived;
}

/** However many cycles fail before one succeeds, the owner gets one alert. */
export async function reportFailedCycle(home: string, error: unknown, clock: Clock = systemClock): Promise<void> {
  const failure = asLoopError(error);
  if (TOLD_OTHERWISE.includes(failure.code)) return;
  const env = environmentOf(home);
  const { redact } = createSecrets(env);
  const { message, hint } = obstacleToWriting(home) ?? failure;
  const cause = { message: clip(redact(message), 1000), hint: redact(hint) };
  const note = writeNote(home, cause, clock.now());
  const channel = mainChannel(createChannels(env, clock));
  // With no note, each failing cycle would send the alert again.
  if (!note || !channel.isSetUp) return;
  const isFirstFailure = createOnce(alertMarker(note), '');
  if (!isFirstFailure) return;
  const text = `Cycles are failing in ${home}, so nothing is being done.\n\n${cause.message}\n${cause.hint}`;
  if (!(await alertOwner(channel, text))) rmSync(alertMarker(note), { force: true });
}

/** An idle cycle writes nothing, and so may end well while the obstacle is still there. The note then stays. */
export function reportSoundCycle(home: string): void {
  const notes = existingNotes(home);
  if (!notes.length || obstacleToWriting(home)) return;
  for (const note of notes) {
    rmSync(alertMarker(note), { force: true });
    rmSync(note, { force: true });
  }
}
