/** Where each document lives in state/, and which schema it must fit. */
import {
  type Archived,
  type Call,
  type Loop,
  type SchemaName,
  type Violation,
  violations,
} from '../../schemas/index.ts';

/** A path inside state/ that knows the shape of its document. Only `statePaths` makes one, so no other string fits. */
export type StatePath<Name extends SchemaName = SchemaName> = string & { readonly shape: Name };

/** The start of several such paths, for listing them. */
export type StatePrefix<Name extends SchemaName> = string & { readonly shapeOfEach: Name };

// The brand exists only in the types, so these two casts are where it is put on.
const pathOf = <Name extends SchemaName>(_shape: Name, path: string): StatePath<Name> => path as StatePath<Name>;
const prefixOf = <Name extends SchemaName>(_shape: Name, start: string): StatePrefix<Name> =>
  start as StatePrefix<Name>;

type RecordKind = 'action' | 'result' | 'verdict' | 'approval' | 'receipt' | 'call';

/** Scheduled runs that found nothing new are packed apart from other work, so that git can ignore them. */
export const ARCHIVE_SERIES = ['nothing-new', 'work'] as const;

export type ArchiveSeries = (typeof ARCHIVE_SERIES)[number];

export const seriesOf = (archive: string): ArchiveSeries => (archive.includes('nothing-new') ? 'nothing-new' : 'work');

export const statePaths = {
  control: pathOf('control', 'control.json'),
  open: (id: string): StatePath<'loop'> => pathOf('loop', `loops/${id}.json`),
  closed: (id: string): StatePath<'loop'> => pathOf('loop', `records/${id}/loop.json`),
  record<Kind extends RecordKind>(id: string, action: number, kind: Kind, which?: string | number): StatePath<Kind> {
    const suffix = which === undefined ? '' : `-${which}`;
    return pathOf(kind, `records/${id}/${action}.${kind}${suffix}.json`);
  },
  archive(series: ArchiveSeries, number: number): string {
    const prefix = series === 'work' ? '' : `${series}-`;
    return `records/archive/${prefix}${String(number).padStart(9, '0')}.jsonl`;
  },
  notice: (id: string): StatePath<'notice'> => pathOf('notice', `outbox/${id}.json`),
  ledger: (month: string): StatePath<'ledger'> => pathOf('ledger', `ledger/${month}.json`),
  spend: (month: string): StatePath<'spend'> => pathOf('spend', `ledger/spend-${month}.json`),
  agentPauses: pathOf('agent-pauses', 'sources/agents.json'),
  submissions: pathOf('submissions', 'sources/remote.json'),
  report: pathOf('report-place', 'sources/report.json'),
  probe: (name: string): StatePath<'probe-place'> => pathOf('probe-place', `sources/probe-${name}.json`),
  watch: (hash: string): StatePath<'watch-place'> => pathOf('watch-place', `sources/watch-${hash}.json`),
  schedule: (name: string): StatePath<'schedule-place'> => pathOf('schedule-place', `sources/schedule-${name}.json`),
  conversation: (name: string): StatePath<'conversation'> => pathOf('conversation', `sources/chat-${name}.json`),
  /** Every channel keeps its read position in the shape that is published under the name `telegram`. */
  channel: (name: string): StatePath<'telegram'> => pathOf('telegram', `sources/${name}.json`),
};

export const statePrefixes = {
  notices: prefixOf('notice', 'outbox/'),
  /** Their names start with the year, unlike those of the spend files beside them. */
  ledgers: prefixOf('ledger', 'ledger/2'),
  spends: prefixOf('spend', 'ledger/spend-'),
  probes: prefixOf('probe-place', 'sources/probe-'),
  watches: prefixOf('watch-place', 'sources/watch-'),
  schedules: prefixOf('schedule-place', 'sources/schedule-'),
  conversations: prefixOf('conversation', 'sources/chat-'),
};

/** Those of `paths` that start with `prefix`, in order. */
export function pathsWithPrefix<Name extends SchemaName>(
  paths: Iterable<string>,
  prefix: StatePrefix<Name>,
): StatePath<Name>[] {
  return [...paths].filter((path): path is StatePath<Name> => path.startsWith(prefix)).sort();
}

const SHAPES: [RegExp, SchemaName][] = [
  [/^loops\/\w{12}\.json$/, 'loop'],
  [/^records\/\w{12}\/loop\.json$/, 'loop'],
  [/^records\/\w{12}\/\d+\.action\.json$/, 'action'],
  [/^records\/\w{12}\/\d+\.result\.json$/, 'result'],
  [/^records\/\w{12}\/\d+\.verdict\.json$/, 'verdict'],
  [/^records\/\w{12}\/\d+\.approval-\w+\.json$/, 'approval'],
  [/^records\/\w{12}\/\d+\.receipt-\d+\.json$/, 'receipt'],
  [/^records\/archive\/(nothing-new-)?\d+\.jsonl$/, 'archived'],
  [/^outbox\/[\d-]+\.json$/, 'notice'],
  [/^ledger\/[\d-]+\.json$/, 'ledger'],
  [/^sources\/schedule-[^/]+\.json$/, 'schedule-place'],
  [/^records\/\w{12}\/\d+\.call-\d+\.json$/, 'call'],
  [/^ledger\/spend-[\d-]+\.json$/, 'spend'],
  [/^sources\/agents\.json$/, 'agent-pauses'],
  [/^sources\/probe-[^/]+\.json$/, 'probe-place'],
  [/^sources\/watch-[0-9a-f]+\.json$/, 'watch-place'],
  [/^sources\/remote\.json$/, 'submissions'],
  [/^sources\/report\.json$/, 'report-place'],
  [/^sources\/chat-[^/]+\.json$/, 'conversation'],
  // Any other name of one word is a channel's.
  [/^sources\/[a-z]+\.json$/, 'telegram'],
  [/^control\.json$/, 'control'],
];

/** Derived, and the only file about schedules that is in git. */
export const SCHEDULES_FILE = 'schedules.json';

/** The folders whose every file the journal accounts for. */
export const LIVE_FOLDERS = ['loops', 'outbox', 'ledger', 'sources'];

export const shapeOf = (path: string): SchemaName | undefined => SHAPES.find(([pattern]) => pattern.test(path))?.[1];

export const isArchive = (path: string): boolean => path.startsWith('records/archive/');

export const numberOfArchive = (path: string): number => Number(/\d+/.exec(path)?.[0]);

/** The id in `loops/ID.json`. Undefined for any other path. */
export function openLoopAt(path: string): string | undefined {
  if (!path.startsWith('loops/') || !path.endsWith('.json')) return undefined;
  return path.slice('loops/'.length, -'.json'.length);
}

/** The loop whose records folder holds this path. */
export const ownerOf = (path: string): string | undefined => /^records\/(\w{12})\//.exec(path)?.[1];

/** For the document at an archive's path. It is not checked here. */
export const asArchive = (document: unknown): Archived[] => document as Archived[];

/** One line of an archive, with each of its documents changed as if it were in a file of its own. */
export function mapArchived(
  { loop, records }: Archived,
  change: (path: string, document: unknown) => unknown,
): unknown {
  const changed = Object.entries(records).map(([name, record]) => [name, change(`records/${loop.id}/${name}`, record)]);
  return { loop: change(statePaths.closed(loop.id), loop), records: Object.fromEntries(changed) };
}

/** For the document at a loop's path. It is not checked here. */
export const asLoop = (document: unknown): Loop => document as Loop;

/** For the document at a call's path. It is not checked here. */
export const asCall = (document: unknown): Call => document as Call;

export function violationsAt(path: string, document: unknown): Violation[] {
  const shape = shapeOf(path);
  if (!shape) throw new Error(`No schema is known for state/${path}.`);
  const parts: unknown[] = isArchive(path) && Array.isArray(document) ? document : [document];
  return parts.flatMap((part) => violations(shape, part));
}

/** A document that does not fit is a bug in whatever made it, and must never reach the journal. */
export function requireFit(path: string, document: unknown): void {
  const [problem] = violationsAt(path, document);
  if (problem) throw new Error(`Refused to write a state/${path} that does not fit: ${JSON.stringify(problem)}`);
}

/** What editors, browsers and file managers leave beside real files. */
export const isLitter = (name: string): boolean =>
  /^[.#~]|~$|\.(tmp|sw.|part|crdownload)$|^(4913|Thumbs\.db|desktop\.ini)$/.test(name);
