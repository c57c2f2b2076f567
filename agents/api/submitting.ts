import type { Origin, Request, ShowView } from '../../schemas/index.ts';
import { createLoop } from '../loops/lifecycle.ts';
import { toEvent } from '../requests/checking.ts';
import { draftLoop } from '../requests/drafting.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { show } from '../views/loops.ts';

/** For ways in that stay open. The loop is made at once, with its origin, which a file in the inbox could not carry. */
export async function submit(
  runtime: Runtime,
  request: Request,
  source: Origin['source'],
  folder?: string,
): Promise<ShowView> {
  runtime.reloadIfOlderThan(0);
  if (runtime.configError) throw runtime.configError;
  const event = toEvent(runtime, request, { origin: { source }, folder });
  await runtime.store.transact((tx) => tx.loop(event.id) ?? createLoop(tx, draftLoop(runtime, tx, event)));
  return show(runtime, event.id);
}
