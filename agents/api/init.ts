import type { InitView } from '../../schemas/index.ts';
import { isPresent } from '../base/lists.ts';
import { commitHistory } from '../persist.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { scaffoldHome } from '../runtime/scaffold.ts';
import { historyTrouble } from '../store/history.ts';

export async function init(runtime: Runtime): Promise<InitView> {
  const { store, settings, createdFiles } = runtime;
  const created = [...createdFiles, ...scaffoldHome(settings.home)];
  settings.requireValid();
  await commitHistory(runtime);
  return { home: settings.home, created, notes: [historyTrouble(store)].filter(isPresent) };
}
