/**
 * Tells free text, from which the home's secrets are struck, from ids and structure, which must stay exactly as they
 * are. A variable named like a secret may well hold a date, a commit id or a branch's name.
 */

import type { Executor } from '../../executors/contract.ts';
import type { IsStructure } from '../base/secrets.ts';

/** The fields of requests, steps and executors' replies that hold a name, an id, a time or a path. */
const STRUCTURE = new Set([
  ...['id', 'key', 'after', 'follow', 'at', 'due', 'priority', 'executor', 'agent', 'workspace'],
  ...['agents', 'timeout'],
  ...['kind', 'code', 'outcome', 'verdict', 'waiting_for', 'recheck', 'until', 'retry_at', 'of', 'sha256'],
  ...['approval', 'recipient', 'changed', 'earns', 'base', 'commit', 'branch'],
]);

/** The fields whose shape belongs to an executor. All that is in them is free text, unless the executor says not. */
const EXECUTORS_DATA = new Set(['input', 'params', 'plan', 'output', 'kept', 'binds', 'parts', 'detail']);

/** The fields of commands' output that are read by people. What is stored was cleaned on its way in. */
const PROSE = new Set([
  ...['text', 'title', 'summary', 'why', 'hint', 'message', 'remedy', 'detail', 'says', 'effect'],
  ...['notes', 'warnings', 'problem', 'diff', 'account', 'excerpt', 'claim', 'quote', 'request', 'latest'],
  ...['news', 'question', 'answer'],
]);

/** A URL, unlike a path or a name, often carries a token. */
export const isUrl = (text: string): boolean => /:\/\/|\?\w+=/.test(text);

/** A workflow's steps are requests, though they travel in its input and its plan. */
const withinStep = (keys: string[]): string[] =>
  ['input', 'plan'].includes(keys[0] ?? '') && keys[1] === 'steps' ? keys.slice(2) : keys;

/** For a request, or for what an executor hands back. `identifiers` are that executor's own. */
export function structureOfExchange(executors: Iterable<Executor>, identifiers: readonly string[] = []): IsStructure {
  const all = [...executors];
  const pathFields = all.flatMap((executor) => executor.pathFields ?? []);
  // An input may be for any executor.
  const inInputs = [...pathFields, ...all.flatMap((executor) => executor.identifiers ?? [])];
  const elsewhere = [...pathFields, ...identifiers];
  return (keys, text) => {
    const field = keys.at(-1) ?? '';
    const isExecutorsData = withinStep(keys).some((key) => EXECUTORS_DATA.has(key));
    const named = keys.includes('input') ? inInputs : elsewhere;
    return isExecutorsData ? named.includes(field) && !isUrl(text) : STRUCTURE.has(field);
  };
}

export const structureOfView: IsStructure = (keys) => !PROSE.has(keys.at(-1) ?? '');
