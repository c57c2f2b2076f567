/** Looks at everything that unattended work depends on, and says how to put right what it finds. */

import type { DoctorView, Finding } from '../../../schemas/index.ts';
import { isFolder } from '../../base/disk.ts';
import { asLoopError } from '../../base/errors.ts';
import { schemaOf } from '../../base/validation.ts';
import { findWorkspace } from '../../config/workspaces.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import type { Settings } from '../../runtime/settings.ts';
import type { Store } from '../../store/store.ts';
import { incidentsInConfig, isAboutConfig } from '../../upkeep/config-incidents.ts';
import { adviseOnUse } from './advice.ts';
import { fine, problem } from './findings.ts';
import { checkMachine } from './machine.ts';
import { checkProjects } from './projects.ts';
import { checkServices } from './services.ts';
import { checkTimer } from './timer.ts';

function checkWorkspaces({ home, config }: Settings): Finding[] {
  const names = Object.keys(config.loops.workspaces);
  const missing = names.filter((name) => !isFolder(findWorkspace(home, config.loops, name)?.path ?? ''));
  if (!missing.length) return [fine('configuration', 'It is valid.')];
  const hint = 'Correct its path in config/loops.yaml.';
  return missing.map((name) =>
    problem('configuration', { message: `The folder of workspace ${name} does not exist.`, hint }),
  );
}

/** A manifest's schemas are compiled on first use, so only using them shows a mistake. */
function checkExecutorSchemas({ executors }: Settings): Finding[] {
  const findings: Finding[] = [];
  for (const executor of executors.all()) {
    try {
      schemaOf(executor.input);
      schemaOf(executor.output);
    } catch (error) {
      findings.push(problem('executors', asLoopError(error)));
    }
  }
  return findings;
}

/** Those about the configuration are found afresh, since it may have changed since the last cycle. */
function listIncidents(store: Store, settings: Settings): Finding[] {
  const recorded = store.control().incidents.filter((incident) => !isAboutConfig(incident));
  return [...recorded, ...incidentsInConfig(settings)].map((incident) => problem('incidents', incident));
}

async function examine(runtime: Runtime, hasTimer: boolean): Promise<Finding[]> {
  const { store, settings, signer } = runtime;
  const machine = checkMachine(store, settings, signer);
  if (settings.error) return [problem('configuration', settings.error), ...machine];
  return [
    ...checkWorkspaces(settings),
    ...machine,
    ...checkExecutorSchemas(settings),
    ...(await checkProjects(settings)),
    ...(await checkServices(runtime)),
    ...(await checkTimer(store, settings, hasTimer)),
    ...listIncidents(store, settings),
    ...adviseOnUse(store, settings),
  ];
}

export async function doctor(runtime: Runtime, hasTimer: boolean): Promise<DoctorView> {
  const findings: Finding[] = [];
  for (const finding of await examine(runtime, hasTimer)) {
    if (!findings.some(({ message }) => message === finding.message)) findings.push(finding);
  }
  return { ok: findings.every(({ level }) => level !== 'problem'), findings };
}
