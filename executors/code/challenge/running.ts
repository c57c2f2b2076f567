/** Runs objections' commands in a checkout of their own, so that nothing they write reaches anyone's work. */
import type { Objection } from '../../../schemas/index.ts';
import type { Finished } from '../../capabilities/sandbox.ts';
import { runTrial, withReadableOutput } from '../../shared/trial.ts';
import type { Verification } from '../verification/context.ts';
import { writeFiles } from './objection-files.ts';

/** A test of one fault needs far less, and the fault may be an endless loop. */
const COMMAND_LIMIT_MS = 2 * 60_000;

/** Each finds the commit's files, its own, and no others. Undefined if the checkout cannot be set up. */
export async function runObjections(
  objections: Objection[],
  commit: string,
  { checkOut, tools }: Pick<Verification, 'checkOut' | 'tools'>,
): Promise<Finished[] | undefined> {
  if (!objections.length) return [];
  const checkout = await checkOut(commit);
  const setUp = await runTrial(checkout, []);
  if (!setUp.passed) return undefined;
  const listEdits = async (): Promise<string[]> => [...(await checkout.untracked()), ...(await checkout.changed())];
  const leftBySetUp = new Set(await listEdits());
  const runs: Finished[] = [];
  for (const objection of objections) {
    await writeFiles([objection], checkout, tools);
    const finished = await checkout.shell(objection.command ?? '', { timeoutMs: COMMAND_LIMIT_MS });
    runs.push(withReadableOutput(finished, checkout));
    const edits = await listEdits();
    await checkout.restore(edits.filter((path) => !leftBySetUp.has(path)));
  }
  return runs;
}
