/** Keeps the incidents that are about the owner's files in step with those files. */

import type { Incident } from '../../schemas/index.ts';
import { recipientNames } from '../channels/messenger.ts';
import type { Config } from '../config/index.ts';
import { closeIncidents, openIncident } from '../loops/notices.ts';
import { incidentKey, incidentOf } from '../policy/incidents.ts';
import { whyRuleCannotApply } from '../policy/rules.ts';
import { waitForBrokenExecutor } from '../runtime/requirements.ts';
import type { Settings } from '../runtime/settings.ts';
import { statePaths } from '../store/layout.ts';
import type { Transaction } from '../store/transaction.ts';

type NewIncident = Omit<Incident, 'since'>;

const uselessSetting = (message: string, hint: string): NewIncident => ({
  code: 'rule',
  subject: message,
  message,
  hint,
});

export function incidentsInConfig(settings: Settings): NewIncident[] {
  const { error, executors, secrets } = settings;
  if (error) {
    const message = `Nothing runs until this is fixed: ${error.message}`;
    return [{ code: 'bad_config', subject: error.message, message, hint: error.hint }];
  }
  const { policies, loops } = settings.config;
  const found = [...executors.broken].map(([name, fault]) => incidentOf(waitForBrokenExecutor(secrets, name, fault)));
  for (const [index, rule] of policies.rules.entries()) {
    const reason = whyRuleCannotApply(rule, executors, recipientNames(policies.recipients));
    if (!reason) continue;
    const message = `Rule ${index + 1} can never apply, so it protects nothing: ${reason}`;
    found.push(uselessSetting(message, 'Correct it in config/policies.yaml.'));
  }
  for (const [name, { base, land }] of Object.entries(loops.workspaces)) {
    if (!base || land === 'branch') continue;
    const message = `The base of workspace ${name} is not used: with land: ${land}, work starts from the target.`;
    found.push(uselessSetting(message, 'Remove it from config/loops.yaml, or set target.'));
  }
  return found;
}

/** Whether it is of a kind that `incidentsInConfig` finds. */
export const isAboutConfig = ({ code, subject }: Incident): boolean =>
  code === 'bad_config' || code === 'rule' || (code === 'setup' && subject.startsWith('executor '));

/** Whether it is about a probe, a schedule or a chat that the files no longer have. */
function isAboutSomethingRemoved(tx: Transaction, { loops, policies }: Config, { code, subject }: Incident): boolean {
  if (code === 'probe') return !Object.hasOwn(loops.probes, subject);
  if (code === 'chat_migrated')
    return !Object.values(policies.recipients).some(({ chat_id }) => String(chat_id) === subject);
  if (code !== 'fault') return false;
  const [, kind, name] = /^(schedule|probe) (.+)/.exec(subject) ?? [];
  if (name === undefined) return false;
  if (kind === 'probe') return !Object.hasOwn(loops.probes, name);
  return !Object.hasOwn(loops.schedules, name) && !tx.read(statePaths.schedule(name))?.added;
}

export function updateConfigIncidents(tx: Transaction, settings: Settings): void {
  const found = incidentsInConfig(settings);
  const keys = found.map(incidentKey);
  closeIncidents(tx, (incident) => {
    if (keys.includes(incidentKey(incident))) return false;
    // While the files cannot be read, nothing is known of what they say.
    if (settings.error) return incident.code === 'bad_config';
    return isAboutConfig(incident) || isAboutSomethingRemoved(tx, settings.config, incident);
  });
  for (const incident of found) openIncident(tx, incident);
}
