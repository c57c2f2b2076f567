/** Holds an answer to its schema, to the files that it cites, and to the commands that were given as checks. */
import { existsSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Check, Data } from '../../schemas/index.ts';
import { fail, howItFailed, pass, proof, review, some } from '../shared/check.ts';
import { saveOutput } from '../shared/check-logs.ts';
import { isInside } from '../shared/paths.ts';
import { describeViolations } from '../shared/user-schema.ts';
import { asksSeveral, unpackSeveralAnswers, unpackSingleAnswer } from './answers.ts';
import { type Cited, citationsIn } from './citations.ts';
import { openPlace, type Place } from './place.ts';
import type { DispatchAction, DispatchResult, DispatchTools } from './types.ts';

const MAX_CITATIONS_CHECKED = 1000;

function checkSchema(answer: unknown, schema: Data): Check {
  const violations = describeViolations(schema, answer);
  if (violations) return fail('schema', `The answer does not fit: ${violations}.`);
  return pass('schema', 'The answer fits the schema.');
}

function countLines(path: string): number {
  if (!statSync(path).isFile()) return 0;
  return readFileSync(path, 'latin1').replace(/\n$/, '').split('\n').length;
}

function findProblem({ path, line }: Cited, folder: string): string | undefined {
  const file = resolve(folder, path);
  if (!existsSync(file) || !isInside(realpathSync(file), folder)) return `${path} does not exist`;
  if (line === undefined) return undefined;
  return line >= 1 && line <= countLines(file) ? undefined : `${path} has no line ${line}`;
}

/** An agent often gives a file's name without its folders. */
function existsInSubfolder({ path, line }: Cited, folder: string, files: string[]): boolean {
  return files.some((file) => file.endsWith(`/${path}`) && !findProblem({ path: file, line }, folder));
}

async function listFiles(folder: string, tools: DispatchTools): Promise<string[]> {
  const listing = await tools.files.list(folder).catch(() => undefined);
  return listing?.files ?? [];
}

async function checkCitations(citations: Cited[], folder: string, tools: DispatchTools): Promise<Check> {
  const problems = new Set<string>();
  let files: string[] | undefined;
  for (const citation of citations) {
    const problem = findProblem(citation, folder);
    if (!problem) continue;
    files ??= await listFiles(folder, tools);
    if (!existsInSubfolder(citation, folder, files)) problems.add(problem);
  }
  if (problems.size) return fail('citations', `${some([...problems])}.`);
  const paths = new Set(citations.map(({ path }) => path));
  return pass('citations', `It cites ${some([...paths])}, and each place exists.`);
}

/** The command gets the answer on its standard input, and in the file that `LOOP_ANSWER` names. */
async function runCheck(
  command: string,
  answer: unknown,
  { input, workspace, plan }: DispatchAction,
  place: Place,
  { artifacts, scratch, sandbox }: DispatchTools,
): Promise<Check> {
  const isPlainText = typeof answer === 'string' && !input.schema;
  const text = isPlainText ? answer : JSON.stringify(answer);
  const home = scratch.folder();
  const answerFile = join(home, 'answer');
  writeFileSync(answerFile, text);
  const finished = await sandbox.run({
    command: ['sh', '-c', command],
    ...place,
    workspace,
    home,
    stdin: text,
    env: { LOOP_ANSWER: answerFile },
  });
  const log = await saveOutput(finished.output, artifacts);
  if (finished.exitCode) return { ...fail(command, howItFailed(finished)), log };
  const isOwnersCheck = !plan.unvetted && !plan.suggested?.includes(command);
  const passed = isOwnersCheck ? proof(command, 'It exited with 0.') : pass(command, 'It exited with 0.');
  return { ...passed, log };
}

async function checkAnswer(
  answer: unknown,
  action: DispatchAction,
  place: Place,
  tools: DispatchTools,
): Promise<Check[]> {
  const { input, plan } = action;
  const checks: Check[] = [];
  if (input.schema) checks.push(checkSchema(answer, input.schema));
  const citations = citationsIn(answer).slice(0, MAX_CITATIONS_CHECKED);
  if (citations.length) checks.push(await checkCitations(citations, place.cwd, tools));
  for (const command of action.checks) checks.push(await runCheck(command, answer, action, place, tools));

  if (!checks.length)
    return [{ ...review('checks', 'The answer has no schema, check or citation to be held to.'), liftable: true }];
  if (plan.unvetted && !citations.length) checks.push(review('checks', 'It passes only checks that a model wrote.'));
  return checks;
}

export async function verify(
  action: DispatchAction,
  { output }: DispatchResult,
  tools: DispatchTools,
): Promise<Check[]> {
  const place = await openPlace(action, tools);
  if (!asksSeveral(action.input)) return checkAnswer(unpackSingleAnswer(output, action.input), action, place, tools);

  const checks: Check[] = [];
  for (const { agent, answer } of unpackSeveralAnswers(output)) {
    const own = await checkAnswer(answer, action, place, tools);
    checks.push(...own.map((check) => ({ ...check, name: `${agent}: ${check.name}` })));
  }
  return checks;
}
