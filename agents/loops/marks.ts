import type { Loop } from '../../schemas/index.ts';
import type { CallContext } from '../capabilities/context.ts';
import { statePaths } from '../store/layout.ts';
import { saveLoop } from './lifecycle.ts';

function amend(
  { runtime, subject }: CallContext,
  type: string,
  says: string,
  change: (loop: Loop) => Loop | undefined,
): Promise<void> {
  return runtime.store.transact((tx) => {
    const loop = tx.read(statePaths.open(subject.loop));
    const changed = loop && change(loop);
    if (changed) tx.log(type, saveLoop(tx, changed).id, says);
  });
}

/** Recorded before the text is read, so that it holds however the attempt ends. */
export const markUntrusted = (setting: CallContext, source: string): Promise<void> =>
  amend(setting, 'untrusted', `reads from ${source}, and is untrusted from here on`, (loop) =>
    loop.untrusted ? undefined : { ...loop, untrusted: true },
  );

export function remark(setting: CallContext, text: string): Promise<void> {
  const words = setting.runtime.secrets.redact(text);
  return amend(setting, 'fallback', words, (loop) => ({
    ...loop,
    remarks: [...(loop.remarks ?? []), words].slice(-10),
  }));
}
