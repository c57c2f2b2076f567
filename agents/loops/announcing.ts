/** What the owner is told of a loop that is done, or is taking long. */
import type { Loop } from '../../schemas/index.ts';
import { duration, roughly } from '../base/time.ts';
import { hasTelegram } from '../channels/telegram/api.ts';
import { describeChange, watched } from '../policy/change.ts';
import { isQuietTime } from '../policy/quiet.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';
import { notify, withdrawNotices } from './notices.ts';
import { answerOf, type VerifiedAttempt } from './records.ts';

function news(tx: Transaction, { id, title, recurs }: Loop, { result }: VerifiedAttempt): string | undefined {
  const watch = recurs?.watch;
  if (!watch) return `Done: ${title} (${id})\n\n${result.summary}`;
  const now = watched(result.output, watch);
  if (now === undefined)
    return `Done: ${title} (${id})\n\nIts output has no "${watch.field}" to watch. It has ${Object.keys(result.output).join(', ')}.`;
  const baseline = recurs.last_success ? answerOf(tx, tx.loop(recurs.last_success)) : undefined;
  const change = baseline && describeChange(watched(baseline.output, watch) ?? '', now, watch);
  return change && `Changed: ${title} (${id})\n\n${change}`;
}

export function announceDone(tx: Transaction, loop: Loop, verified: VerifiedAttempt): void {
  const product = { ...verified, result: answerOf(tx, loop) ?? verified.result };
  // A message to the owner speaks for itself, and a parent speaks for its children.
  const text = loop.parent || product.proposal?.recipient === 'owner' ? undefined : news(tx, loop, product);
  if (!text) return;
  const warnings = product.verdict.checks.filter(({ name, outcome }) => name === 'rule' && outcome === 'pass');
  notify(tx, {
    kind: 'outcome',
    loop: loop.id,
    text: [text, ...warnings.map(({ detail }) => detail)].join('\n\n'),
    file: product.result.attachment ?? null,
  });
}

/** For the loops that this process is running. Steps of one parent share one report. */
export async function announceProgress(runtime: Runtime): Promise<void> {
  const { store, config, env } = runtime;
  const interval = duration(config.policies.notify.progress);
  if (!interval || !hasTelegram(env)) return;
  for (const [id, line] of runtime.doing) {
    const loop = store.read(statePaths.open(id));
    const elapsed = Date.now() - Date.parse(loop?.moved_at ?? '');
    if (
      loop?.lease?.holder.pid !== process.pid ||
      elapsed < interval ||
      isQuietTime(config.policies.notify, Date.now())
    )
      continue;
    const about = (loop.parent && store.loop(loop.parent)) || loop;
    if (!runtime.isDue(`progress of ${about.id}`, interval)) continue;
    await store.transact((tx) => {
      withdrawNotices(tx, (notice) => notice.kind === 'progress' && notice.loop === about.id);
      tx.log('progress', id, `has been running for ${roughly(elapsed)}`);
      notify(tx, {
        kind: 'progress',
        loop: about.id,
        text: `Still working: ${about.title} (${about.id})\n\nFor ${roughly(elapsed)} so far. Latest: ${line}`,
      });
    });
  }
}
