/** Finds what has failed in CI, and brings its logs. */

import type { CodeInput } from '../../../schemas/index.ts';
import { some } from '../../shared/check.ts';
import { readAllPages } from '../../shared/paging.ts';
import { badInput } from '../../shared/refusal.ts';
import type { Gap } from './gaps.ts';
import { excerptOfLog } from './logs.ts';
import { ownerOf, type Pull, type Repository } from './pulls.ts';
import { listIfAvailable, readIfAvailable } from './reading.ts';
import type { GitHub } from './types.ts';

type RunReference = NonNullable<CodeInput['run']>;

interface Job {
  id: number;
  name: string;
  status: string;
  conclusion: string | null;
  html_url: string | null;
}

/** A job of GitHub Actions is also a check run, with the same id. Its run is then the suite. */
interface CheckRun extends Job {
  app?: { slug?: string } | null;
  check_suite?: { id: number } | null;
  output?: Partial<Record<'title' | 'summary' | 'text', string | null>> | null;
}

interface WorkflowRun {
  id: number;
  workflow_id: number;
  status: string;
  conclusion: string | null;
  event?: string;
  head_sha: string;
  head_branch: string | null;
  head_repository: Repository | null;
}

export interface FailedJob extends Job {
  repository: string;
  /** What a service other than GitHub Actions says in place of a log. */
  report?: string;
}

interface FailedRun {
  /** None of its jobs is still going. */
  isComplete: boolean;
  jobs: FailedJob[];
}

interface Failures {
  runs: FailedRun[];
  /** What could not be looked at. */
  gap?: Gap;
}

const MOST_LOGS = 6;
/** For all the logs together, in characters. */
const ROOM = 36_000;
const LONGEST_LOG = 16_000;

/** A job that was cancelled, or waits for a person, says nothing of the code. */
const hasFailed = ({ conclusion }: Job): boolean => conclusion === 'failure' || conclusion === 'timed_out';

const runIdOf = ({ check_suite, id }: CheckRun): number => check_suite?.id ?? id;

function failedJobOf(repository: string, check: CheckRun): FailedJob {
  if (check.app?.slug === 'github-actions') return { ...check, repository };
  const { title, summary, text } = check.output ?? {};
  return { ...check, repository, report: [title, summary, text].filter(Boolean).join('\n') };
}

/** A commit may be checked again in a new suite, and GitHub then lists the old one too. Ids grow with time. */
function isSuperseded(check: CheckRun, all: CheckRun[]): boolean {
  const namesakes = all.filter(({ app, name }) => app?.slug === check.app?.slug && name === check.name);
  return namesakes.some((other) => other.id > check.id && runIdOf(other) !== runIdOf(check));
}

function failedRunsAmong(repository: string, checks: CheckRun[]): FailedRun[] {
  const failures = checks.filter((check) => hasFailed(check) && !isSuperseded(check, checks));
  return [...new Set(failures.map(runIdOf))].map((id) => {
    const isOwn = (check: CheckRun): boolean => runIdOf(check) === id;
    const jobs = failures.filter(isOwn).map((check) => failedJobOf(repository, check));
    return { isComplete: checks.filter(isOwn).every(({ status }) => status === 'completed'), jobs };
  });
}

/** The newest run of each workflow counts. Undefined if GitHub will not show them. */
async function findFailedWorkflows(
  repository: string,
  commit: string,
  github: GitHub,
): Promise<FailedRun[] | undefined> {
  const root = `repos/${repository}/actions/runs`;
  const all = await listIfAvailable<WorkflowRun>(github, `${root}?head_sha=${commit}`, 'workflow_runs');
  if (!all) return undefined;
  const newest = all.filter(
    (run) => !all.some(({ id, workflow_id }) => workflow_id === run.workflow_id && id > run.id),
  );
  const runs: FailedRun[] = [];
  for (const { id, status } of newest.filter(({ conclusion }) => conclusion !== 'success')) {
    const listed = await listIfAvailable<Job>(github, `${root}/${id}/jobs`, 'jobs');
    if (!listed) return undefined;
    const jobs = listed.filter(hasFailed).map((job) => ({ ...job, repository }));
    if (jobs.length) runs.push({ isComplete: status === 'completed', jobs });
  }
  return runs;
}

/** Only the latest try of each job counts. */
export async function findFailedRuns(repository: string, commit: string, github: GitHub): Promise<Failures> {
  const path = `repos/${repository}/commits/${commit}/check-runs?filter=latest`;
  const checks = await listIfAvailable<CheckRun>(github, path, 'check_runs');
  if (checks) return { runs: failedRunsAmong(repository, checks) };
  const runs = await findFailedWorkflows(repository, commit, github);
  return runs ? { runs, gap: 'checks' } : { runs: [], gap: 'runs' };
}

export async function findFailedJobs({ repository, id, job }: RunReference, github: GitHub): Promise<FailedJob[]> {
  const { folder, forge } = github;
  const root = `repos/${repository}/actions`;
  const readPage = async (query: string): Promise<Job[]> => {
    const { jobs } = await forge.api<{ jobs: Job[] }>(folder, `${root}/runs/${id}/jobs?${query}`);
    return jobs;
  };
  const jobs = job ? [await forge.api<Job>(folder, `${root}/jobs/${job}`)] : await readAllPages(readPage);
  return jobs.filter(hasFailed).map((each) => ({ ...each, repository }));
}

/**
 * Undefined unless the run belongs to an open one. A run's own `pull_requests` is not used: it is empty for a fork, and
 * lists those of other repositories.
 */
export async function findPullOfRun({ repository, id }: RunReference, github: GitHub): Promise<Pull | undefined> {
  const run = await readIfAvailable<WorkflowRun>(github, `repos/${repository}/actions/runs/${id}`);
  const hint = 'Check the link, and `gh auth status`.';
  if (!run) throw badInput(`GitHub shows gh no run ${id} in ${repository}.`, hint);
  const { event = '', head_sha, head_branch, head_repository } = run;
  if (!head_branch || !head_repository || !/^(?:pull_request|push$)/.test(event)) return undefined;
  const head = encodeURIComponent(`${ownerOf(head_repository)}:${head_branch}`);
  const pulls = (await readIfAvailable<Pull[]>(github, `repos/${repository}/pulls?state=all&head=${head}`)) ?? [];
  // A branch's name may have been used again since the run.
  const exact = pulls.filter((pull) => pull.head.sha === head_sha);
  return (exact.length ? exact : pulls).find(({ state }) => state === 'open');
}

async function readLog({ repository, id, report }: FailedJob, { folder, forge }: GitHub): Promise<string> {
  if (report !== undefined) return report || 'It gives no details.';
  const log = await forge.download(folder, `repos/${repository}/actions/jobs/${id}/logs`);
  if (log === 'forbidden') return 'Its log is not for this login to read.';
  return log === 'absent' ? 'GitHub no longer has its log.' : log.toString();
}

export async function describeFailures(jobs: FailedJob[], github: GitHub): Promise<string> {
  const shown = jobs.slice(0, MOST_LOGS);
  const room = Math.min(LONGEST_LOG, ROOM / shown.length);
  const sections: string[] = [];
  for (const job of shown) {
    const ending = job.conclusion === 'timed_out' ? 'timed out' : 'failed';
    const excerpt = excerptOfLog(await readLog(job, github), room).replace(/^/gm, '    ');
    sections.push(`### ${JSON.stringify(job.name)} ${ending}\n\n${job.html_url ?? ''}\n\n${excerpt}`);
  }
  const others = jobs.slice(MOST_LOGS).map(({ name }) => JSON.stringify(name));
  if (others.length) sections.push(`These failed too, and their logs are left out for length: ${some(others)}.`);
  return sections.join('\n\n');
}
