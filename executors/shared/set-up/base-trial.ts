/** The trial of a base is remembered by its commit, so that tasks which start from it share one. */
import type { Trial } from '../trial.ts';
import { mayNotRecur, runWithSecondChance } from './chance-failures.ts';
import type { ProjectCheckout } from './index.ts';
import { digest } from './records.ts';

const MOST_REMEMBERED = 5;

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
