/** Saves the changes that an agent had made when its process was killed, so that the next run goes on from them. */
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Rescued } from '../capabilities/cache.ts';
import { accountOf } from '../shared/account.ts';
import { contentsOf } from '../shared/checkout/contents.ts';
import { Checkout } from '../shared/checkout/index.ts';
import { repositoryOf } from '../shared/repository.ts';
import type { ProjectCheckout } from '../shared/set-up/index.ts';
import { keptRefOf, workspaceOf } from './action.ts';
import { measureCheckout } from './change-size.ts';
import { type Leftovers, leftoverTest } from './leftovers.ts';
import { draftMessage } from './messages/draft.ts';
import type { AttemptContext, CodeAction } from './types.ts';

const REPORT_FOLDER = 'report';

/** All that is needed to commit a checkout's changes in another process. */
interface Note {
  reference: string;
  start: string;
  leftovers: Leftovers;
}

/** One commit on top of what its run was judged against. */
interface RescuedWork {
  commit: string;
  /** What the agent had written in its report. */
  account?: string;
}

/** Call it just before the agent starts. Returns the folder for the agent's report, which is protected too. */
export function protectWork({ loop, attempt }: CodeAction, checkout: ProjectCheckout, note: Note): string {
  const reportFolder = join(checkout.slot.folder, REPORT_FOLDER);
  mkdirSync(reportFolder, { recursive: true });
  checkout.slot.protect(`${loop}-${attempt}`, [checkout.folder, reportFolder], note);
  return reportFolder;
}

/** Undefined if the agent had changed nothing. Files that are past the limits on a change are left out. */
async function commitRescued(
  context: AttemptContext,
  { folder, note }: Rescued<Note>,
): Promise<RescuedWork | undefined> {
  const { action, commits, tools } = context;
  const files = join(folder, 'checkout');
  if (!existsSync(files)) return undefined;
  const workspace = workspaceOf(action);
  const contents = await contentsOf(note.start, await repositoryOf(workspace, tools), tools.git);
  const checkout = new Checkout(contents, files, workspace, tools);
  await checkout.git(['read-tree', note.start]);
  const isLeftover = leftoverTest(checkout, note.leftovers);
  const { files: changed, excess } = await measureCheckout(checkout, commits, isLeftover, workspace.settings);
  const tree = await checkout.snapshot(changed.filter(({ path }) => !excess?.paths.has(path)));
  if (tree === (await commits.treeOf(note.reference))) return undefined;
  const said = tools.agents.readReport(join(folder, REPORT_FOLDER));
  const message = await draftMessage(context, said, note.start === note.reference ? undefined : note.start);
  return { commit: await commits.commit(tree, note.reference, message), account: accountOf(said) };
}

/** The ref of a run that changed nothing holds the commit that it started from, which is not this loop's work. */
async function findOwnCommit({ action, commits, refs }: AttemptContext, ref: string): Promise<string | undefined> {
  const commit = await refs.tipOf(ref);
  return commit && (await commits.loopOf(commit)) === action.loop ? commit : undefined;
}

async function rescueRun(context: AttemptContext, attempt: number): Promise<RescuedWork | undefined> {
  const { action, refs, tools } = context;
  const ref = keptRefOf(action.loop, attempt);
  const rescued = tools.cache.findRescued<Note>(`${action.loop}-${attempt}`);
  // It may have been killed after it had committed, or an earlier rescue may have done that.
  const commit = await findOwnCommit(context, ref);
  const work = commit ? { commit } : rescued && (await commitRescued(context, rescued));
  if (work && !commit) await refs.moveLoopRefs([[ref, work.commit]]);
  await rescued?.discard();
  return work;
}

/** The work of the latest interrupted run that left any. */
export async function rescueWork(context: AttemptContext): Promise<RescuedWork | undefined> {
  for (const attempt of context.action.plan.interrupted ?? []) {
    // Whatever state the files are in, they must not keep the loop from going on without them.
    const work = await rescueRun(context, attempt).catch(() => undefined);
    if (work) return work;
  }
  return undefined;
}
