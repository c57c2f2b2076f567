/** The version of the files' format, and how a document in an older one is read. */
import { LoopError } from '../base/errors.ts';
import { asArchive, isArchive, mapArchived } from './layout.ts';
import { MIGRATIONS } from './migrations.ts';

export const FORMAT = MIGRATIONS.length + 1;

export function refuseNewer(format: unknown): void {
  if (typeof format !== 'number' || format <= FORMAT) return;
  const message = `This home was written in format ${format}, and this version reads up to format ${FORMAT}.`;
  throw new LoopError('newer_format', message, 'Nothing was changed. Upgrade fileloop.', 2);
}

/** Takes a document from the format `from` to the present one. */
export function upgrade(path: string, document: unknown, from: number): unknown {
  if (from === FORMAT) return document;
  if (isArchive(path)) {
    return asArchive(document).map((archived) => mapArchived(archived, (at, inner) => upgrade(at, inner, from)));
  }
  let upgraded = document;
  for (const migration of MIGRATIONS.slice(from - 1)) upgraded = migration(path, upgraded);
  return upgraded;
}
