/** Keeps the incidents that are about the owner's files in step with those files. */
import type { Incident } from '../../schemas/index.ts';
import { brokenExecutor } from '../briefs/task.ts';
import { closeIncidents, incidentKey, openIncident } from '../loops/notices.ts';
import { whyRuleCannotApply } from '../policy/rules.ts';
import type { Runtime } from '../runtime/runtime.ts';

type Found = Omit<Incident, 'since'>;

export function incidentsInConfig(runtime: Runtime): Found[] {
  const { configError: error, brokenExecutors, executors } = runtime;
  if (error) {
    const message = `Nothing runs until this is fixed: ${error.message}`;
    return [{ code: 'bad_config', subject: error.message, message, hint: error.hint }];
  }
  const found: Found[] = [];
  for (const [name, fault] of brokenExecutors) {
    const { subject = '', message, hint } = brokenExecutor(runtime, name, fault);
    found.push({ code: 'setup', subject, message, hint });
  }
  const { rules, recipients } = runtime.config.policies;
  for (const [index, rule] of rules.entries()) {
    const reason = whyRuleCannotApply(rule, executors, ['owner', ...Object.keys(recipients)]);
    if (!reason) continue;
    const message = `Rule ${index + 1} can never apply, so it protects nothing: ${reason}`;
    found.push({ code: 'rule', subject: message, message, hint: 'Correct it in config/policies.yaml.' });
  }
  for (const [name, { base, land }] of Object.entries(runtime.config.loops.workspaces)) {
    if (!base || land === 'branch') continue;
    const message = `The base of workspace ${name} is not used: with land: ${land}, work starts from the target.`;
    found.push({ code: 'rule', subject: message, message, hint: 'Remove it from config/loops.yaml, or set target.' });
  }
  return found;
}

/** Whether it is of a kind that `incidentsInConfig` finds. */
export const isAboutConfig = ({ code, subject }: Incident): boolean =>
  code === 'bad_config' || code === 'rule' || (code === 'setup' && subject.startsWith('executor '));

/** Whether the incident is about something that the files no longer have. */
function isOutdated(runtime: Runtime, incident: Incident): boolean {
  const { code, subject } = incident;
  if (code === 'bad_config') return true;
  if (runtime.configError) return false;
  const { loops, policies } = runtime.config;
  if (isAboutConfig(incident)) return true;
  if (code === 'probe') return !Object.hasOwn(loops.probes, subject);
  if (code === 'chat_migrated')
    return !Object.values(policies.recipients).some(({ chat_id }) => `${chat_id}` === subject);
  const [, kind, name = ''] = (code === 'fault' && /^(schedule|probe) (.+)/.exec(subject)) || [];
  return kind !== undefined && !Object.hasOwn(kind === 'probe' ? loops.probes : loops.schedules, name);
}

/** Nothing new starts under a configuration that cannot be read, so this then throws, once the owner has been told. */
export async function observeConfig(runtime: Runtime): Promise<void> {
  const found = incidentsInConfig(runtime);
  const keys = found.map(incidentKey);
  await runtime.store.transact((tx) => {
    closeIncidents(tx, (incident) => !keys.includes(incidentKey(incident)) && isOutdated(runtime, incident));
    for (const incident of found) openIncident(tx, incident);
  });
  if (runtime.configError) throw runtime.configError;
}
