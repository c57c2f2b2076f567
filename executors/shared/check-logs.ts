/** Keeps what a check's command printed, so that the owner can read more of it than the check's detail has. */
import type { Artifact, Check } from '../../schemas/index.ts';
import type { Artifacts } from '../capabilities/artifacts.ts';
import type { Trial } from './trial.ts';

export const saveOutput = (output: string, artifacts: Artifacts): Promise<Artifact> =>
  artifacts.save('output.txt', output);

/** Gives each check that is named for one of the trial's commands the output of that command. */
export function withLogs(checks: Check[], { ran }: Trial, artifacts: Artifacts): Promise<Check[]> {
  const addLog = async (check: Check): Promise<Check> => {
    const run = ran.findLast(({ command }) => command === check.name);
    return run ? { ...check, log: await saveOutput(run.finished.output, artifacts) } : check;
  };
  return Promise.all(checks.map(addLog));
}

/** For checks that are drawn from a whole trial. Each that did not pass gets the output of all its commands. */
export async function withLogOfTrial(
  checks: Check[],
  trial: Trial | undefined,
  artifacts: Artifacts,
): Promise<Check[]> {
  if (!trial || checks.every(({ outcome }) => outcome === 'pass')) return checks;
  const outputs = trial.ran.map(({ command, finished }) => `$ ${command}\n${finished.output}`);
  const log = await saveOutput(outputs.join('\n'), artifacts);
  return checks.map((check) => (check.outcome === 'pass' ? check : { ...check, log }));
}
