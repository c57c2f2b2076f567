/** Records that were signed with a key that secrets/ no longer holds. */

import type { Signer } from '../base/signing.ts';
import { plural } from '../base/text.ts';
import { recordsOfKind } from '../loops/records.ts';
import { statePaths } from '../store/layout.ts';
import type { Store } from '../store/store.ts';

export const LOST_KEY_HINT =
  'Put secrets/signing.key back from a backup. If it is lost for good, run `loop audit --repair` to go on with a new one.';

/** The hash of each key that these loops' records name, and that is neither the home's nor known to be lost. */
export function missingKeys(store: Store, signer: Signer, ids: string[]): string[] {
  const lost = store.control().lost_keys ?? [];
  const signed = ids.flatMap((id) => [...recordsOfKind(store, id, 'approval'), ...recordsOfKind(store, id, 'receipt')]);
  const foreign = signed.filter((record) => signer.check(record) === 'foreign');
  const keys = new Set(foreign.map(({ signature }) => signature.key));
  return [...keys].filter((key) => !lost.includes(key));
}

/** Records the owner's word that these keys are gone. What they signed stays in the journal, whose chain covers it. */
export async function giveUpMissingKeys(store: Store, signer: Signer): Promise<void> {
  const closed = store.refresh().closedLoops();
  const keys = missingKeys(store, signer, [...closed.map(({ id }) => id), ...store.catalog.loops.keys()]);
  signer.discardEmptyKey();
  if (!keys.length) return;
  await store.transact((tx) => {
    const control = tx.control();
    tx.put(statePaths.control, { ...control, lost_keys: [...new Set([...(control.lost_keys ?? []), ...keys])] });
    tx.log('lost key', null, `Gave up ${plural(keys.length, 'signing key')} as lost: ${keys.join(', ')}`);
  });
}
