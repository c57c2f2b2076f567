/** Gathers what a round's agent is told: the pull request so far, and what has come up on it. */
import { readable, textOf } from '../../shared/bytes.ts';
import { some } from '../../shared/check.ts';
import { quoteUpTo } from '../../shared/tracker.ts';
import { readIssues } from '../background.ts';
import type { AttemptContext } from '../types.ts';
import { type AccessOf, accessTo } from './access.ts';
import { describeFailures, type FailedJob, findFailedJobs, findFailedRuns } from './ci.ts';
import { asksForSomething, isTrusted, readComments, vetComments } from './comments.ts';
import { GAPS, type Gap } from './gaps.ts';
import { type AutomaticMerge, hasMarkers } from './merging.ts';
import type { Pull } from './pulls.ts';
import { describeComments, takeWithinRoom } from './review-text.ts';
import type { GitHub, RoundPlan } from './types.ts';

const LONGEST_DESCRIPTION = 4000;
const LONGEST_DIFF = 20_000;
const MOST_FILES = 50;

/** The pull request as an attempt has found it. */
export interface Round {
  plan: RoundPlan;
  pull: Pull;
  github: GitHub;
  head: string;
  /** The tip of the pull request's base. */
  target: string;
  /** Undefined unless the base is to be merged, and has moved. */
  merge?: AutomaticMerge;
}

export interface Briefing {
  /** Sections for a brief. */
  text: string;
  /** There is a comment, a failure, a conflict or the request's own work for an agent to deal with. */
  hasWork: boolean;
  /** The keys of the comments that it holds. */
  addressed: string[];
  /** What it leaves out, for the owner. */
  omissions: string[];
}

async function describeDiff({ commits }: AttemptContext, { head, target }: Round): Promise<string> {
  const { ok, stdout } = await commits.tryGit('merge-base', target, head);
  if (!ok) return 'Its diff cannot be shown, because this clone lacks the commit at which it left its base.';
  const fork = stdout.trim();
  const patch = readable(textOf(await commits.diffTree('--patch', fork, head)));
  if (patch.length <= LONGEST_DIFF) return `Its diff so far:\n\n${patch.trimEnd().replace(/^/gm, '    ')}`;
  const files = await commits.readablePaths(fork, head);
  return `So far it changes ${some(files, MOST_FILES)}. That is too long to show, and \`git diff ${fork} ${head}\` prints it.`;
}

async function describePull(context: AttemptContext, round: Round, accessOf: AccessOf): Promise<string> {
  const { number, title, body, head, base } = round.pull;
  const request = context.action.input.pull?.request;
  const isByWriter = (await accessOf(round.pull)) === 'write';
  const description = isByWriter
    ? `It is described as:\n${quoteUpTo([title, body].filter(Boolean).join('\n\n'), LONGEST_DESCRIPTION)}`
    : 'Its description is left out, since its author has no write access.';
  return context.tools.prompts.render('round', {
    number: String(number),
    branch: head.ref,
    base: base.ref,
    purpose: request ? `It was opened for this request:\n${quoteUpTo(request, LONGEST_DESCRIPTION)}` : description,
    diff: await describeDiff(context, round),
  });
}

async function briefOnReview(
  { action, tools }: AttemptContext,
  { pull, github }: Round,
  accessOf: AccessOf,
): Promise<Omit<Briefing, 'hasWork'>> {
  const ids = action.input.pull?.comments;
  const read = await readComments(pull, github);
  if (!read) return { text: '', addressed: [], omissions: [GAPS.comments] };
  const all = await vetComments(read, accessOf);
  const asking = all.filter(({ id }) => !ids || ids.includes(id)).filter(asksForSomething);
  const trusted = asking.filter(isTrusted);
  const wanted = takeWithinRoom(trusted);
  const strangers = [...new Set(asking.filter((each) => !isTrusted(each)).map(({ user }) => user?.login ?? 'ghost'))];
  const omissions: string[] = [];
  if (strangers.length) omissions.push(`Comments by ${some(strangers)} are left out: no write access is known.`);
  if (wanted.length < trusted.length)
    omissions.push(`The last ${trusted.length - wanted.length} of ${trusted.length} comments are left out for length.`);
  const comments = [describeComments(wanted, all), ...omissions].join('\n\n');
  const text = wanted.length ? tools.prompts.render('round-review', { comments }) : '';
  return { text, addressed: wanted.map(({ key }) => key), omissions };
}

async function findFailures(
  { action }: AttemptContext,
  { pull, github, head }: Round,
): Promise<{ jobs: FailedJob[]; gap?: Gap }> {
  const { run, pull: given } = action.input;
  if (run) return { jobs: await findFailedJobs(run, github) };
  const { runs, gap } = await findFailedRuns(pull.base.repo.full_name, given?.commit ?? head, github);
  return { jobs: runs.flatMap(({ jobs }) => jobs), gap };
}

/** Empty if no job has failed. */
async function briefOnFailures({ tools }: AttemptContext, jobs: FailedJob[], github: GitHub): Promise<string> {
  return jobs.length ? tools.prompts.render('round-ci', { logs: await describeFailures(jobs, github) }) : '';
}

async function briefOnMerge({ commits, tools }: AttemptContext, { merge, pull, head, target }: Round): Promise<string> {
  if (!merge) return '';
  const lines: string[] = [];
  for (const path of merge.conflicts) {
    const isMarked = hasMarkers(await commits.read(merge.commit, path));
    lines.push(
      isMarked ? `- ${path}` : `- ${path}, which has no markers: it is binary, or one side moved or deleted it`,
    );
  }
  const conflicts = lines.join('\n') || 'None. But the two sides may not work together.';
  return tools.prompts.render('round-merge', { base: pull.base.ref, head, target, conflicts });
}

export async function gatherBriefing(context: AttemptContext, round: Round): Promise<Briefing> {
  const { plan, pull, github, merge } = round;
  const accessOf = accessTo(pull, github);
  const review = plan.review ? await briefOnReview(context, round, accessOf) : undefined;
  const { jobs = [], gap } = plan.ci ? await findFailures(context, round) : {};
  const failures = await briefOnFailures(context, jobs, github);
  const issues = await readIssues(context.action, context.tools);
  const sections = [
    await describePull(context, round, accessOf),
    await briefOnMerge(context, round),
    review?.text,
    failures,
    issues?.text,
  ];
  return {
    text: context.tools.secrets.redact(sections.filter(Boolean).join('\n\n')),
    hasWork: Boolean(review?.text || failures || merge?.conflicts.length || plan.ownWork),
    addressed: review?.addressed ?? [],
    omissions: [...(review?.omissions ?? []), ...(gap ? [GAPS[gap]] : [])],
  };
}
