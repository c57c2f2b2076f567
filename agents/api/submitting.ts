import type { Origin, Request, ShowView } from '../../schemas/index.ts';
import { takeInEvents } from '../condense.ts';
import { checkRequest } from '../requests/checking.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { eventFor } from '../sources/events.ts';
import { show } from '../views/show.ts';

/** For ways in that stay open. The loop is made at once, with its origin, which a file in the inbox could not carry. */
export async function submit(
  runtime: Runtime,
  request: Request,
  source: Origin['source'],
  folder?: string,
): Promise<ShowView> {
  runtime.settings.reload();
  runtime.settings.requireValid();
  const event = checkRequest(runtime, request, { origin: { source }, folder });
  await takeInEvents(runtime, [eventFor({ event })]);
  return show(runtime, event.id);
}
