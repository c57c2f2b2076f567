/** The trial of a base is remembered by its commit, so that tasks which start from it share one. */
import type { Finished } from '../../capabilities/sandbox.ts';
import { hasEnvironmentSigns } from '../environment-faults/index.ts';
import { failingChecks, runTrial, type Trial } from '../trial.ts';
import type { ProjectCheckout } from './index.ts';
import { digest } from './records.ts';

const MOST_REMEMBERED = 5;

const FAILS_BY_TIME =
  /timed? ?out|deadline exceeded|too slow|took \d|to be (less than|below) \d{3}|toBeLessThan\(\d{3}/i;

const FAILS_BY_CHANCE =
  /\bECONN|\bcurl: \(|\b(error:?|status|HTTP\S*|code) (5\d\d|429)\b|Bad Gateway|Service Unavailable|out of memory|\bKilled\b/i;
const KILLED_BY_SIGNAL = 128;

interface Remembered {
  key: string;
  trial: Trial;
}

function keyOf(checkout: ProjectCheckout, checks: string[], repeat: number): string {
  const { contents, conditions, refs, steps, workspace } = checkout;
  const { services, allow_hosts, registries, allow_loopback } = workspace.settings;
  const commits = contents.modules.map(({ commit }) => commit);
  // Tests can depend on the date, and on parts of the machine that are not watched.
  const day = new Date(checkout.slot.now()).toDateString();
  return digest([
    day,
    commits,
    conditions,
    refs,
    steps,
    checks,
    repeat,
    services,
    allow_hosts,
    registries,
    allow_loopback,
  ]);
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

/** Such a failure may be gone by the next task, and would then be taken for one that it had mended. */
function mayNotRecur(trial: Trial): boolean {
  const isByChance = ({ exitCode, output }: Finished): boolean =>
    exitCode > KILLED_BY_SIGNAL || FAILS_BY_CHANCE.test(output) || FAILS_BY_TIME.test(output);
  return hasEnvironmentSigns(trial) || failingChecks(trial).some(({ finished }) => isByChance(finished));
}

/** Runs the checks. If the commit is the owner's own, it keeps their results and the caches that they filled. */
export async function tryBase(checkout: ProjectCheckout, checks: string[], repeat = 1): Promise<Trial> {
  const trial = await runWithSecondChance(checkout, checks, repeat);
  if (!checkout.options.isTrusted) return trial;
  if (trial.ran.some(({ stage }) => stage === 'check')) await checkout.keepCaches();
  const key = keyOf(checkout, checks, repeat);
  const others = rememberedIn(checkout).filter((other) => other.key !== key);
  const leftovers = await checkout.untracked();
  const latest = mayNotRecur(trial) ? [] : [{ key, trial: { ...trial, leftovers } }];
  checkout.slot.write('trials', [...latest, ...others].slice(0, MOST_REMEMBERED));
  return trial;
}

/** As `tryBase`, but the checks are not run if their results are remembered. The checkout is set up either way. */
export async function recallOrTryBase(checkout: ProjectCheckout, checks: string[], repeat = 1): Promise<Trial> {
  const key = keyOf(checkout, checks, repeat);
  const known = rememberedIn(checkout).find((other) => other.key === key);
  // If a set-up command had to run again, the packages may not be the same.
  const hasSameSetUp = (await checkout.setUp()).length === 0;
  return known && hasSameSetUp ? known.trial : tryBase(checkout, checks, repeat);
}
