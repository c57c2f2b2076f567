/** Records that were signed with a key that secrets/ no longer holds. */
import type { Approval, Receipt } from '../../schemas/index.ts';
import { plural } from '../base/text.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { statePaths } from '../store/layout.ts';

export const LOST_KEY_HINT =
  'Put secrets/signing.key back from a backup. If it is lost for good, run `loop audit --repair` to go on with a new one.';

/** The hash of each key that these loops' records name, and that is neither the home's nor known to be lost. */
export function missingKeys({ store, signer }: Runtime, ids: string[]): string[] {
  const known = store.control().lost_keys ?? [];
  const signed = ids
    .flatMap((id) => [...store.records(id)])
    .filter(([path]) => /\.(approval|receipt)-/.test(path))
    .map(([, { document }]) => document as Approval | Receipt);
  const foreign = signed.filter((record) => signer.check(record) === 'foreign').map(({ signature }) => signature.key);
  return [...new Set(foreign)].filter((key) => !known.includes(key));
}

/** The owner's word that these keys are gone. What they signed stays in the journal, whose chain still covers it. */
export async function giveUpMissingKeys(runtime: Runtime): Promise<void> {
  const { store } = runtime;
  const ids = [
    ...store
      .refresh()
      .closedLoops()
      .map(({ id }) => id),
    ...store.catalog.loops.keys(),
  ];
  const keys = missingKeys(runtime, ids);
  runtime.signer.discardEmptyKey();
  if (!keys.length) return;
  await store.transact((tx) => {
    const control = tx.control();
    tx.put(statePaths.control, { ...control, lost_keys: [...new Set([...(control.lost_keys ?? []), ...keys])] });
    tx.log('lost key', null, `Gave up ${plural(keys.length, 'signing key')} as lost: ${keys.join(', ')}`);
  });
}
