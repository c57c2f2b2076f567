/** Settles what is to be written and where, asking the owner if need be. Nothing is written here. */
import { relative } from 'node:path';
import type { FileEdit, FileInput, Outcome, Produced } from '../../schemas/index.ts';
import { needsSetup, type Prepared, Setback, type Task } from '../contract.ts';
import { badInput } from '../shared/refusal.ts';
import { type Choice, chooseFile, chooseList } from './choosing.ts';
import { applyEdit } from './editing.ts';
import { patchOf } from './patch.ts';
import type { FileAction, FileResult, FileTools, Plan } from './types.ts';

const WHAT_TO_WRITE = 'What should I write? Send the text itself.';

const asLine = (text: string): string => `${text.trimEnd()}\n`;

/** Undefined if neither the input, an earlier loop nor the owner has given the text. */
function chooseEdit({ input, answers, earlier_answer }: Task<FileInput>): FileEdit | undefined {
  if (input.content !== undefined) return { kind: 'replace', text: input.content };
  if (input.append) return { kind: 'append', text: input.append };
  if (input.items) return { kind: 'items', text: input.items.join('\n') };
  if (input.line) return { kind: 'append', text: asLine(input.line) };

  const dictated = answers.findLast(({ question }) => question === WHAT_TO_WRITE)?.answer;
  const text = (dictated ?? (input.answer && earlier_answer))?.trim();
  if (!text) return undefined;
  if (input.answer === 'replace') return { kind: 'replace', text: asLine(text) };
  const isItem = input.list !== undefined && !text.includes('\n');
  return isItem ? { kind: 'items', text } : { kind: 'paragraph', text: asLine(text) };
}

/** `previous` may also be the work of the loop that this one follows, which says nothing of a first attempt. */
function findEarlierLook({ attempt, previous }: Task<FileInput>): Plan['earlier'] {
  if (attempt === 1 || typeof previous?.path !== 'string') return undefined;
  const { path, first_sha256 } = previous;
  return { path, first_sha256: typeof first_sha256 === 'string' ? first_sha256 : null };
}

export function prepare(task: Task<FileInput>): Prepared<Plan> {
  const { input, workspace, answers, brief, last_failure } = task;
  if (!input.path && !input.list) {
    const message = 'Nothing was written: the request names no file, or says more than what to write and where.';
    throw badInput(message, 'Put it as: add "milk for tomorrow" to my shopping list.');
  }
  if (!workspace)
    throw new Setback(needsSetup('There is no workspace to write in.', 'Set default_workspace in config/loops.yaml.'));
  // The text is the owner's own, so a second attempt would only offer the same again.
  if (last_failure?.code === 'rejected')
    throw badInput(
      'Nothing was written, since you rejected it.',
      'Ask again with the words and the file that you want.',
    );
  const choice = answers.findLast(({ question }) => question !== WHAT_TO_WRITE);
  const plan = { edit: chooseEdit(task), choice, earlier: findEarlierLook(task) };
  return { kind: 'prepared', brief, checks: ['file', 'secrets'], plan };
}

async function listWorkspace({ workspace }: FileAction, { files }: FileTools): Promise<string[]> {
  const folder = workspace?.path ?? '';
  const { files: found, cut } = await files.list(folder);
  if (cut) throw badInput(`The workspace has too many files to find one by its name. ${cut}`, 'Give the file’s path.');
  return found.map((path) => relative(folder, path));
}

async function choosePath(action: FileAction, tools: FileTools): Promise<Choice> {
  const { path, list = '', content, append, answer } = action.input;
  const { choice } = action.plan;
  if (!path) return chooseList(list, await listWorkspace(action, tools), choice);
  const isExact = content !== undefined || append !== undefined || answer === 'replace' || path.includes('/');
  if (isExact || (await tools.writer.open(path)).bytes) return { kind: 'chosen', path };
  return chooseFile(path, await listWorkspace(action, tools), choice);
}

export async function execute(action: FileAction, tools: FileTools): Promise<FileResult | Exclude<Outcome, Produced>> {
  const { edit, earlier } = action.plan;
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
  const patch = await tools.artifacts.save('change.patch', patchOf(file, bytes));
  return { kind: 'produced', summary: `A change to ${path}.`, output, evidence: [patch], local: true };
}
