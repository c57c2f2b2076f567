/** The record of what a schedule's earlier runs have read, by which a run reports only what is new. */
import type { Artifact } from '../../../schemas/index.ts';
import { digestOf } from '../digest.ts';
import { countUpTo } from '../sorted.ts';
import { type Document, isUrl, type ResearchTools, SEEN_FILE, type Span, type Unit } from '../types.ts';

/** Of earlier runs. What the pages hold now is always recorded. */
const MAX_OLD_FINGERPRINTS = 50_000;
const FINGERPRINT_LENGTH = 12;
/** A line, since a page's paragraphs and list items are each one. A heading is new only with what is under it. */
const BODY_LINE = /^(?!#+ ).*[\p{L}\p{N}].*$/gmu;

const fingerprintOf = (source: string, identity: string): string =>
  digestOf(`${source}\n${identity}`, FINGERPRINT_LENGTH);

/** In the order of the text. */
function unitsOf({ source, text, items = [] }: Document): Unit[] {
  const beforeItems = text.slice(0, items[0]?.start);
  const lines = [...beforeItems.matchAll(BODY_LINE)].map(({ 0: line, index }) => ({
    start: index,
    end: index + line.length,
    fingerprint: fingerprintOf(source, line.trim()),
    isItem: false,
  }));
  const entries = items.map(({ id, start, end }) => ({
    start,
    end,
    fingerprint: fingerprintOf(source, id),
    isItem: true,
  }));
  return [...lines, ...entries];
}

export class Seen {
  private readonly newUnitsBySource = new Map<string, Unit[]>();

  private constructor(
    private readonly fingerprints: Set<string>,
    /** An earlier run has left a record. */
    readonly isRepeat: boolean,
  ) {}

  /** If the record can no longer be read, everything is new again. */
  static async open(record: Artifact | undefined, { artifacts }: Pick<ResearchTools, 'artifacts'>): Promise<Seen> {
    const content = record && (await artifacts.read(record).catch(() => undefined));
    return new Seen(new Set(content?.toString().split('\n').filter(Boolean)), content !== undefined);
  }

  newUnitsOf(page: Document): Unit[] {
    const known = this.newUnitsBySource.get(page.source);
    const units = known ?? unitsOf(page).filter(({ fingerprint }) => !this.fingerprints.has(fingerprint));
    this.newUnitsBySource.set(page.source, units);
    return units;
  }

  /** Only pages are recorded, so all of a file is new. */
  hasAnythingNew(document: Document, { start, end }: Span): boolean {
    if (!this.isRepeat || !isUrl(document.source)) return true;
    const units = this.newUnitsOf(document);
    const next = units[countUpTo(units, (unit) => unit.end <= start)];
    return next !== undefined && next.start < end;
  }

  /** The record for the next run. `untold` stays new, so that the next run tells it. */
  save(pages: Document[], untold: Unit[], { artifacts }: Pick<ResearchTools, 'artifacts'>): Promise<Artifact> {
    const current = pages.flatMap(unitsOf).map(({ fingerprint }) => fingerprint);
    const recorded = new Set([...current, ...[...this.fingerprints].slice(0, MAX_OLD_FINGERPRINTS)]);
    for (const { fingerprint } of untold) recorded.delete(fingerprint);
    return artifacts.save(SEEN_FILE, [...recorded].join('\n'));
  }
}
