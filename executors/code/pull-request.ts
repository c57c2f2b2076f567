/** Opens a pull request for a loop's branch, which has already been pushed. */
import { type Happened, type Performed, Setback } from '../contract.ts';
import { ownBranchOf, workspaceOf } from './action.ts';
import type { CodeTools, Landing } from './types.ts';

const PULLS = 'repos/{owner}/{repo}/pulls';
const LONGEST_TITLE = 200;

interface PullRequest {
  html_url: string;
}

export async function openPullRequest({ action, result }: Landing, { forge }: CodeTools): Promise<Performed> {
  const request = {
    title: action.text.split('\n')[0]?.slice(0, LONGEST_TITLE),
    head: ownBranchOf(action),
    base: result.output.target,
    body: `Checked by: ${action.checks.join(', ') || 'review'}\n\nLoop: ${action.loop}`,
  };
  try {
    const opened = await forge.api<PullRequest>(workspaceOf(action).path, PULLS, request);
    return { kind: 'done', detail: { url: opened.html_url } };
  } catch (error) {
    if (error instanceof Setback && error.outcome.kind === 'failed' && !error.outcome.retryable)
      return { ...error.outcome, kind: 'refused' };
    throw error;
  }
}

export async function findPullRequest({ action }: Landing, { forge }: CodeTools): Promise<Happened> {
  const query = `${PULLS}?state=all&head={owner}:${ownBranchOf(action)}`;
  const [opened] = await forge.api<PullRequest[]>(workspaceOf(action).path, query);
  return opened ? { kind: 'yes', detail: { url: opened.html_url } } : { kind: 'no' };
}
