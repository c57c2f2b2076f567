/** What a schema cannot check: that names refer to something, and that patterns compile. */
import { CronPattern } from 'croner';
import type { AgentsConfig, LoopsConfig, PoliciesConfig, ScheduleConfig } from '../../schemas/index.ts';
import { LoopError, messageOf } from '../base/errors.ts';
import { duration, SECOND } from '../base/time.ts';
import { unknownName } from '../base/validation.ts';
import type { Fault, Path } from '../base/violations.ts';

export interface ConfigFiles {
  policies: PoliciesConfig;
  loops: LoopsConfig;
  agents: AgentsConfig;
}

/** The entry that the user has named. */
export function requireConfigured<Entry>(kind: string, name: string, entries: Record<string, Entry>): Entry {
  for (const { message, hint } of unknownName(kind, name, Object.keys(entries), []))
    throw new LoopError('not_found', message.replace('there', 'There'), hint);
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
  try {
    if (timeZone) new Intl.DateTimeFormat('en', { timeZone });
  } catch {
    yield { path, message: `"${timeZone}" is not a time zone.`, hint: 'Write it as Europe/Berlin or UTC.' };
  }
}

function* badTiming(schedule: ScheduleConfig, at: (...keys: string[]) => Path): Generator<Fault> {
  const hint = 'Give either cron, such as "0 9 * * 1-5", or every, such as 30m.';
  if (!schedule.cron === !schedule.every) yield { path: at(), message: 'a schedule needs exactly one timing.', hint };
  if (schedule.every && duration(schedule.every) < SECOND)
    yield { path: at('every'), message: 'the interval is too short.', hint };
  yield* badZone(schedule.timezone, at('timezone'));
  try {
    if (schedule.cron) new CronPattern(schedule.cron);
  } catch (error) {
    yield { path: at('cron'), message: messageOf(error).replace(/^CronPattern: /, ''), hint };
  }
}

function* policyFaults({ policies }: ConfigFiles, executors: string[]): Generator<Fault> {
  yield* badZone(policies.notify.timezone, ['notify', 'timezone']);
  if ('owner' in policies.recipients) {
    yield {
      path: ['recipients', 'owner'],
      message: '"owner" is always you.',
      hint: 'Rename it. TELEGRAM_AUTHORIZED_USER_IDS says who you are.',
    };
  }
  for (const name of Object.keys(policies.executors))
    yield* unknownName('executor', name, executors, ['executors', name]);
  for (const [index, { when }] of policies.rules.entries()) {
    for (const name of when.executor ?? [])
      yield* unknownName('executor', name, executors, ['rules', `${index}`, 'when', 'executor']);
  }
}

function* loopFaults({ loops }: ConfigFiles, executors: string[]): Generator<Fault> {
  const workspace = (name: string | undefined, path: Path): Iterable<Fault> =>
    /^[/~.]/.test(name ?? '') ? [] : unknownName('workspace', name, Object.keys(loops.workspaces), path);
  yield* workspace(loops.default_workspace, ['default_workspace']);
  for (const [index, route] of loops.routes.entries()) {
    const at = (key: string): Path => ['routes', `${index}`, key];
    yield* badPattern(route.match, at('match'));
    yield* unknownName('executor', route.executor, executors, at('executor'));
    yield* workspace(route.workspace, at('workspace'));
  }
  for (const section of ['schedules', 'probes'] as const) {
    const name = Object.keys(loops[section]).find((each) => !/^[\p{L}\p{N}_-]{1,60}$/u.test(each));
    if (name !== undefined)
      yield { path: [section, name], message: `"${name}" cannot be a name.`, hint: 'Use letters, digits, - and _.' };
  }
  for (const [name, probe] of Object.entries(loops.probes)) {
    yield* workspace(probe.workspace, ['probes', name, 'workspace']);
    if (probe.kind === 'command' && !probe.command)
      yield {
        path: ['probes', name],
        message: `${name} has no command.`,
        hint: 'Add one that prints one request a line.',
      };
  }
  for (const [name, schedule] of Object.entries(loops.schedules)) {
    const at = (...keys: string[]): Path => ['schedules', name, ...keys];

    yield* badTiming(schedule, at);
    yield* unknownName('executor', schedule.loop.executor, executors, at('loop', 'executor'));
    yield* workspace(schedule.loop.workspace, at('loop', 'workspace'));
    for (const pattern of schedule.on_change?.ignore ?? []) yield* badPattern(pattern, at('on_change', 'ignore'));
    if (!schedule.file && !schedule.loop.text && !schedule.loop.steps)
      yield { path: at(), message: `${name} has nothing to do.`, hint: 'Give it loop: { text: … }, or a file.' };
    if (schedule.loop.key)
      yield { path: at('loop', 'key'), message: 'a key would let this schedule run only once.', hint: 'Remove it.' };
  }
}

function* agentFaults({ agents: { agents, order, models, roles, mcp } }: ConfigFiles): Generator<Fault> {
  for (const [role, names] of Object.entries(roles)) {
    for (const name of names)
      yield* unknownName('model or agent', name, [...Object.keys(models), ...Object.keys(agents)], ['roles', role]);
  }
  for (const [name, { provider, base_url }] of Object.entries(models)) {
    if (provider === 'openai-compatible' && !base_url)
      yield {
        path: ['models', name],
        message: `${name} has no base_url.`,
        hint: 'Add the server’s, such as http://127.0.0.1:11434/v1.',
      };
  }
  for (const [name, { command, url }] of Object.entries(mcp)) {
    if (!command === !url)
      yield { path: ['mcp', name], message: `${name} needs a command or a url.`, hint: 'Give exactly one.' };
  }
  for (const [index, name] of order.entries())
    yield* unknownName('agent', name, Object.keys(agents), ['order', `${index}`]);
  for (const [name, { kind, command, model }] of Object.entries(agents)) {
    if (kind === 'builtin')
      yield* unknownName('model', model ?? Object.keys(models)[0] ?? 'main', Object.keys(models), [
        'agents',
        name,
        'model',
      ]);
    if (kind === 'command' && !command)
      yield {
        path: ['agents', name],
        message: `${name} has no command.`,
        hint: 'Add one, such as command: [my-agent, --quiet].',
      };
  }
}

export function* faultsIn(files: ConfigFiles, executors: string[]): Generator<[keyof ConfigFiles, Fault]> {
  for (const fault of agentFaults(files)) yield ['agents', fault];
  const attempters = executors.filter((name) => !['messaging', 'planner', 'workflow'].includes(name));
  for (const name of files.agents.remote?.executors ?? []) {
    for (const fault of unknownName('executor for workers', name, attempters, ['remote', 'executors']))
      yield ['agents', fault];
  }
  for (const fault of policyFaults(files, executors)) yield ['policies', fault];
  for (const fault of loopFaults(files, executors)) yield ['loops', fault];
}
