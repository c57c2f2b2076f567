/** What a schema cannot check: that names refer to something, and that patterns compile. */

import { CronPattern } from 'croner';
import type { AgentsConfig, LoopsConfig, PoliciesConfig, ScheduleConfig, Watch } from '../../schemas/index.ts';
import { LoopError, messageOf } from '../base/errors.ts';
import { duration, SECOND } from '../base/time.ts';
import { unknownName } from '../base/validation.ts';
import type { Fault, Path } from '../base/violations.ts';
import { isWorkspacePath } from './workspaces.ts';

export interface ConfigFiles {
  policies: PoliciesConfig;
  loops: LoopsConfig;
  agents: AgentsConfig;
}

export interface ExecutorNames {
  all: string[];
  /** Those whose attempts can be handed to a remote worker. */
  forWorkers: string[];
}

/** The entry that the user has named. If there is none, the error suggests the nearest name. */
export function requireConfigured<Entry>(kind: string, name: string, entries: Record<string, Entry>): Entry {
  const [fault] = unknownName(kind, name, Object.keys(entries), []);
  if (fault) throw new LoopError('not_found', fault.message.replace('there', 'There'), fault.hint);
  return entries[name] as Entry;
}

function* badPattern(pattern: string, path: Path): Generator<Fault> {
  try {
    new RegExp(pattern);
  } catch (error) {
    yield { path, message: `${messageOf(error)}.`, hint: 'Write a JavaScript regular expression, in single quotes.' };
  }
}

function* badZone(timeZone: string | undefined, path: Path): Generator<Fault> {
  // Every cycle comes here, and the list takes a tenth of the time that a formatter does. It lacks only the aliases.
  if (!timeZone || timeZone === 'UTC' || Intl.supportedValuesOf('timeZone').includes(timeZone)) return;
  try {
    new Intl.DateTimeFormat('en', { timeZone });
  } catch {
    yield { path, message: `"${timeZone}" is not a time zone.`, hint: 'Write it as Europe/Berlin or UTC.' };
  }
}

function* unknownWorkspace(loops: LoopsConfig, reference: string | undefined, path: Path): Generator<Fault> {
  if (!isWorkspacePath(reference ?? ''))
    yield* unknownName('workspace', reference, Object.keys(loops.workspaces), path);
}

function* badCron(cron: string, path: Path, hint: string): Generator<Fault> {
  try {
    new CronPattern(cron);
  } catch (error) {
    yield { path, message: messageOf(error).replace(/^CronPattern: /, ''), hint };
  }
}

function* badTiming(schedule: ScheduleConfig, path: Path): Generator<Fault> {
  const { cron, also = [], every, timezone, starts, every_days, every_weeks } = schedule;
  const hint = 'Give either cron, such as "0 9 * * 1-5", or every, such as 30m.';
  if (Boolean(cron) === Boolean(every)) yield { path, message: 'a schedule needs exactly one timing.', hint };
  if (every && duration(every) < SECOND)
    yield { path: [...path, 'every'], message: 'the interval is too short.', hint };
  yield* badZone(timezone, [...path, 'timezone']);
  if (cron) yield* badCron(cron, [...path, 'cron'], hint);
  for (const other of also) yield* badCron(other, [...path, 'also'], hint);
  const skips = every_days ?? every_weeks;
  if (every && (also.length || skips)) yield { path, message: 'also, every_days and every_weeks need cron.', hint };
  if (skips && !starts) {
    const message = 'there is no day to count the days or weeks from.';
    yield { path, message, hint: 'Add one, such as starts: "2027-03-01T12:00:00.000Z".' };
  }
}

function* policyFaults(policies: PoliciesConfig, executors: string[]): Generator<Fault> {
  yield* badZone(policies.timezone, ['timezone']);
  yield* badZone(policies.notify.timezone, ['notify', 'timezone']);
  if ('owner' in policies.recipients) {
    const hint = 'Rename it. TELEGRAM_AUTHORIZED_USER_IDS says who you are.';
    yield { path: ['recipients', 'owner'], message: '"owner" is always you.', hint };
  }
  for (const name of Object.keys(policies.executors))
    yield* unknownName('executor', name, executors, ['executors', name]);
  for (const [index, { when }] of policies.rules.entries()) {
    for (const name of when.executor ?? [])
      yield* unknownName('executor', name, executors, ['rules', `${index}`, 'when', 'executor']);
  }
}

function* watchFaults({ field, ignore, below, above, equals }: Watch, path: string[]): Generator<Fault> {
  for (const pattern of ignore) yield* badPattern(pattern, [...path, 'ignore']);
  const hasBound = (below ?? above) !== undefined;
  if (field === undefined && (hasBound || equals !== undefined))
    yield { path, message: 'a condition needs a field to look at.', hint: 'Add one, such as field: value.' };
  if (hasBound && equals !== undefined)
    yield { path, message: 'equals cannot be used with below or above.', hint: 'Keep one kind of condition.' };
  if (below !== undefined && above !== undefined && below <= above)
    yield { path, message: `no number is both below ${below} and above ${above}.`, hint: 'Make two schedules.' };
}

function* scheduleFaults(loops: LoopsConfig, executors: string[]): Generator<Fault> {
  for (const [name, schedule] of Object.entries(loops.schedules)) {
    const path = ['schedules', name];
    const { loop, file, on_change } = schedule;
    yield* badTiming(schedule, path);
    yield* unknownName('executor', loop.executor, executors, [...path, 'loop', 'executor']);
    yield* unknownWorkspace(loops, loop.workspace, [...path, 'loop', 'workspace']);
    if (on_change) yield* watchFaults(on_change, [...path, 'on_change']);
    if (!file && !loop.text && !loop.steps && !loop.backlog)
      yield { path, message: `${name} has nothing to do.`, hint: 'Give it loop: { text: … }, or a file.' };
    if (loop.key) {
      const message = 'a key would let this schedule run only once.';
      yield { path: [...path, 'loop', 'key'], message, hint: 'Remove it.' };
    }
  }
}

function* loopFaults(loops: LoopsConfig, executors: string[]): Generator<Fault> {
  yield* unknownWorkspace(loops, loops.default_workspace, ['default_workspace']);
  for (const [index, route] of loops.routes.entries()) {
    const path = ['routes', `${index}`];
    yield* badPattern(route.match, [...path, 'match']);
    yield* unknownName('executor', route.executor, executors, [...path, 'executor']);
    yield* unknownWorkspace(loops, route.workspace, [...path, 'workspace']);
  }
  // These names become parts of file names.
  for (const section of ['schedules', 'probes'] as const) {
    const name = Object.keys(loops[section]).find((each) => !/^[\p{L}\p{N}_-]{1,60}$/u.test(each));
    if (name !== undefined)
      yield { path: [section, name], message: `"${name}" cannot be a name.`, hint: 'Use letters, digits, - and _.' };
  }
  for (const [name, { workspace, kind, command }] of Object.entries(loops.probes)) {
    const path = ['probes', name];
    yield* unknownWorkspace(loops, workspace, [...path, 'workspace']);
    if (kind === 'command' && !command)
      yield { path, message: `${name} has no command.`, hint: 'Add one that prints one request a line.' };
  }
  yield* scheduleFaults(loops, executors);
}

/** A coding agent is given text alone. */
function* visionFaults({ agents, models, roles }: AgentsConfig): Generator<Fault> {
  for (const name of roles.vision ?? []) {
    if (Object.hasOwn(models, name) || !Object.hasOwn(agents, name)) continue;
    const message = `pictures need a model, and ${name} is an agent.`;
    yield { path: ['roles', 'vision'], message, hint: 'Name one of models that can see.' };
  }
}

/** The models that can be asked a question, which the embeddings model cannot. */
export const chatModelsOf = ({ models, roles }: AgentsConfig): string[] =>
  Object.keys(models).filter((name) => !roles.embeddings?.includes(name));

function* embeddingsFaults({ agents, models, roles }: AgentsConfig): Generator<Fault> {
  const { embeddings: [name, ...others] = [], ...otherRoles } = roles;
  if (name === undefined) return;
  const path = ['roles', 'embeddings'];
  const hint = 'Name an embeddings model of the provider openai, google or openai-compatible.';
  if (others.length) {
    const message = 'the vectors of different models cannot be compared, so no model can stand in for another.';
    yield { path, message, hint: 'Name one.' };
  }
  if (!Object.hasOwn(models, name) && Object.hasOwn(agents, name))
    yield { path, message: `embeddings need a model, and ${name} is an agent.`, hint };
  if (models[name]?.provider === 'anthropic')
    yield { path, message: `${name} is a model of Anthropic, which has none for embeddings.`, hint };
  const isInOtherRole = Object.values(otherRoles).some((names) => names.includes(name));
  const isAgentsModel = Object.values(agents).some(({ kind, model }) => kind === 'builtin' && model === name);
  if (isInOtherRole || isAgentsModel) {
    const message = `${name} is also used to write text, and an embeddings model cannot do that.`;
    yield { path, message, hint: 'Add a model of its own for embeddings, such as text-embedding-3-small or bge-m3.' };
  }
}

function* roleFaults({ agents, models, roles, remote }: AgentsConfig): Generator<Fault> {
  const answerers = [...Object.keys(models), ...Object.keys(agents)];
  for (const [role, names] of Object.entries(roles)) {
    for (const name of names) {
      const mayBeOnWorkers = role === 'challenger' && remote !== undefined;
      if (!mayBeOnWorkers) yield* unknownName('model or agent', name, answerers, ['roles', role]);
      if (role !== 'challenger' || Object.hasOwn(agents, name) || !Object.hasOwn(models, name)) continue;
      const hint = `Add an agent such as critic: { kind: builtin, model: ${name} }, and name that.`;
      yield { path: ['roles', role], message: `a challenger must be an agent, and ${name} is a model.`, hint };
    }
  }
}

function* modelFaults({ models, mcp }: AgentsConfig): Generator<Fault> {
  for (const [name, { provider, base_url }] of Object.entries(models)) {
    const hint = 'Add the server’s, such as http://127.0.0.1:11434/v1.';
    if (provider === 'openai-compatible' && !base_url)
      yield { path: ['models', name], message: `${name} has no base_url.`, hint };
  }
  for (const [name, { command, url }] of Object.entries(mcp)) {
    if (Boolean(command) === Boolean(url))
      yield { path: ['mcp', name], message: `${name} needs a command or a url.`, hint: 'Give exactly one.' };
  }
}

function* agentFaults(config: AgentsConfig, forWorkers: string[]): Generator<Fault> {
  const { agents, order, remote } = config;
  const modelNames = chatModelsOf(config);
  for (const [index, name] of order.entries())
    yield* unknownName('agent', name, Object.keys(agents), ['order', `${index}`]);
  for (const [name, { kind, command, model }] of Object.entries(agents)) {
    const path = ['agents', name];
    if (kind === 'builtin')
      yield* unknownName('model', model ?? modelNames[0] ?? 'main', modelNames, [...path, 'model']);
    if ((kind === 'command' || kind === 'acp') && !command)
      yield { path, message: `${name} has no command.`, hint: 'Add one, such as command: [my-agent, --quiet].' };
  }
  for (const name of remote?.executors ?? [])
    yield* unknownName('executor for workers', name, forWorkers, ['remote', 'executors']);
}

export function* faultsInConfig(
  { agents, policies, loops }: ConfigFiles,
  executors: ExecutorNames,
): Generator<{ file: keyof ConfigFiles; fault: Fault }> {
  for (const fault of [...roleFaults(agents), ...visionFaults(agents)]) yield { file: 'agents', fault };
  for (const fault of embeddingsFaults(agents)) yield { file: 'agents', fault };
  for (const fault of modelFaults(agents)) yield { file: 'agents', fault };
  for (const fault of agentFaults(agents, executors.forWorkers)) yield { file: 'agents', fault };
  for (const fault of policyFaults(policies, executors.all)) yield { file: 'policies', fault };
  for (const fault of loopFaults(loops, executors.all)) yield { file: 'loops', fault };
}
