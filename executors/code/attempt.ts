/** One attempt: a private checkout, a baseline, the agent, and a commit of whatever it left. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Artifact, Blocked, CodeOutput, Failed } from '../../schemas/index.ts';
import type { AgentRun } from '../capabilities/coding-agents.ts';
import { failed, Setback } from '../contract.ts';
import { bytesOf, readable } from '../shared/bytes.ts';
import { endOf, howItFailed, some } from '../shared/check.ts';
import { Checkout, repositoryOf } from '../shared/checkout.ts';
import { isRemote } from '../shared/survey.ts';
import { ticketIn } from '../shared/tracker.ts';
import { environmentFault, runTrial, type Trial } from '../shared/trial.ts';
import { saveBaseline } from './baseline.ts';
import { addedText, Commits } from './commits.ts';
import { lstatOrNull } from './disk.ts';
import { type Excess, measureCheckout } from './limits.ts';
import { savePatch } from './proposal.ts';
import { Refs } from './refs.ts';
import { type CodeAction, type CodeResult, type CodeTools, ownBranch, subjectOf, workspaceOf } from './types.ts';

type Outcome = CodeResult | Failed | Blocked;

class Attempt {
  private readonly keptRef: string;

  constructor(
    private readonly action: CodeAction,
    private readonly commits: Commits,
    private readonly refs: Refs,
    private readonly tools: CodeTools,
  ) {
    this.keptRef = `refs/loop/${action.loop}/${action.attempt}`;
  }

  /** What the change is measured against, and the tree that the agent starts with. */
  async footing(): Promise<{ base: string; start: string; isReplayed: boolean }> {
    const { commits, action, tools } = this;
    const workspace = workspaceOf(action);
    const { from, target } = action.plan;
    let { base } = action.plan;
    if (isRemote(workspace)) {
      const fetched = `refs/loop/${action.loop}/target`;
      this.refs.unlockOwn(fetched);
      this.refs.flushObjects();
      await tools.git.fetch(workspace.path, workspace.settings.remote, [`+refs/heads/${target}:${fetched}`]);
      this.refs.flush(fetched);
      base = await commits.git('rev-parse', fetched);
    }
    if (!from) return { base, start: base, isReplayed: false };
    // History must not carry a secret that the owner has asked to have taken out.
    const isClean = !tools.secrets.find(addedText(await commits.searchablePatch(from.base, from.commit))).length;
    if (isClean && !from.replay && (from.base === base || workspace.settings.land === 'branch'))
      return { base: from.base, start: from.commit, isReplayed: false };
    const tree = await commits.replay(from.base, from.commit, base);
    return {
      base,
      start: tree && isClean ? await this.commit(tree, base) : base,
      isReplayed: Boolean(tree) && from.replay,
    };
  }

  commit(tree: string, parent: string): Promise<string> {
    return this.commits.commit(tree, parent, `${subjectOf(this.action)}\n\nLoop: ${this.action.loop}\n`);
  }

  async keep(base: string, commit: string): Promise<{ output: CodeOutput; patch: Artifact }> {
    const { commits, action, tools } = this;
    const { target } = action.plan;
    this.refs.unlockOwn(this.keptRef);
    await this.refs.move(this.keptRef, commit);
    const [changes, patch] = await Promise.all([commits.changes(base, commit), commits.patchBytes(base, commit)]);
    const ontoTarget = target && ['merge', 'push'].includes(workspaceOf(action).settings.land);
    const output = {
      branch: ontoTarget ? target : ownBranch(action),
      commit,
      files: changes.map(({ path }) => readable(path)),
      base,
      target,
    };
    return { output, patch: await savePatch(patch, tools) };
  }

  async conclude(base: string, commit: string, run?: Partial<AgentRun>, excess?: Excess | null): Promise<Outcome> {
    const { output, patch } = await this.keep(base, commit);
    const evidence = [patch, ...(run?.log ? [run.log] : [])];
    const where = output.files.length ? `Its work is kept as ${this.keptRef} (${commit.slice(0, 10)}).` : undefined;
    if (run?.setback?.kind === 'blocked') return run.setback;
    const leftOut = excess && `${excess.message} ${whatWasLeftOut(excess)}`;
    if (run?.setback) {
      const hint = [where, leftOut].filter(Boolean).join(' ') || undefined;
      return { ...run.setback, hint, evidence, kept: where ? { ...output } : undefined };
    }
    if (leftOut)
      return failed({
        code: 'too_large',
        message: leftOut,
        hint: where,
        retryable: true,
        evidence,
        kept: { ...output },
      });
    const said = run?.answer ? `\n\nThe agent says: ${endOf(run.answer, 1500)}` : '';
    return {
      kind: 'produced',
      summary: `${output.branch} at ${commit.slice(0, 10)} changes ${some(output.files) || 'nothing'}.${said}`,
      output,
      evidence,
      attachment: patch,
      local: true,
      kept_at: where,
    };
  }

  /** What set-up and the baseline left is not the agent's work, unless it is tracked and the agent changes it again. */
  async litterIn(checkout: Checkout): Promise<(path: string) => boolean> {
    const stampOf = (path: string): number | undefined => lstatOrNull(join(checkout.folder, path))?.ctimeMs;
    const [untracked, changed] = await Promise.all([checkout.untracked(), checkout.changed()]);
    const left = new Set(untracked);
    const stamps = new Map(changed.map((path) => [path, stampOf(path)]));
    return (path) => left.has(path) || (stamps.has(path) && stamps.get(path) === stampOf(path));
  }
}

const whatWasLeftOut = ({ withDeletions }: Excess): string =>
  withDeletions
    ? 'They were left out of the work that is kept. So were all deletions, in case a file was being moved.'
    : 'They were left out of the work that is kept.';

function stateOfChecks({ ran }: Trial): string {
  const failing = ran
    .filter(({ failures }) => failures)
    .map(({ command, finished }) => `\`${command}\` fails now. ${howItFailed(finished)}`);
  return failing.length ? `## Before your change\n${failing.join('\n\n')}` : '';
}

/** Copies the checkout into the home, less the files that are past the limits, and returns where it is. */
function keepFiles(checkout: Checkout, excess: Excess | null, { scratch }: CodeTools): string {
  for (const name of excess?.paths ?? []) {
    const path = checkout.pathInside(name);
    if (path && lstatOrNull(path)?.isFile()) rmSync(bytesOf(path));
  }
  return scratch.keep(checkout.folder);
}

export async function attempt(action: CodeAction, tools: CodeTools): Promise<Outcome> {
  const workspace = workspaceOf(action);
  const repository = await repositoryOf(workspace, tools);
  const commits = new Commits(repository.root, tools);
  const work = new Attempt(action, commits, await Refs.of(repository.root, tools.git), tools);
  const { base, start, isReplayed } = await work.footing();
  if (isReplayed) return work.conclude(base, start);

  const ticket = await ticketIn(action.text, workspace.path, tools.forge);
  const checkout = await Checkout.of(start, repository, workspace, tools);
  const trial = await runTrial(checkout, action.plan.setup, start === base ? action.checks : [], action.input.repeat);
  const fault = start === base && environmentFault(trial, workspace.name ?? workspace.path);
  if (fault) return fault;
  const isLitter = await work.litterIn(checkout);

  const brief = [
    action.brief,
    ticket?.text,
    start !== base && 'The checkout already holds the earlier work. Go on from it.',
    stateOfChecks(trial),
  ]
    .filter(Boolean)
    .join('\n\n');
  const task = {
    agent: action.agent,
    brief,
    cwd: checkout.cwd,
    write: checkout.folder,
    read: [repository.objects],
    workspace,
    home: checkout.home,
  };
  const run = await tools.agents.run(task).catch((error): Partial<AgentRun> => {
    if (!tools.signal.aborted || !(error instanceof Setback)) throw error;
    return { setback: error.outcome };
  });

  let outcome: Outcome;
  let excess: Excess | null = null;
  try {
    const measured = await measureCheckout(checkout, commits, isLitter, workspace.settings);
    excess = measured.excess;
    const tree = await checkout.snapshot(measured.files.filter(({ path }) => !excess?.paths.has(path)));
    const isSame = tree === (await checkout.git(['rev-parse', `${start}^{tree}`]));
    outcome = await work.conclude(base, isSame ? start : await work.commit(tree, start), run, excess);
    // A retry may only need its checks run again, but a follow-up that adds nothing has not been done.
    if (isSame && start !== base && action.attempt === 1 && !run.setback && !excess)
      outcome = failed({ code: 'no_change', message: 'The agent changed nothing.', retryable: true });
  } catch (error) {
    const hint = `Its files are kept in ${keepFiles(checkout, excess, tools)}.`;
    outcome = failed({
      code: 'commit_failed',
      message: `The work could not be committed: ${(error as Error).message}`,
      hint,
      retryable: false,
    });
  }
  if (outcome.kind === 'produced' && start === base)
    outcome = { ...outcome, for_verifier: await saveBaseline(base, trial, tools) };
  return ticket && outcome.kind !== 'blocked' ? { ...outcome, untrusted: true } : outcome;
}
