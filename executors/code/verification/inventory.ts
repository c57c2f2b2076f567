/** Compares how many tests ran before and after a change. */
import type { Check } from '../../../schemas/index.ts';
import { pass, review, some } from '../../shared/check.ts';
import type { Trial } from '../../shared/trial.ts';
import type { Change } from '../gaming/change.ts';
import { checksOf, without } from './comparing.ts';

interface Inventory {
  /** The tests that passed or failed. Undefined if no check's runner is known. */
  count: number | undefined;
  names: string[];
}

function takeInventory(trial: Trial): Inventory {
  const results = checksOf(trial).flatMap(({ tests }) => tests ?? []);
  const counts = results.map(({ passedCount, failedCount }) => passedCount + failedCount);
  const count = counts.length ? counts.reduce((sum, each) => sum + each) : undefined;
  return { count, names: results.flatMap(({ passed, failed }) => [...passed, ...failed]) };
}

/**
 * Asks for a review if fewer tests ran than on the base. With `mayRemoveTests`, the change's own edits to tests account
 * for that, as long as some still run. It returns no check if the base's tests cannot be counted.
 */
export function compareInventories(onBase: Trial, trial: Trial, { files }: Change, mayRemoveTests: boolean): Check[] {
  const before = takeInventory(onBase);
  if (before.count === undefined) return [];
  const after = takeInventory(trial);
  const counts = `${after.count ?? 'none'} ran, and ${before.count} on the base`;
  if ((after.count ?? 0) >= before.count) return before.count || after.count ? [pass('tests run', `${counts}.`)] : [];

  const missing = without(before.names, after.names);
  const names = missing.length ? ` Missing: ${some(missing, 5)}.` : '';
  if (mayRemoveTests && after.count) return [pass('tests run', `${counts}, since it removes or skips some.${names}`)];
  const changed = some(files.map(({ path }) => path));
  return [review('tests run', `Fewer of the base’s tests ran: ${counts}, after changes to ${changed}.${names}`)];
}
