import type { Archived } from '../../schemas/index.ts';
import { LoopError } from '../base/errors.ts';
import { isArchive, statePaths } from './layout.ts';
import { MIGRATIONS } from './migrations.ts';

export const FORMAT = MIGRATIONS.length + 1;

export function refuseNewer(format: unknown): void {
  if (typeof format !== 'number' || format <= FORMAT) return;
  const message = `This home was written in format ${format}, and this version reads up to format ${FORMAT}.`;
  throw new LoopError('newer_format', message, 'Nothing was changed. Upgrade fileloop.', 2);
}

export function upgrade(path: string, document: unknown, from: number): unknown {
  if (from === FORMAT) return document;
  if (!isArchive(path)) return MIGRATIONS.slice(from - 1).reduce((older, step) => step(path, older), document);
  return (document as Archived[]).map(({ loop, records }) => ({
    loop: upgrade(statePaths.closed(loop.id), loop, from),
    records: Object.fromEntries(
      Object.entries(records).map(([name, record]) => [name, upgrade(`records/${loop.id}/${name}`, record, from)]),
    ),
  }));
}
