/** Opens a pull request for a loop's branch, which has already been pushed. */
import { type Happened, type Performed, Setback } from '../contract.ts';
import { GRADE_MEANINGS } from '../shared/check.ts';
import { ownBranchOf, workspaceOf } from './action.ts';
import { findHead } from './forks.ts';
import type { CodeTools, Landing } from './types.ts';

const PULLS = 'repos/{owner}/{repo}/pulls';
const LONGEST_TITLE = 200;
const LONGEST_CHECKS = 20_000;

interface PullRequest {
  html_url: string;
}

/** The checks hold other people's words, so they are indented as code, where nothing is markup or a mention. */
function writeBody({ action, verdict }: Landing): string {
  const checks = (verdict?.checks ?? []).map(({ name, detail }) => `${name}: ${detail.split('\n')[0]}`);
  const paragraphs = [
    verdict?.grade && `Grade: **${verdict.grade}**. ${GRADE_MEANINGS[verdict.grade]}`,
    `Checked by: ${action.checks.join(', ') || 'review'}`,
    checks
      .join('\n')
      .slice(0, LONGEST_CHECKS)
      .replace(/^(?=.)/gm, '    '),
    `Loop: ${action.loop}`,
  ];
  return paragraphs.filter(Boolean).join('\n\n');
}

export async function openPullRequest(landing: Landing, tools: CodeTools): Promise<Performed> {
  const { action, result } = landing;
  const workspace = workspaceOf(action);
  const branch = ownBranchOf(action);
  try {
    const { owner, repository } = await findHead(workspace, tools);
    const request = {
      title: action.text.split('\n')[0]?.slice(0, LONGEST_TITLE),
      head: owner ? `${owner}:${branch}` : branch,
      head_repo: repository,
      base: result.output.target,
      body: writeBody(landing),
    };
    const opened = await tools.forge.api<PullRequest>(workspace.path, PULLS, request);
    return { kind: 'done', detail: { url: opened.html_url } };
  } catch (error) {
    if (error instanceof Setback && error.outcome.kind === 'failed' && !error.outcome.retryable)
      return { ...error.outcome, kind: 'refused' };
    throw error;
  }
}

export async function findPullRequest({ action }: Landing, tools: CodeTools): Promise<Happened> {
  const workspace = workspaceOf(action);
  const { owner = '{owner}' } = await findHead(workspace, tools);
  const query = `${PULLS}?state=all&head=${owner}:${ownBranchOf(action)}`;
  const [opened] = await tools.forge.api<PullRequest[]>(workspace.path, query);
  return opened ? { kind: 'yes', detail: { url: opened.html_url } } : { kind: 'no' };
}
