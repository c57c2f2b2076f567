/** The version of the files' format, and how a document in an older one is read. */
import type { Archived } from '../../schemas/index.ts';
import { LoopError } from '../base/errors.ts';
import { asArchive, isArchive, statePaths } from './layout.ts';
import { MIGRATIONS } from './migrations.ts';

export const FORMAT = MIGRATIONS.length + 1;

export function refuseNewer(format: unknown): void {
  if (typeof format !== 'number' || format <= FORMAT) return;
  const message = `This home was written in format ${format}, and this version reads up to format ${FORMAT}.`;
  throw new LoopError('newer_format', message, 'Nothing was changed. Upgrade fileloop.', 2);
}

function upgradeArchived({ loop, records }: Archived, from: number): unknown {
  const upgradedRecords = Object.entries(records).map(([name, record]) => {
    return [name, upgrade(`records/${loop.id}/${name}`, record, from)];
  });
  return { loop: upgrade(statePaths.closed(loop.id), loop, from), records: Object.fromEntries(upgradedRecords) };
}

/** Takes a document from the format `from` to the present one. */
export function upgrade(path: string, document: unknown, from: number): unknown {
  if (from === FORMAT) return document;
  if (isArchive(path)) return asArchive(document).map((archived) => upgradeArchived(archived, from));
  let upgraded = document;
  for (const migration of MIGRATIONS.slice(from - 1)) upgraded = migration(path, upgraded);
  return upgraded;
}
