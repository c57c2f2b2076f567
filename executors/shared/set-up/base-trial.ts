/** The trial of a base is remembered by its commit, so that tasks which start from it share one. */
import { hasEnvironmentSigns } from '../environment-faults/index.ts';
import { failingChecks, runTrial, type Trial } from '../trial.ts';
import type { ProjectCheckout } from './index.ts';
import { digest } from './records.ts';

/** Tests can depend on the date, and on parts of the machine that are not watched. */
const LONGEST_MEMORY_MS = 24 * 60 * 60_000;
const MOST_REMEMBERED = 5;

const FAILS_BY_TIME =
  /timed? ?out|deadline exceeded|too slow|took \d|to be (less than|below) \d{3}|toBeLessThan\(\d{3}/i;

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

/**
 * The base is the first to run, with cold caches. A test that fails only for that would pass on any change, and seem to
 * prove it. So if a failure speaks of time, the checks run again, and that run counts.
 */
async function runWithSecondChance(checkout: ProjectCheckout, checks: string[], repeat: number): Promise<Trial> {
  const first = await runTrial(checkout, checks, repeat);
  const mayBeSlowness = failingChecks(first).some(({ finished }) => FAILS_BY_TIME.test(finished.output));
  return mayBeSlowness && repeat === 1 ? runTrial(checkout, checks) : first;
}

/** Runs the checks. If the commit is the owner's own, it keeps their results and the caches that they filled. */
export async function tryBase(checkout: ProjectCheckout, checks: string[], repeat = 1): Promise<Trial> {
  const trial = await runWithSecondChance(checkout, checks, repeat);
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
