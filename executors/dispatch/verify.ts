import { existsSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Check } from '../../schemas/index.ts';
import { fail, howItFailed, pass, review, some } from '../shared/check.ts';
import { isInside } from '../shared/paths.ts';
import { describeViolations } from '../shared/user-schema.ts';
import { type Cited, citationsIn } from './citations.ts';
import { type Place, placeOf } from './place.ts';
import { type DispatchAction, type DispatchResult, type DispatchTools, fansOut } from './types.ts';

function problemAt(folder: string, { path, line }: Cited): string | undefined {
  const file = resolve(folder, path);
  if (!existsSync(file) || !isInside(realpathSync(file), folder)) return `${path} does not exist`;
  if (line === undefined) return undefined;
  const length = statSync(file).isFile() ? readFileSync(file, 'latin1').replace(/\n$/, '').split('\n').length : 0;
  return line >= 1 && line <= length ? undefined : `${path} has no line ${line}`;
}

async function citationCheck(answer: unknown, { cwd }: Place, tools: DispatchTools): Promise<Check[]> {
  const cited = citationsIn(answer).slice(0, 1000);
  let known: string[] | undefined;
  const problems = new Set<string>();
  for (const citation of cited) {
    const problem = problemAt(cwd, citation);
    if (!problem) continue;
    // An agent often gives a file's name without its folders.
    known ??= (await tools.files.list(cwd).catch(() => ({ files: [] }))).files;
    if (!known.some((path) => path.endsWith(`/${citation.path}`) && !problemAt(cwd, { ...citation, path })))
      problems.add(problem);
  }
  if (problems.size) return [fail('citations', `${some([...problems])}.`)];
  return cited.length
    ? [pass('citations', `It cites ${some([...new Set(cited.map(({ path }) => path))])}, and each place exists.`)]
    : [];
}

async function checkAnswer(
  answer: unknown,
  { input, checks, workspace, plan }: DispatchAction,
  place: Place,
  tools: DispatchTools,
): Promise<Check[]> {
  const found: Check[] = [];
  if (input.schema) {
    const problem = describeViolations(input.schema, answer);
    found.push(
      problem ? fail('schema', `The answer does not fit: ${problem}.`) : pass('schema', 'The answer fits the schema.'),
    );
  }
  found.push(...(await citationCheck(answer, place, tools)));
  for (const check of checks) {
    const [home, stdin] = [
      tools.scratch.folder(),
      typeof answer === 'string' && !input.schema ? answer : JSON.stringify(answer),
    ];
    writeFileSync(join(home, 'answer'), stdin);
    const finished = await tools.sandbox.run({
      command: ['sh', '-c', check],
      ...place,
      workspace,
      home,
      stdin,
      env: { LOOP_ANSWER: join(home, 'answer') },
    });
    found.push(finished.exitCode ? fail(check, howItFailed(finished)) : pass(check, 'It exited with 0.'));
  }
  if (plan.unvetted && found.length && !found.some(({ name }) => name === 'citations'))
    found.push(review('checks', 'It passes only checks that a model wrote.'));
  return found.length ? found : [review('checks', 'The answer has no schema, check or citation to be held to.')];
}

export async function verify(
  action: DispatchAction,
  { output }: DispatchResult,
  tools: DispatchTools,
): Promise<Check[]> {
  const place = await placeOf(action, tools);
  if (!fansOut(action.input)) return checkAnswer(action.input.schema ? output : output.answer, action, place, tools);
  const checks: Check[] = [];
  for (const { agent, answer } of output.answers as { agent: string; answer: unknown }[]) {
    for (const check of await checkAnswer(answer, action, place, tools))
      checks.push({ ...check, name: `${agent}: ${check.name}` });
  }
  return checks;
}
