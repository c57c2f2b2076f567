/** What happened: in words from the journal, and as git's diff of the files. */

import type { DiffView, LogView, Loop } from '../../schemas/index.ts';
import { parseWhen } from '../base/when/index.ts';
import type { LoopFinder } from '../requests/lookup.ts';
import { findLoop } from '../requests/lookup.ts';
import { hasRepository, headCommit, runStateGit } from '../store/git.ts';
import { statePaths } from '../store/layout.ts';
import { uncommittedDiff } from '../store/uncommitted.ts';

/** Both are as they were typed. */
export interface Span {
  loop?: string;
  since?: string;
}

function resolveSpan(finder: LoopFinder, span: Span): { loop?: Loop; since?: string } {
  return {
    loop: span.loop === undefined ? undefined : findLoop(finder, span.loop),
    since: span.since ? parseWhen(span.since, finder.store.present, -1) : undefined,
  };
}

/** The latest `limit` lines, in order. `afterSeq` leaves out the entries up to that one. */
export function log(finder: LoopFinder, query: Span & { limit: number; afterSeq?: number }): LogView {
  const { catalog, journal } = finder.store.refresh();
  const { limit, afterSeq = 0 } = query;
  const { loop, since = '' } = resolveSpan(finder, query);
  // A loop's facts end at the entry that last wrote it, and start at its creation.
  const lastSeq = loop ? Math.min(loop.rev, catalog.seq) : catalog.seq;
  const latestFirst: LogView = [];
  for (let seq = lastSeq; seq > afterSeq && latestFirst.length < limit; seq--) {
    const { at, facts } = journal.read(seq);
    if (at < since) break;
    const wanted = facts.filter((fact) => !loop || fact.loop === loop.id);
    latestFirst.push(...wanted.toReversed().map((fact) => ({ seq, at, ...fact })));
    if (loop && wanted.some(({ type }) => type === 'created')) break;
  }
  return latestFirst.slice(0, limit).reverse();
}

/** With no span, it is the last commit; or, if the owner commits by hand, what they have yet to commit. */
export async function diff(finder: LoopFinder, span: Span): Promise<DiffView> {
  const state = finder.store.folder;
  const { loop, since } = resolveSpan(finder, span);
  if (!hasRepository(state)) return { diff: '' };
  if (loop?.nothing_new) {
    return { diff: '', note: `This run found nothing new, so it is not in git. \`loop show ${loop.id}\` has it.` };
  }
  const paths = loop ? [statePaths.open(loop.id), `records/${loop.id}`] : [];
  const hasSpan = Boolean(loop || since);
  const isManual = finder.settings.config.policies.history === 'manual';

  let text = '';
  if (headCommit(state) && (hasSpan || !isManual)) {
    const options = ['--patch', '--reverse', '--no-color'];
    if (since) options.push(`--since=${since}`);
    if (!hasSpan) options.push('--max-count=1');
    text += await runStateGit(state, ['log', ...options, '--', ...paths]);
  }
  const isUnderWay = loop?.status === 'running' || loop?.status === 'open';
  if (isManual || isUnderWay) text += await uncommittedDiff(state, paths);
  return { diff: text };
}
