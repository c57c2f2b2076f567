/** An obstacle says why a landing cannot go ahead for now, and what the owner can do about it. */

import type { Performed } from '../contract.ts';
import { readable } from '../shared/bytes.ts';
import { messageOf } from '../shared/error-message.ts';

export type Obstacle = Extract<Performed, { kind: 'not_done' }>;

export const obstacle = (message: string, hint: string): Obstacle => ({
  kind: 'not_done',
  message: readable(message),
  hint,
});

export const obstacleFromLock = (lock: string): Obstacle =>
  obstacle(`The repository is locked by ${lock}.`, 'If no git command is running there, delete that file.');

/** For an error from git or the disk. `whatFailed` opens the message. */
export function obstacleFromError(error: unknown, whatFailed: string): Obstacle {
  const cause = messageOf(error);
  const lock = /Unable to create '(.*\.lock)': File exists/.exec(cause)?.[1];
  if (lock) return obstacleFromLock(lock);
  return obstacle(`${whatFailed}: ${cause}`, 'Remove the cause that this names.');
}
