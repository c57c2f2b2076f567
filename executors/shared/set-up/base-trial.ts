/** The trial of a base is remembered by its commit, so that tasks which start from it share one. */
import { hasEnvironmentSigns } from '../environment-faults/index.ts';
import { runTrial, type Trial } from '../trial.ts';
import type { ProjectCheckout } from './index.ts';
import { digest } from './records.ts';

/** Tests can depend on the date, and on parts of the machine that are not watched. */
const LONGEST_MEMORY_MS = 24 * 60 * 60_000;
const MOST_REMEMBERED = 5;

interface Remembered {
  key: string;
  at: number;
  trial: Trial;
}

function keyOf(checkout: ProjectCheckout, checks: string[], repeat: number): string {
  const { contents, conditions, refs, steps, workspace } = checkout;
  const { services, allow_hosts, registries, allow_loopback } = workspace.settings;
  const commits = contents.modules.map(({ commit }) => commit);
  return digest([commits, conditions, refs, steps, checks, repeat, services, allow_hosts, registries, allow_loopback]);
}

const rememberedIn = ({ slot }: ProjectCheckout): Remembered[] => slot.read('trials') ?? [];

/** Runs the checks. If the commit is the owner's own, it keeps their results and the caches that they filled. */
export async function tryBase(checkout: ProjectCheckout, checks: string[], repeat = 1): Promise<Trial> {
  const trial = await runTrial(checkout, checks, repeat);
  if (!checkout.options.isTrusted) return trial;
  if (trial.ran.some(({ stage }) => stage === 'check')) await checkout.keepCaches();
  const key = keyOf(checkout, checks, repeat);
  const others = rememberedIn(checkout).filter((other) => other.key !== key);
  // A failure that the machine caused may be gone by the next task, and would then be taken for one that it mended.
  const latest = hasEnvironmentSigns(trial) ? [] : [{ key, at: checkout.slot.now(), trial }];
  checkout.slot.write('trials', [...latest, ...others].slice(0, MOST_REMEMBERED));
  return trial;
}

/** As `tryBase`, but the checks are not run if their results are remembered. The checkout is set up either way. */
export async function recallOrTryBase(checkout: ProjectCheckout, checks: string[], repeat = 1): Promise<Trial> {
  const key = keyOf(checkout, checks, repeat);
  const known = rememberedIn(checkout).find((other) => other.key === key);
  const isRecent = known && Math.abs(checkout.slot.now() - known.at) < LONGEST_MEMORY_MS;
  // If a set-up command had to run again, the packages may not be the same.
  const hasSameSetUp = (await checkout.setUp()).length === 0;
  return isRecent && hasSameSetUp ? known.trial : tryBase(checkout, checks, repeat);
}
