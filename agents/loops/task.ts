/** Gathers what an executor is told about a loop, and has it fix the brief and the checks. */
import { type Executor, failed, needsSetup, type Prepared, Setback, type Task } from '../../executors/contract.ts';
import type { Blocked, Data, Failed, Loop, Workspace } from '../../schemas/index.ts';
import { createPrompts } from '../capabilities/prompts.ts';
import { conform } from '../config/document.ts';
import { findWorkspace } from '../config/workspaces.ts';
import type { Runtime } from '../runtime.ts';
import { places } from '../store/layout.ts';
import type { Snapshot } from '../store/reader.ts';
import { supervised } from '../supervision.ts';
import { MINUTE } from '../time.ts';
import { clip } from '../words.ts';
import { answerOf } from './records.ts';

const LONGEST_CONTEXT = 6000;

export function executorOf({ executors, config }: Runtime, name: string): Executor {
  const executor = executors.get(name);
  if (!executor) {
    throw new Setback(
      needsSetup(
        `The ${name} executor is not installed.`,
        'Install it, or cancel the loop and enqueue it with another --executor.',
      ),
    );
  }
  if (config.policies.executors[name]?.enabled === false) {
    throw new Setback(
      needsSetup(
        `The ${name} executor is turned off.`,
        `Set executors.${name}.enabled to true in config/policies.yaml.`,
      ),
    );
  }
  return executor;
}

export function workspaceOf({ home, config }: Runtime, loop: Pick<Loop, 'workspace'>): Workspace | null {
  const reference = loop.workspace ?? config.loops.default_workspace;
  const workspace = reference ? findWorkspace(home, config.loops, reference) : null;
  if (reference && !workspace) {
    throw new Setback(
      needsSetup(`There is no workspace named "${reference}".`, 'Add it under workspaces in config/loops.yaml.'),
    );
  }
  return workspace;
}

function latestWork(state: Snapshot, loop: Loop | undefined): Data | null {
  for (let action = loop?.actions ?? 0; loop && action > 0; action--) {
    const outcome = state.read(places.record(loop.id, action, 'result'))?.outcome;
    const work = outcome?.kind === 'produced' ? outcome.output : outcome?.kind === 'failed' && outcome.kept;
    if (work) return work;
  }
  return null;
}

/** The loops whose answers this one builds on: the one that it follows, and the sibling steps before it. */
const forerunners = (state: Snapshot, loop: Loop): Loop[] =>
  [loop.follows, ...(loop.parent ? loop.after : [])].flatMap((id) => (id && state.loop(id)) || []);

function contextOf(state: Snapshot, loop: Loop, earlier: Loop[]): string {
  const sections = earlier.slice(0, 10).map((other) => {
    const answer = answerOf(state, other)?.summary ?? `It is ${other.status}. ${other.why}`;
    return `## Earlier request\n${clip(other.text, 2000)}\n\nWhat came of it:\n${clip(answer, LONGEST_CONTEXT)}`;
  });
  for (const { question, answer } of loop.answers)
    sections.push(`## The owner was asked\n${question}\n\nThey answered: ${answer}`);
  if (loop.notes.length) sections.push(`## From the owner\n${loop.notes.map((note) => `- ${note}`).join('\n')}`);
  if (loop.last_failure) sections.push(`## Why the last attempt did not count\n${loop.last_failure.message}`);
  return sections.join('\n\n');
}

function taskFor(runtime: Runtime, loop: Loop): Task {
  const { store } = runtime;
  const earlier = forerunners(store, loop);
  const followed = earlier.find(({ id, executor }) => id === loop.follows && executor === loop.executor);
  return {
    loop: loop.id,
    attempt: loop.actions + 1,
    executor: loop.executor,
    text: loop.text,
    input: structuredClone(loop.input),
    workspace: workspaceOf(runtime, loop),
    brief: createPrompts(runtime.home).render('brief', { goal: loop.text, context: contextOf(store, loop, earlier) }),
    checks: loop.checks,
    agent: loop.agent,
    untrusted: loop.untrusted || earlier.some(({ untrusted }) => untrusted),
    last_failure: loop.last_failure,
    answers: loop.answers,
    guided: loop.notes.length > 0 || followed !== undefined,
    previous: latestWork(store, loop) ?? latestWork(store, followed),
  };
}

/** Changes nothing, so it also tells whether a loop that waits for set-up could now go on. */
export async function prepare(runtime: Runtime, loop: Loop): Promise<(Prepared & { task: Task }) | Failed | Blocked> {
  try {
    const executor = executorOf(runtime, loop.executor);
    const task = taskFor(runtime, loop);
    const fault = conform(executor.input, task.input);
    if (fault)
      return failed({
        code: 'bad_input',
        message: `In its input, ${fault.message}`,
        hint: fault.hint,
        retryable: false,
      });
    const prepared = await supervised(runtime, { executor, subject: task, timeoutMs: MINUTE }, (tools) =>
      executor.prepare(task, tools),
    );
    return prepared.kind === 'prepared' ? { ...prepared, task } : prepared;
  } catch (error) {
    if (error instanceof Setback) return error.outcome;
    throw error;
  }
}
