/** Turns each schedule's instants into loops: one at most for each, in the transaction that moves the schedule on. */
import { spawn } from 'node:child_process';
import type { Loop, ScheduleConfig, SchedulePlace } from '../../schemas/index.ts';
import { LoopError } from '../base/errors.ts';
import { absolutePath } from '../base/paths.ts';
import { instant, localTime, MINUTE } from '../base/time.ts';
import { findWorkspace } from '../config/workspaces.ts';
import { createLoop } from '../loops/lifecycle.ts';
import { closeIncidents, notify, openIncident } from '../loops/notices.ts';
import { instantAfter, latestInstant, timingOf } from '../policy/timing.ts';
import { isClosed } from '../policy/transitions.ts';
import { mergeRequests, requestFile, requestIn, toEvent } from '../requests/checking.ts';
import { draftLoop } from '../requests/drafting.ts';
import { guardSource } from '../runtime/faults.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { statePaths, statePrefixes } from '../store/layout.ts';
import { withProcessLock } from '../store/process-lock.ts';
import type { Snapshot } from '../store/reader.ts';
import type { Transaction } from '../store/transaction.ts';

/** An instant that is older than this when it is first seen was missed. */
const ON_TIME_MS = 10 * MINUTE;
const GATE_TIMEOUT_MS = MINUTE;

type Gate = 'open' | 'shut' | { broken: string };

export function nextInstant(config: ScheduleConfig, after: number): string | null {
  const next = instantAfter(config, after);
  return next === null ? null : instant(next);
}

/** A schedule counts from when it is first seen, or its timing is changed. */
export function scheduleState(state: Snapshot, name: string, config: ScheduleConfig, now: number): SchedulePlace {
  const known = state.read(statePaths.schedule(name));
  if (known?.timing === timingOf(config)) return known;
  const fresh = { name, timing: '', paused: false, next: null, last: null, skipped: null, loop: null, ...known };
  return { ...fresh, timing: timingOf(config), next: fresh.paused ? null : nextInstant(config, now) };
}

export function stillOpen(state: Snapshot, { loop }: SchedulePlace): Loop | undefined {
  const last = loop ? state.loop(loop) : undefined;
  return last && !isClosed(last.status) ? last : undefined;
}

export function startLoop(
  runtime: Runtime,
  tx: Transaction,
  schedule: SchedulePlace,
  config: ScheduleConfig,
  at: string,
): Loop {
  const { name } = schedule;
  const file = config.file ? requestIn(requestFile(absolutePath(config.file, runtime.home))) : {};
  const event = toEvent(
    runtime,
    { ...mergeRequests(file, config.loop), key: undefined },
    { origin: { source: 'schedule', name }, seed: `schedule:${name}:${at}` },
  );
  const last = schedule.loop ? tx.loop(schedule.loop) : undefined;
  const last_success = last?.status === 'done' ? last.id : (last?.recurs?.last_success ?? null);
  const loop =
    tx.loop(event.id) ??
    createLoop(tx, { ...draftLoop(runtime, tx, event, at), recurs: { last_success, watch: config.on_change } });
  tx.put(statePaths.schedule(name), {
    ...schedule,
    last: at,
    skipped: null,
    loop: loop.id,
    failures: last?.status === 'failed' ? (schedule.failures ?? 0) + 1 : undefined,
  });
  return loop;
}

/** Why this instant makes no loop, apart from the gate. */
function reasonToSkip(
  state: Snapshot,
  schedule: SchedulePlace,
  config: ScheduleConfig,
  latest: number,
  now: number,
): string | undefined {
  const { rewound_from = '' } = schedule;
  // The clock is past that time again, so it was the earlier time that was wrong.
  if (instant(latest) <= rewound_from && rewound_from <= instant(now))
    return 'skipped, because the clock had been behind';
  if (config.missed === 'skip' && now - latest > ON_TIME_MS) return 'missed, because no cycle ran then';
  const open = stillOpen(state, schedule);
  return open && `skipped, because ${open.id} is still open`;
}

function fire(
  runtime: Runtime,
  tx: Transaction,
  before: SchedulePlace,
  config: ScheduleConfig,
  latest: number,
  gate: Gate,
): void {
  const { name } = before;
  const schedule = { ...before, next: nextInstant(config, latest), last: instant(latest) };
  if (before.next && before.next < schedule.last)
    tx.log(
      'missed',
      null,
      `Schedule ${name} missed its instants from ${localTime(before.next)} until ${localTime(latest)}`,
    );
  let broken = typeof gate === 'object' ? gate.broken : undefined;
  let skipped =
    reasonToSkip(tx, schedule, config, latest, tx.now) ??
    (gate === 'shut' ? 'skipped by its gate' : broken && `skipped: ${broken}`);
  try {
    if (!skipped) startLoop(runtime, tx, schedule, config, schedule.last);
  } catch (error) {
    if (!(error instanceof LoopError) || error.exitCode !== 2) throw error;
    broken = runtime.secrets.redact(error.message);
    skipped = `skipped: ${broken}`;
  }
  if (broken)
    openIncident(tx, {
      code: 'schedule',
      subject: name,
      message: `Schedule ${name} cannot run: ${broken}`,
      hint: 'Correct it in config/loops.yaml.',
    });
  else closeIncidents(tx, ({ code, subject }) => code === 'schedule' && subject === name);
  if (!skipped) return;
  tx.put(statePaths.schedule(name), { ...schedule, skipped });
  tx.log('skipped', null, `Schedule ${name} at ${localTime(latest)}: ${skipped}`);
  const open = stillOpen(tx, schedule);
  if (open && skipped !== before.skipped)
    notify(tx, {
      kind: 'alert',
      loop: open.id,
      text: `Schedule ${name} was ${skipped}.\n${open.why} ${open.hint ?? ''}`,
    });
}

/** The owner's own command, so it runs as the owner, outside the sandbox. */
function askGate({ home, config, env }: Runtime, { gate = '', loop }: ScheduleConfig): Promise<Gate> {
  const reference = loop.workspace ?? config.loops.default_workspace;
  const cwd = (reference && findWorkspace(home, config.loops, reference)?.path) || home;
  return new Promise((resolve) => {
    const child = spawn('/bin/sh', ['-c', gate], { cwd, env, stdio: 'ignore', detached: true });
    const timer = setTimeout(() => child.pid && process.kill(-child.pid, 'SIGKILL'), GATE_TIMEOUT_MS);
    const end = (result: Gate): void => {
      clearTimeout(timer);
      resolve(result);
    };
    child.on('error', () => end({ broken: `its gate could not be started in ${cwd}.` }));
    child.on('exit', (code) => {
      if (code === null) end({ broken: 'its gate did not finish within a minute.' });
      else end(code === 126 || code === 127 ? { broken: 'its gate’s command was not found.' } : code ? 'shut' : 'open');
    });
  });
}

async function fireIfDue(runtime: Runtime, name: string, config: ScheduleConfig): Promise<void> {
  const { store } = runtime;
  const now = Date.now();
  const schedule = scheduleState(store.refresh(), name, config, now);
  if (!schedule.next || Date.parse(schedule.next) > now) return;
  const latest = latestInstant(config, Date.parse(schedule.next), now);
  const gate =
    config.gate && !reasonToSkip(store, schedule, config, latest, now) ? await askGate(runtime, config) : 'open';
  await store.transact((tx) => {
    const current = scheduleState(tx, name, config, now);
    if (current.next === schedule.next) fire(runtime, tx, current, config, latest, gate);
  });
}

export async function observeSchedules(runtime: Runtime): Promise<void> {
  const { store } = runtime;
  const { schedules } = runtime.config.loops;
  const due = await store.transact((tx) => {
    for (const { name } of tx.all(statePrefixes.schedules).filter(({ name }) => !Object.hasOwn(schedules, name))) {
      tx.remove(statePaths.schedule(name));
      tx.log('unscheduled', null, `Schedule ${name} was removed`);
      closeIncidents(tx, ({ code, subject }) => code === 'schedule' && subject === name);
    }
    return Object.entries(schedules).filter(([name, config]) => {
      const schedule = scheduleState(tx, name, config, tx.now);
      if (schedule.timing !== tx.read(statePaths.schedule(name))?.timing) {
        tx.put(statePaths.schedule(name), schedule);
        tx.log('scheduled', null, `Schedule ${name} runs ${config.every ? '' : 'at '}${schedule.timing}`);
      }
      return schedule.next !== null && schedule.next <= tx.at;
    });
  });
  for (const [name, config] of due) {
    if (!config.gate) await guardSource(runtime, `schedule ${name}`, () => fireIfDue(runtime, name, config));
    else
      runtime.chores.start(`schedule ${name}`, 1000, () =>
        withProcessLock(store.work, `gate-${name}`, 100, () => fireIfDue(runtime, name, config)),
      );
  }
}
