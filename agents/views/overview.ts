/** The bounded picture of a home: state/current.json and state/recent_changes.md. Nothing in it comes from the clock. */
import { fits, type Glimpse, type Loop, type State } from '../../schemas/index.ts';
import { clip, printable } from '../base/text.ts';
import { countLoops } from '../loops/ledger.ts';
import { answerOf } from '../loops/records.ts';
import type { Summary } from '../policy/summary.ts';
import { writeDerived } from '../store/derived.ts';
import type { Store } from '../store/store.ts';

const SHOWN = 10;
const LONGEST_ANSWER = 4000;

/** What needs the owner comes first. */
const ATTENTION = [
  'uncertain',
  'approval',
  'answer',
  'setup',
  'budget',
  'proposed',
  'running',
  'usage_limit',
  'retry',
  'open',
  'worker',
  'dependency',
  'time',
];

const glimpse = ({ id, title, status, waiting_for, why, hint }: Loop): Glimpse => ({
  id,
  title,
  status,
  waiting_for,
  why,
  hint,
});

function mostPressing(store: Store, limit: number): Loop[] {
  const groups = new Map(ATTENTION.map((name): [string, Summary[]] => [name, []]));
  for (const loop of store.summaries()) {
    const group = groups.get(loop.waiting ?? loop.status);
    if (group && group.length < limit) group.push(loop);
  }
  return [...groups.values()]
    .flat()
    .slice(0, limit)
    .flatMap(({ id }) => store.loop(id) ?? []);
}

const latestClosed = (store: Store, limit: number): Loop[] =>
  [...store.catalog.loose]
    .slice(-limit)
    .reverse()
    .flatMap((id) => store.loop(id) ?? []);

export function overviewOf(store: Store, recent = SHOWN, open = SHOWN): State {
  const { paused, incidents } = store.control();
  return {
    paused,
    counts: countLoops(store),
    incidents,
    open: mostPressing(store, open).map(glimpse),
    recent: latestClosed(store, recent).map(glimpse),
  };
}

function recentChanges(store: Store): string {
  const sections = latestClosed(store, SHOWN).map((loop) => {
    const body = clip(answerOf(store, loop)?.summary ?? loop.why, LONGEST_ANSWER);
    const title = loop.title.replace(/[\\<[\]`]/g, '\\$&');
    // Indented, so that an answer is never read as Markdown or HTML.
    return `## ${title}\n\n${loop.status} at ${loop.moved_at}, as ${loop.id}\n\n${body.replace(/^(?=.)/gm, '    ')}\n`;
  });
  return printable(['# Recent changes\n', ...(sections.length ? sections : ['Nothing has closed yet.\n'])].join('\n'));
}

export const writeOverview = (store: Store): Promise<void> =>
  writeDerived(store, () => {
    const picture = overviewOf(store);
    if (!fits('state', picture)) throw new Error('The picture does not fit its schema.');
    return { 'current.json': `${JSON.stringify(picture, null, 2)}\n`, 'recent_changes.md': recentChanges(store) };
  });
