/** Matches paths against globs that the owner or a model wrote, in bounded time. */
import type Picomatch from 'picomatch';
import { loadPackage } from './lazy.ts';
import { PATTERN_LIMIT_MS, PatternTooSlow } from './patterns.ts';
import { runWithinLimit } from './time-limit.ts';

/** Setting a time limit costs far more than a usual match, so none is set where the worst case is this small. */
const FEW_STEPS = 5_000_000;
const HOW_TO_REWRITE = 'Rewrite it with fewer stars, and no repeated group such as +(a|b), or as several simple globs.';

/** With these, picomatch may repeat a group or look ahead, and the worst case has no simple bound. */
const REPEATS_GROUP = /[+\\"]|[*!]\(|\)\*/;

/** Each run of stars may end anywhere in the path, and each alternative at most doubles the work. */
function createStepEstimator(glob: string): (path: string) => number {
  if (REPEATS_GROUP.test(glob)) return () => Number.POSITIVE_INFINITY;
  const stars = glob.match(/\*+/g)?.length ?? 0;
  const alternatives = glob.match(/[,|?]/g)?.length ?? 0;
  return (path) => (path.length + 1) ** stars * 2 ** alternatives;
}

function createBoundedMatcher(picomatch: typeof Picomatch, glob: string): (path: string) => boolean {
  const estimateSteps = createStepEstimator(glob);
  const matches = runWithinLimit(PATTERN_LIMIT_MS, () => picomatch(glob, { dot: true }))?.value;
  const tooSlow = (): PatternTooSlow => new PatternTooSlow(glob, 'glob', HOW_TO_REWRITE);
  let hasTimedOut = false;
  return (path) => {
    if (!matches) throw tooSlow();
    if (estimateSteps(path) <= FEW_STEPS) return matches(path);
    if (hasTimedOut) throw tooSlow();
    const answer = runWithinLimit(PATTERN_LIMIT_MS, () => matches(path));
    if (answer) return answer.value;
    hasTimedOut = true;
    throw tooSlow();
  };
}

/** Whether a path matches any of the globs. Dot files match. The function that is returned may throw `PatternTooSlow`. */
export function globMatcher(globs: string[]): (path: string) => boolean {
  const picomatch = loadPackage<typeof Picomatch>('picomatch');
  const matchers = globs.map((glob) => createBoundedMatcher(picomatch, glob));
  return (path) => matchers.some((matches) => matches(path));
}

/** A folder, however it is written, stands for all that is in it. */
export function withContents(glob: string): string[] {
  const path = glob.replace(/^\.?\//, '').replace(/\/$/, '');
  return path.startsWith('!') ? [glob] : [path, `${path}/**`];
}
