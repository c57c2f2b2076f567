/** Opens a pull request for a loop's branch, which has already been pushed. */
import type { Data } from '../../schemas/index.ts';
import type { Happened, Performed } from '../contract.ts';
import { isRefusal } from '../shared/refusal.ts';
import { ownBranchOf, workspaceOf } from './action.ts';
import { findHead } from './forks.ts';
import { markOf, writePullRequest } from './messages/pull-request-text.ts';
import type { CodeTools, Landing } from './types.ts';

const PULLS = 'repos/{owner}/{repo}/pulls';

/** Captures the repository and the number. */
const PULL_URL = /\/([^/]+\/[^/]+)\/pull\/(\d+)\/?$/;

interface PullRequest {
  html_url: string;
  number?: number;
  state?: 'open' | 'closed';
  body?: string | null;
  base?: { repo?: { full_name?: string } };
}

/** The pull request exists by now, so a sparse reply must not fail. With only a URL in its receipt, it is not watched. */
function receiptDetailOf({ html_url: url, number: given, base }: PullRequest): Data {
  const [, linkedRepository, linkedNumber] = PULL_URL.exec(url) ?? [];
  const repository = base?.repo?.full_name ?? linkedRepository;
  const number = given ?? Number(linkedNumber);
  return repository && number ? { url, number, repository } : { url };
}

/** With `found`, this loop did not open it, and so begins no watch on it. */
function receiptDetailOfExisting(pull: PullRequest, landing: Landing): Data {
  const detail = receiptDetailOf(pull);
  return pull.body?.includes(markOf(landing)) ? detail : { ...detail, found: true };
}

/** A branch's name may be used again, so a closed pull request counts only if this loop opened it. */
async function findExisting(
  landing: Landing,
  owner: string | undefined,
  { forge }: CodeTools,
): Promise<PullRequest | undefined> {
  const { action } = landing;
  const head = `${owner ?? '{owner}'}:${encodeURIComponent(ownBranchOf(action))}`;
  const found = await forge.api<PullRequest[]>(workspaceOf(action).path, `${PULLS}?state=all&head=${head}`);
  return found.find(({ state }) => state === 'open') ?? found.find(({ body }) => body?.includes(markOf(landing)));
}

export async function openPullRequest(landing: Landing, tools: CodeTools): Promise<Performed> {
  const { action, result } = landing;
  const workspace = workspaceOf(action);
  const branch = ownBranchOf(action);
  try {
    const { owner, repository } = await findHead(workspace, tools);
    const existing = await findExisting(landing, owner, tools);
    if (existing?.state === 'open') return { kind: 'done', detail: receiptDetailOfExisting(existing, landing) };
    const request = {
      ...(await writePullRequest(landing, tools)),
      head: owner ? `${owner}:${branch}` : branch,
      head_repo: repository,
      base: result.output.target,
    };
    const opened = await tools.forge.api<PullRequest>(workspace.path, PULLS, request);
    return { kind: 'done', detail: receiptDetailOf(opened) };
  } catch (error) {
    if (isRefusal(error)) return { ...error.outcome, kind: 'refused' };
    throw error;
  }
}

export async function findPullRequest(landing: Landing, tools: CodeTools): Promise<Happened> {
  const { owner } = await findHead(workspaceOf(landing.action), tools);
  const existing = await findExisting(landing, owner, tools);
  return existing ? { kind: 'yes', detail: receiptDetailOfExisting(existing, landing) } : { kind: 'no' };
}
