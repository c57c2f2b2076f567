/** Settles what is to be written and where, asking the owner if need be. Nothing is written here. */

import { relative } from 'node:path';
import type { FileInput, Outcome, Produced } from '../../schemas/index.ts';
import { needsSetup, type Prepared, Setback, type Task } from '../contract.ts';
import { PATCH_NAME } from '../shared/patch-name.ts';
import { badInput } from '../shared/refusal.ts';
import { type Choice, chooseFile, chooseList } from './choosing.ts';
import { applyEdit } from './editing.ts';
import { chooseEdit, readOrder, WHAT_INSTEAD, WHAT_TO_WRITE } from './order.ts';
import { patchOf } from './patch.ts';
import type { FileAction, FileResult, FileTools, Plan } from './types.ts';

/** `previous` may also be the work of the loop that this one follows, which says nothing of a first attempt. */
function findEarlierLook({ attempt, previous }: Task<FileInput>): Plan['earlier'] {
  if (attempt === 1 || typeof previous?.path !== 'string') return undefined;
  const { path, first_sha256 } = previous;
  return { path, first_sha256: typeof first_sha256 === 'string' ? first_sha256 : null };
}

export function prepare(task: Task<FileInput>): Prepared<Plan> {
  const { workspace, brief, last_failure, earlier_answer, by_model } = task;
  const order = readOrder(task);
  const { input, choice } = order;
  if (!input.path && !input.list) {
    const message = 'Nothing was written: the request names no file, or says more than what to write and where.';
    throw badInput(message, 'Name one file at a time, as in: add "milk for tomorrow" to my shopping list.');
  }
  if (!workspace)
    throw new Setback(needsSetup('There is no workspace to write in.', 'Set default_workspace in config/loops.yaml.'));
  const plan: Plan = {
    input,
    edit: chooseEdit(order, earlier_answer),
    choice,
    earlier: findEarlierLook(task),
    isRejected: last_failure?.code === 'rejected',
    meansToReplace: input.content !== undefined && !by_model,
  };
  return { kind: 'prepared', brief, checks: ['file', 'secrets'], plan };
}

async function listWorkspace({ workspace }: FileAction, { files }: FileTools): Promise<string[]> {
  const folder = workspace?.path ?? '';
  const { files: found, cut } = await files.list(folder);
  if (cut) throw badInput(`The workspace has too many files to find one by its name. ${cut}`, 'Give the file’s path.');
  return found.map((path) => relative(folder, path));
}

async function choosePath(action: FileAction, tools: FileTools): Promise<Choice> {
  const { path, list = '', content, append, answer } = action.plan.input;
  const { choice } = action.plan;
  if (!path) return chooseList(list, await listWorkspace(action, tools), choice);
  const isExact = content !== undefined || append !== undefined || answer === 'replace' || path.includes('/');
  if (isExact || (await tools.writer.open(path)).bytes) return { kind: 'chosen', path };
  return chooseFile(path, await listWorkspace(action, tools), choice);
}

export async function execute(action: FileAction, tools: FileTools): Promise<FileResult | Exclude<Outcome, Produced>> {
  const { edit, earlier, isRejected } = action.plan;
  // This executor composes no text, so another attempt would only offer the same again.
  if (isRejected) return { kind: 'question', question: WHAT_INSTEAD };
  const choice = await choosePath(action, tools);
  if (choice.kind === 'question') return choice;
  const file = await tools.writer.open(choice.path);
  if (!edit) return { kind: 'question', question: WHAT_TO_WRITE };

  const { path } = file;
  const { bytes } = applyEdit(file, edit);
  const first_sha256 = earlier?.path === path ? earlier.first_sha256 : file.sha256;
  const output = { path, edit, first_sha256 };
  if (file.bytes?.equals(bytes))
    return { kind: 'produced', summary: `${path} already holds that.`, output, evidence: [] };
  const patch = await tools.artifacts.save(PATCH_NAME, patchOf(file, bytes));
  return { kind: 'produced', summary: `A change to ${path}.`, output, evidence: [patch], local: true };
}
