import type { Check } from '../../../schemas/index.ts';
import { readable } from '../../shared/bytes.ts';
import { review, some } from '../../shared/check.ts';
import { atFiles } from '../gaming/excerpts.ts';
import type { Verification } from './context.ts';

const ASKS_TO_UNDO = /\b(undo|revert|roll back|remove|delete|drop|rename|move|instead)\b/i;

/**
 * Holds work that could not be built on what it comes after. It also finds the files that a follow-up has put back as they
 * were before the work that it follows. The diff that is delivered is the sum of both, and so does not show them at all.
 */
export function checkEarlierWork({ action, result, change, missingWork }: Verification): Check[] {
  if (missingWork) return [review('earlier work', missingWork)];
  const delivered = new Set(result.output.files);
  const undone = change.files.filter(({ path }) => !delivered.has(readable(path)));
  if (!undone.length || ASKS_TO_UNDO.test(action.text)) return [];
  const detail = `It undoes all that the loop before it did to ${some(undone.map(({ path }) => path))}.`;
  return [{ ...review('earlier work', detail), ...atFiles(undone), send_back: 1 }];
}
