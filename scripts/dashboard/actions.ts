/** The routes by which the owner changes something. */

import type { Operation } from '../../agents/api/acting.ts';
import { accept, act, answer, approve, cancel, localUser, pause, resolve, retry } from '../../agents/api/acting.ts';
import { submit } from '../../agents/api/submitting.ts';
import type { PauseView, ShowView } from '../../schemas/index.ts';
import { type ApiRequest, notFoundError, textIn } from './route.ts';

/** Each is given the text that was typed beside its button. */
const OPERATIONS = new Map<string, (text: string) => Operation>([
  ['approve', () => approve],
  ['answer', answer],
  ['accept', () => accept],
  ['cancel', () => cancel],
  ['retry', (note) => retry(note || undefined)],
  ['happened', () => resolve(true)],
  ['again', () => resolve(false)],
]);

export function actOnLoop({ runtime, params: { operation = '', id = '' }, body }: ApiRequest): Promise<ShowView> {
  const createOperation = OPERATIONS.get(operation);
  if (!createOperation) throw notFoundError();
  const text = textIn(body);
  return act(runtime, id, createOperation(text), localUser('dashboard'));
}

export const enqueue = ({ runtime, body }: ApiRequest): Promise<ShowView> => submit(runtime, body, 'dashboard');

export const setPaused = ({ runtime, body }: ApiRequest): Promise<PauseView> =>
  pause(runtime, body.paused === true, localUser('dashboard'));
