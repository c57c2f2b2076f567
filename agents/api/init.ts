import type { InitView } from '../../schemas/index.ts';
import { scaffoldHome } from '../base/paths.ts';
import { commitHistory } from '../persist.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { historyTrouble } from '../store/history.ts';

export async function init(runtime: Runtime): Promise<InitView> {
  const created = [...runtime.furnished, ...scaffoldHome(runtime.home)];
  if (runtime.configError) throw runtime.configError;
  await commitHistory(runtime);
  return { home: runtime.home, created, notes: [historyTrouble(runtime.store) ?? []].flat() };
}
