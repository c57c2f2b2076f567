import type { InitView } from '../../schemas/index.ts';
import { furnish } from '../home.ts';
import { publish } from '../persist.ts';
import type { Runtime } from '../runtime.ts';
import { historyTrouble } from '../store/history.ts';

export async function init(runtime: Runtime): Promise<InitView> {
  const created = [...runtime.furnished, ...furnish(runtime.home)];
  if (runtime.configError) throw runtime.configError;
  await publish(runtime);
  return { home: runtime.home, created, notes: [historyTrouble(runtime.store) ?? []].flat() };
}
