/** What a schema cannot check: that names refer to something, and that patterns compile. */
import type { AgentsConfig, LoopsConfig, PoliciesConfig } from '../../schemas/index.ts';
import { messageOf } from '../errors.ts';
import { nearest } from '../words.ts';
import type { Fault, Path } from './explain.ts';

export interface Settings {
  policies: PoliciesConfig;
  loops: LoopsConfig;
  agents: AgentsConfig;
}

export function* unknownName(kind: string, name: string | undefined, known: string[], path: Path): Generator<Fault> {
  if (name === undefined || known.includes(name)) return;
  const guess = known.length ? ` Did you mean "${nearest(name, known)}"?` : '';
  const hint = known.length ? `Choose from ${known.join(', ')}.` : `Configure the ${kind} first.`;
  yield { path, message: `there is no ${kind} named "${name}".${guess}`, hint };
}

function* badPattern(pattern: string, path: Path): Generator<Fault> {
  try {
    new RegExp(pattern);
  } catch (error) {
    yield { path, message: `${messageOf(error)}.`, hint: 'Write a JavaScript regular expression, in single quotes.' };
  }
}

function* policyFaults({ policies }: Settings, executors: string[]): Generator<Fault> {
  for (const name of Object.keys(policies.executors))
    yield* unknownName('executor', name, executors, ['executors', name]);
  for (const [index, { when }] of policies.rules.entries()) {
    for (const name of when.executor ?? [])
      yield* unknownName('executor', name, executors, ['rules', `${index}`, 'when', 'executor']);
  }
}

function* loopFaults({ loops }: Settings, executors: string[]): Generator<Fault> {
  const workspace = (name: string | undefined, path: Path): Iterable<Fault> =>
    /^[/~.]/.test(name ?? '') ? [] : unknownName('workspace', name, Object.keys(loops.workspaces), path);
  yield* workspace(loops.default_workspace, ['default_workspace']);
  for (const [index, route] of loops.routes.entries()) {
    const at = (key: string): Path => ['routes', `${index}`, key];
    yield* badPattern(route.match, at('match'));
    yield* unknownName('executor', route.executor, executors, at('executor'));
    yield* workspace(route.workspace, at('workspace'));
  }
}

export function* faultsIn(files: Settings, executors: string[]): Generator<[keyof Settings, Fault]> {
  for (const fault of policyFaults(files, executors)) yield ['policies', fault];
  for (const fault of loopFaults(files, executors)) yield ['loops', fault];
}
