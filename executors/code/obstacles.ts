/** Why a landing cannot go ahead for now, and what the owner can do about it. */

import type { Performed } from '../contract.ts';
import { readable } from '../shared/bytes.ts';

export type Obstacle = Extract<Performed, { kind: 'not_done' }>;

export const obstacle = (message: string, hint: string): Obstacle => ({
  kind: 'not_done',
  message: readable(message),
  hint,
});

export const lockedBy = (lock: string): Obstacle =>
  obstacle(`The repository is locked by ${lock}.`, 'If no git command is running there, delete that file.');

/** What to tell the owner when git, or the disk, refuses a change to their repository. */
export function refusalBy(error: Error, what: string): Obstacle {
  const lock = /Unable to create '(.*\.lock)': File exists/.exec(error.message)?.[1];
  if (lock) return lockedBy(lock);
  return obstacle(`${what}: ${error.message}`, 'Remove the cause that this names.');
}
