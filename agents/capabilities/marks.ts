import type { Loop } from '../../schemas/index.ts';
import { save } from '../loops/lifecycle.ts';
import { places } from '../store/layout.ts';
import type { Setting } from './setting.ts';

function amend(
  { runtime, subject }: Setting,
  type: string,
  says: string,
  change: (loop: Loop) => Loop | undefined,
): Promise<void> {
  return runtime.store.transact((tx) => {
    const loop = tx.read(places.open(subject.loop));
    const changed = loop && change(loop);
    if (changed) tx.say(type, save(tx, changed).id, says);
  });
}

/** Recorded before the text is read, so that it holds however the attempt ends. */
export const markUntrusted = (setting: Setting, source: string): Promise<void> =>
  amend(setting, 'untrusted', `reads from ${source}, and is untrusted from here on`, (loop) =>
    loop.untrusted ? undefined : { ...loop, untrusted: true },
  );

export function remark(setting: Setting, text: string): Promise<void> {
  const words = setting.runtime.secrets.redact(text);
  return amend(setting, 'fallback', words, (loop) => ({
    ...loop,
    remarks: [...(loop.remarks ?? []), words].slice(-10),
  }));
}
