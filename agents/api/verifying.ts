/** `loop verify`: the verifier on a commit that no loop made. */

import { existsSync } from 'node:fs';
import type { Adopted, Executor, ForeignWork } from '../../executors/contract.ts';
import type { Action, Blocked, Check, Failed, VerifyView, Workspace } from '../../schemas/index.ts';
import { systemClock } from '../base/clock.ts';
import { removeTree } from '../base/disk.ts';
import { LoopError, usageError } from '../base/errors.ts';
import { defaultHome } from '../base/paths.ts';
import { newScratchFolder } from '../base/scratch.ts';
import { instant } from '../base/time.ts';
import { NO_OBJECTIONS } from '../loops/earlier-verdicts.ts';
import { commitHistory } from '../persist.ts';
import { worstOf } from '../policy/checks.ts';
import { gradeOfChecks } from '../policy/grades.ts';
import { checkLimit } from '../policy/limits.ts';
import { findEnclosingWorkspace } from '../requests/enclosing-workspace.ts';
import { resolveWorkspace } from '../requests/places.ts';
import { subjectWithoutAttempt } from '../runtime/caller.ts';
import { checkResult } from '../runtime/checking.ts';
import { CommandSpending } from '../runtime/command-spending.ts';
import { workspaceFor } from '../runtime/requirements.ts';
import { openRuntime, type Runtime } from '../runtime/runtime.ts';
import { Settings } from '../runtime/settings.ts';
import { artifactPath } from '../store/artifacts.ts';

const COMMAND = 'verify';

export interface VerifyRequest extends Omit<ForeignWork, 'workspace'> {
  /** A name or a folder. If it is left out, the workspace is found from the current folder. */
  workspace?: string;
  /** Whether a configured challenger, or a model in the verifier's role, is asked. */
  usesModels: boolean;
}

async function chooseWorkspace(settings: Settings, reference: string | undefined): Promise<Workspace> {
  const workspace =
    reference === undefined
      ? await findEnclosingWorkspace(settings, process.cwd())
      : workspaceFor(settings, resolveWorkspace(settings, reference, process.cwd()));
  if (!workspace) throw usageError('usage', 'No workspace was named.', 'Give its name or its folder.');
  return workspace;
}

const notVerified = ({ message, hint }: Failed | Blocked): LoopError =>
  new LoopError('cannot_verify', message, hint ?? 'Run it again.');

async function adoptWork({ settings, callExecutor }: Runtime, executor: Executor, work: ForeignWork): Promise<Adopted> {
  const { adopt } = executor;
  if (!adopt) {
    const hint = 'Use a home whose executor for code changes is the built-in one.';
    throw new LoopError('cannot_verify', `The ${executor.name} executor cannot verify others’ work.`, hint);
  }
  const subject = subjectWithoutAttempt(COMMAND, work.workspace);
  const limit = checkLimit(settings.config.policies, 'Reading the change');
  const adopted = await callExecutor({ executor, subject, limit }, (tools) => adopt(work, tools));
  if (adopted.kind === 'adopted') return adopted;
  const isBadInput = adopted.kind === 'blocked' || adopted.code === 'bad_input';
  throw isBadInput ? usageError('bad_request', adopted.message, adopted.hint ?? '') : notVerified(adopted);
}

/** The challenger's tests, for whoever mends the change. */
function listEvidence({ store }: Runtime, checks: Check[]): VerifyView['evidence'] {
  const files = checks.flatMap(({ outcome, objection }) => (outcome === 'review' && objection?.files) || []);
  const byName = new Map(files.map(({ path, content }) => [path, artifactPath(store.folder, content)]));
  return [...byName].map(([name, path]) => ({ name, path }));
}

/** A home that was named and is not there may be a mistyped one, whose settings were meant to apply. */
function noteMissingHome({ home }: Settings): string[] {
  if (home === defaultHome() || existsSync(home)) return [];
  return [`There is no home at ${home}, so the default settings were used.`];
}

async function verifyIn(runtime: Runtime, { usesModels, ...request }: VerifyRequest): Promise<VerifyView> {
  const { store, settings, callExecutor, clock, stopping } = runtime;
  const executor = settings.executors.requireDefaultFor('code change');
  const workspace = await chooseWorkspace(settings, request.workspace);
  const adopted = await adoptWork(runtime, executor, { ...request, workspace });
  const { text, checks, plan, result, base, commit } = adopted;
  const action: Action = {
    loop: COMMAND,
    attempt: 0,
    executor: executor.name,
    text,
    input: {},
    workspace,
    agent: null,
    untrusted: false,
    brief: text,
    checks,
    plan,
    started_at: instant(clock.now()),
  };
  const spending = new CommandSpending(store, settings, COMMAND);
  const found = await checkResult({
    settings,
    callExecutor,
    call: { subject: action, stop: stopping.signal, spending },
    executor,
    action,
    result,
    request: text,
    roles: usesModels ? settings.config.agents.roles : {},
    history: NO_OBJECTIONS,
  });
  if (found.kind !== 'checked') throw notVerified(found);
  return {
    outcome: worstOf(found.checks),
    grade: gradeOfChecks(found.checks),
    workspace: workspace.name ?? workspace.path,
    base,
    commit,
    request: text,
    checks: found.checks,
    evidence: listEvidence(runtime, found.checks),
    notes: [...noteMissingHome(settings), ...adopted.notes],
    cost_usd: spending.totalUsd,
  };
}

/**
 * It needs no home, and makes none. The home's state is used only if a model will be asked, since its ledger must then
 * know what is spent. `onOpen` is called before any work starts.
 */
export async function verifyCommit(
  home: string,
  request: VerifyRequest,
  onOpen: (runtime: Runtime) => void,
): Promise<VerifyView> {
  const settings = new Settings(home, { clock: systemClock, localOnly: true });
  settings.requireValid();
  const { challenger, verifier } = settings.config.agents.roles;
  const maySpend = request.usesModels && Boolean(challenger ?? verifier);
  const scratchState = maySpend ? undefined : newScratchFolder();
  try {
    const runtime = await openRuntime(home, { scratchState });
    onOpen(runtime);
    try {
      return await verifyIn(runtime, request);
    } finally {
      if (maySpend) await commitHistory(runtime);
    }
  } finally {
    if (scratchState) removeTree(scratchState);
  }
}
