/** What happened: in words from the journal, and as git's diff of the files. */
import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { DiffView, LogView } from '../../schemas/index.ts';
import { ifPresent } from '../base/disk.ts';
import { randomHex } from '../base/hashing.ts';
import { parseWhen } from '../base/time.ts';
import { findLoop } from '../requests/lookup.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { hasRepository, headCommit, runStateGit } from '../store/git.ts';
import { statePaths } from '../store/layout.ts';

export interface Span {
  loop?: string;
  since?: string;
}

export function log(runtime: Runtime, span: Span & { limit: number; afterSeq?: number }): LogView {
  const { catalog, journal } = runtime.store.refresh();
  const loop = span.loop === undefined ? undefined : findLoop(runtime, span.loop);
  const since = span.since ? parseWhen(span.since, Date.now(), -1) : '';
  const lines: LogView = [];
  // A loop's facts end at the entry that last wrote it, and start at its creation.
  for (
    let seq = loop ? Math.min(loop.rev, catalog.seq) : catalog.seq;
    seq > (span.afterSeq ?? 0) && lines.length < span.limit;
    seq--
  ) {
    const { at, facts } = journal.read(seq);
    if (at < since) break;
    const wanted = facts.filter((fact) => !loop || fact.loop === loop.id);
    lines.push(...wanted.toReversed().map((fact) => ({ seq, at, ...fact })));
    if (loop && wanted.some(({ type }) => type === 'created')) break;
  }
  return lines.slice(0, span.limit).reverse();
}

/** New files included, and without touching the index that the owner commits from. */
async function uncommitted(state: string, paths: string[]): Promise<string> {
  const env = { GIT_INDEX_FILE: join(state, '.work', `index-${randomHex()}`) };
  try {
    ifPresent(() => copyFileSync(join(state, '.git/index'), env.GIT_INDEX_FILE));
    await runStateGit(state, ['add', '--all'], { env });
    return await runStateGit(state, ['diff', '--cached', '--no-color', '--', ...paths], { env });
  } finally {
    rmSync(env.GIT_INDEX_FILE, { force: true });
  }
}

export async function diff(runtime: Runtime, span: Span): Promise<DiffView> {
  const state = runtime.store.folder;
  const id = span.loop === undefined ? undefined : findLoop(runtime, span.loop).id;
  const since = span.since && parseWhen(span.since, Date.now(), -1);
  if (!hasRepository(state)) return { diff: '' };
  const paths = id ? [statePaths.open(id), `records/${id}`] : [];
  const manual = runtime.config.policies.history === 'manual';
  const range = since ? [`--since=${since}`] : id ? [] : ['--max-count=1'];
  const wantsCommits = headCommit(state) && (!manual || since || id);
  const commits = wantsCommits
    ? await runStateGit(state, ['log', '--patch', '--reverse', '--no-color', ...range, '--', ...paths])
    : '';
  return { diff: commits + (manual ? await uncommitted(state, paths) : '') };
}
