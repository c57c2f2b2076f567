/**
 * A round's attempt is an ordinary one that starts from the pull request's head, or from git's own merge of the base into
 * that. In the second case, its commit is then made again as the merge.
 */

import type { CodeOutput } from '../../../schemas/index.ts';
import { failed } from '../../contract.ts';
import { badInput } from '../../shared/refusal.ts';
import { workspaceOf } from '../action.ts';
import { attemptOn } from '../attempt.ts';
import { keepCommit, openAttempt } from '../attempt-context.ts';
import { BRIEFING } from '../background.ts';
import { cleanLine } from '../messages/cleaning.ts';
import { formatMessage, parseMessage, trailersOf } from '../messages/message.ts';
import { decideOutcome, describeKept, type Outcome, summarise } from '../outcome.ts';
import { fetchBranch } from '../remote-branches.ts';
import type { AttemptContext, CodeAction, CodeResult, CodeTools } from '../types.ts';
import { type Briefing, gatherBriefing, type Round } from './briefing.ts';
import { mergeAutomatically } from './merging.ts';
import { isOnlyMerge } from './planning.ts';
import { fetchPull, type Pull, remoteFor, requirePushable } from './pulls.ts';
import { readRoundRequest } from './requests.ts';
import type { RoundPlan } from './types.ts';

const LONGEST_BRANCH = 80;

/** A round cannot go to another branch, or merge another, than the pull request's own. */
function requireItsBranches({ settings, text }: CodeAction, { number, head, base }: Pull): void {
  const bases = [settings?.base, readRoundRequest(text)?.merged?.replace(/^(?:origin|upstream)\/|`/g, '')];
  const otherBase = bases.find((name) => name && name !== base.ref);
  const otherHead = settings?.branch === head.ref ? undefined : settings?.branch;
  const other = otherBase ?? otherHead;
  if (!other) return;
  const message = `Pull request #${number} is from ${head.ref} into ${base.ref}, and the request names ${other}.`;
  throw badInput(message, 'Ask again without that.');
}

async function openRound(context: AttemptContext, plan: RoundPlan): Promise<Round> {
  const { action, commits, tools } = context;
  const workspace = workspaceOf(action);
  const github = { folder: workspace.path, forge: tools.forge };
  const pull = await fetchPull(plan, github);
  const headRepository = await requirePushable(pull, github);
  requireItsBranches(action, pull);
  const fetchFrom = async (repository: string, branch: string, name: string): Promise<string> =>
    fetchBranch(context, await remoteFor(repository, workspace, tools.git), branch, name);
  const head = await fetchFrom(headRepository, pull.head.ref, 'head');
  const target = await fetchFrom(pull.base.repo.full_name, pull.base.ref, 'target');
  const isToMerge = plan.base && !(await commits.isAncestor(target, head));
  const merge = isToMerge ? await mergeAutomatically(commits, head, target) : undefined;
  return { plan, pull, github, head, target, merge };
}

/** The context in which any earlier merge counts only for what its agent did. */
async function withOwnPartOfMerge(context: AttemptContext): Promise<AttemptContext> {
  const { action, commits } = context;
  const { from } = action.plan;
  if (!from) return context;
  const [first, second] = await commits.parentsOf(from.commit);
  if (first !== from.base || !second || from.commit === from.base) return context;
  const automatic = await mergeAutomatically(commits, first, second);
  const isAllAutomatic = (await commits.treeOf(automatic.commit)) === (await commits.treeOf(from.commit));
  const own = isAllAutomatic ? null : { ...from, base: automatic.commit };
  return { ...context, action: { ...action, plan: { ...action.plan, from: own } } };
}

function describeNothingToDo({ plan, pull }: Round, { omissions }: Briefing): string {
  const findings = [
    plan.review && 'No comment was found in which you or someone with write access asks for anything.',
    plan.ci && 'No failed job was found.',
    plan.base && `It has all of ${pull.base.ref} already.`,
  ];
  return [`There is nothing to do on pull request #${pull.number}.`, ...findings, ...omissions]
    .filter(Boolean)
    .join(' ');
}

/** The result with a merge commit of the same tree in place of its own. */
async function asMerge(
  context: AttemptContext,
  { pull, head, target }: Round,
  result: CodeResult,
): Promise<CodeResult> {
  const { action, commits, tools } = context;
  const { commit, base } = result.output;
  const drafted = await commits.messageOf(commit);
  const explanation = commit === base ? [] : parseMessage(drafted, tools.secrets).explanation;
  const [from, into] = [pull.base.ref, pull.head.ref].map((name) => cleanLine(name, LONGEST_BRANCH, tools.secrets));
  const message = formatMessage({
    title: `Merge branch '${from}' into ${into}`,
    explanation,
    trailers: trailersOf(action),
  });
  const merge = await commits.commit(await commits.treeOf(commit), [head, target], message);
  const kept = await keepCommit(context, head, merge);
  const { output, patch } = kept;
  return {
    ...result,
    output: { ...result.output, ...output },
    evidence: [patch, ...result.evidence.slice(1)],
    attachment: patch,
    kept_at: describeKept(kept),
    for_verifier: undefined,
  };
}

/** Says in the result which pull request it is for, and what its agent was told. */
async function withPull(
  { tools }: AttemptContext,
  { plan, pull, merge, target }: Round,
  { text, addressed, omissions }: Briefing,
  result: CodeResult,
): Promise<CodeResult> {
  const output: CodeOutput = {
    ...result.output,
    branch: pull.head.ref,
    pull: {
      repository: pull.base.repo.full_name,
      number: pull.number,
      url: pull.html_url,
      head_repository: pull.head.repo?.full_name ?? '',
      // Work that was only replayed has not met the comments that came after it.
      addressed: result.agent ? addressed : (plan.addressed ?? []),
      merged: merge && target,
    },
  };
  const briefing = await tools.artifacts.save(BRIEFING, Buffer.from(text));
  const summary = [summarise(output, result.account), output.left_out, ...omissions].filter(Boolean).join('\n\n');
  return { ...result, summary, output, evidence: [...result.evidence, briefing] };
}

/** An agent that has finished and changed nothing has given its answer, and another attempt would get the same. */
function declined({ pull }: Round, { account, agent, evidence }: CodeResult): Outcome {
  return failed({
    code: 'no_change',
    message: `The agent saw nothing to change on pull request #${pull.number}, so nothing was pushed.`,
    hint: 'If it is right, there is nothing more to do. If not, give `loop retry` a --note.',
    retryable: false,
    account,
    agent,
    evidence,
  });
}

async function work(context: AttemptContext, round: Round, briefing: Briefing): Promise<Outcome> {
  const { plan, head, target, merge } = round;
  const { from, interrupted } = context.action.plan;
  const own = await withOwnPartOfMerge(context);
  const hasCause = plan.review || plan.ci || plan.base;
  const isMergeAlone = merge && !briefing.hasWork && (!from || (from.replay && !own.action.plan.from));
  if (isMergeAlone) return decideOutcome(await keepCommit(context, merge.commit, merge.commit), {});
  const hasOwnWork = Boolean(own.action.plan.from ?? interrupted ?? plan.isGuided) && !isOnlyMerge(plan);
  if (hasCause && !merge && !briefing.hasWork && !hasOwnWork)
    return failed({ code: 'nothing_to_do', message: describeNothingToDo(round, briefing), retryable: false });
  // Whoever wrote the pull request could otherwise instruct the agent.
  const background = { text: briefing.text, isUntrusted: true, instructionsCommit: target };
  return attemptOn(own, merge?.commit ?? head, async () => background);
}

export async function attemptRound(action: CodeAction, plan: RoundPlan, tools: CodeTools): Promise<Outcome> {
  const context = await openAttempt(action, tools);
  const round = await openRound(context, plan);
  const briefing = await gatherBriefing(context, round);
  const outcome = await work(context, round, briefing);
  if (outcome.kind !== 'produced') return { ...outcome, untrusted: true };
  const isDeclined = !round.merge && !outcome.output.files.length && !outcome.unfinished;
  if (isDeclined) return { ...declined(round, outcome), untrusted: true };
  const result = round.merge ? await asMerge(context, round, outcome) : outcome;
  return { ...(await withPull(context, round, briefing, result)), untrusted: true };
}
