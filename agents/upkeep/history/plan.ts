/**
 * Divides the changed files among commits: one for each journal entry in which something happened to the owner's work.
 * A loop that is under way is left out until it comes to rest, so its steps make no commits.
 */

import type { Entry, Loop } from '../../../schemas/index.ts';
import { instant } from '../../base/time.ts';
import { uneventfulRunOf } from '../../loops/nothing-new.ts';
import type { Commit, StagedFile } from '../../store/commits.ts';
import type { CommitPlan, DatedFact, Uncommitted } from '../../store/history.ts';
import { openLoopAt, ownerOf, SCHEDULES_FILE, shapeOf } from '../../store/layout.ts';
import type { Store } from '../../store/store.ts';
import { notableFactsIn } from './facts.ts';
import { composeMessage } from './message.ts';

/**
 * Where some files go. A number is the commit for that journal entry. `with any` is for a small change that is not worth a
 * commit of its own, and `catch-up` for one that no fact explains, as after a revert.
 */
type Destination = number | 'later' | 'with any' | 'catch-up';

/** Files that the journal does not hold, by the start of their paths, and the types of fact that explain a change to them. */
const EXPLAINED_BY: [start: string, types: string[]][] = [
  ['memory/', ['memory']],
  ['rejected/', ['damaged', 'repaired']],
  [SCHEDULES_FILE, ['scheduled', 'unscheduled']],
];

/** After one of these, any file may differ from the last commit. */
const HOME_WIDE_TYPES = ['started', 'adopted', 'migrated', 'repaired'];

const loopOf = (path: string): string | undefined => ownerOf(path) ?? openLoopAt(path);

/** A loop's files are committed together, under its id. Any other file stands alone, under its path. */
const unitOf = (path: string): string => loopOf(path) ?? path;

function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    group.push(item);
    groups.set(keyOf(item), group);
  }
  return groups;
}

/** For each unit that the entries wrote, the last one that did. */
function lastWrites(entries: Entry[]): Map<string, number> {
  return new Map(entries.flatMap(({ seq, changes }) => changes.map(({ path }) => [unitOf(path), seq] as const)));
}

class Planner {
  readonly facts: DatedFact[];
  private readonly factsByLoop: Map<string | null, DatedFact[]>;
  private readonly factsByEntry: Map<number, DatedFact[]>;
  /** Among the entries that have a notable fact. */
  private readonly lastNotableWrites: Map<string, number>;
  private readonly writtenWhileStaging: Map<string, number>;
  private readonly stagedUnits: Set<string>;

  constructor(
    private readonly store: Store,
    { files, entries, newerEntries, earlierFacts }: Uncommitted,
  ) {
    this.facts = [...earlierFacts, ...notableFactsIn(entries)];
    this.factsByLoop = groupBy(this.facts, ({ loop }) => loop);
    this.factsByEntry = groupBy(this.facts, ({ seq }) => seq);
    this.lastNotableWrites = lastWrites(entries.filter(({ seq }) => this.factsByEntry.has(seq)));
    this.writtenWhileStaging = lastWrites(newerEntries);
    this.stagedUnits = new Set(files.map(({ path }) => unitOf(path)));
  }

  destinationOf(unit: string, files: StagedFile[]): Destination {
    // It is not known which of its versions was staged.
    if (this.writtenWhileStaging.has(unit)) return 'later';
    const loop = files.some(({ path }) => loopOf(path)) ? this.store.loop(unit) : undefined;
    const destination = loop ? this.destinationOfLoop(loop, files) : this.destinationOfFile(unit);
    return destination ?? this.latestFact(HOME_WIDE_TYPES)?.seq ?? 'catch-up';
  }

  /** Those of the loops that have files in the commit, and the entry's own, except any that another commit tells. */
  factsFor(seq: number, files: StagedFile[]): DatedFact[] {
    const units = new Set(files.map(({ path }) => unitOf(path)));
    const ofLoops = [...units].flatMap((id) => this.factsByLoop.get(id) ?? []);
    const others = this.factsByEntry.get(seq)?.filter(({ loop }) => !loop || !this.stagedUnits.has(loop)) ?? [];
    return [...ofLoops, ...others].sort((a, b) => a.seq - b.seq);
  }

  private destinationOfLoop(loop: Loop, files: StagedFile[]): Destination | undefined {
    // A scheduled run is committed as a whole, once it is known whether it has found anything new.
    const run = uneventfulRunOf(this.store, loop);
    if (run ? run.status !== 'done' : this.isUnderWay(loop)) return 'later';
    // A kill has left them staged. Git ignores them once they are not.
    if (loop.nothing_new && files.every(({ change }) => change === 'added')) return 'later';
    if (run && this.writtenWhileStaging.has(run.id)) return 'later';
    const seq = this.lastFactOf((run ?? loop).id)?.seq ?? this.lastNotableWrites.get(loop.id);
    if (seq) return seq;
    // A parent's file changes with each call that its steps pay for.
    const isSmallChange = files.every(({ path, change }) => openLoopAt(path) && change === 'changed');
    return isSmallChange ? 'with any' : undefined;
  }

  private isUnderWay(loop: Loop): boolean {
    if (loop.status === 'running' || loop.waiting_for === 'worker') return true;
    const isBetweenSteps = loop.status === 'open' && loop.actions > 0 && !this.factsByEntry.has(loop.rev);
    // In a paused home, nothing would come to move it on.
    return isBetweenSteps && !this.store.control().paused;
  }

  private destinationOfFile(path: string): Destination | undefined {
    const [, types] = EXPLAINED_BY.find(([start]) => path.startsWith(start)) ?? [];
    if (!types) {
      // A look at a pull request may only note what has been seen.
      const otherwise = shapeOf(path) === 'watch-place' ? 'with any' : undefined;
      return this.lastNotableWrites.get(path) ?? otherwise;
    }
    const fact = this.latestFact(types);
    // What was learned from a loop goes with that loop.
    const teacher = fact?.loop && this.lastFactOf(fact.loop);
    return (teacher || fact)?.seq;
  }

  /** What a loop teaches is logged after its end, and is no happening of its own. */
  private lastFactOf(id: string): DatedFact | undefined {
    return this.factsByLoop.get(id)?.findLast(({ type }) => type !== 'memory');
  }

  private latestFact(types: string[]): DatedFact | undefined {
    return this.facts.findLast(({ type }) => types.includes(type));
  }
}

export function planCommits(store: Store, uncommitted: Uncommitted): CommitPlan {
  const planner = new Planner(store, uncommitted);
  const units = groupBy(uncommitted.files, ({ path }) => unitOf(path));
  const destinations = groupBy([...units], ([unit, files]) => planner.destinationOf(unit, files));
  const filesFor = (destination: Destination): StagedFile[] =>
    destinations.get(destination)?.flatMap(([, files]) => files) ?? [];

  const commits: Commit[] = [];
  const addCommit = (seq: number, files: StagedFile[], facts: DatedFact[]): void => {
    const at = facts.find((fact) => fact.seq === seq)?.at ?? instant(store.clock.now());
    commits.push({ at, files, message: composeMessage(store, { seq, facts, files }) });
  };
  const entries = [...destinations.keys()].filter((destination) => typeof destination === 'number');
  for (const seq of entries.sort((a, b) => a - b)) addCommit(seq, filesFor(seq), planner.factsFor(seq, filesFor(seq)));
  if (destinations.has('catch-up')) addCommit(uncommitted.seq, filesFor('catch-up'), []);
  commits.at(-1)?.files.push(...filesFor('with any'));

  const postponed = new Set(filesFor('later').map(({ path }) => unitOf(path)));
  return { commits, postponedFacts: planner.facts.filter(({ loop }) => loop && postponed.has(loop)) };
}
