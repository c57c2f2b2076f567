/** Whether the timer fires, and has what this shell has. Its environment is its PATH, what was saved for it, and the home's .env. */

import { join } from 'node:path';
import type { AgentConfig, Finding } from '../../../schemas/index.ts';
import { isPresent } from '../../base/lists.ts';
import { findProgram } from '../../base/programs.ts';
import { localTime } from '../../base/time.ts';
import { findChromium } from '../../capabilities/chromium.ts';
import { commandOf } from '../../capabilities/coding-agents/job.ts';
import { adapterOf } from '../../capabilities/coding-agents/profile.ts';
import { USUAL_KEYS } from '../../capabilities/model/providers.ts';
import { isNeeded } from '../../runtime/requirements.ts';
import type { Settings } from '../../runtime/settings.ts';
import { variablesTimerLacks } from '../../runtime/timer-env.ts';
import type { Store } from '../../store/store.ts';
import { lastTick, timerTrouble } from '../../upkeep/timer.ts';
import { advice, fine, problem } from './findings.ts';

const SYSTEM_PROGRAMS = ['git', 'bwrap', 'socat', 'rg', 'gh'];

function programOfAgent(agent: AgentConfig, home: string): string | undefined {
  const adapter = adapterOf(agent);
  return adapter ? commandOf(adapter, agent, home)[0] : undefined;
}

async function programsOnlyHere(settings: Settings, timersPath: string): Promise<string[]> {
  const { home, env, envFile, config } = settings;
  const agentPrograms = Object.values(config.agents.agents).map((agent) => programOfAgent(agent, home));
  const programs = [...SYSTEM_PROGRAMS, ...agentPrograms.filter(isPresent)];
  const onlyHere = programs.filter((program) => findProgram(program, env.PATH) && !findProgram(program, timersPath));
  const hasChromium = isNeeded(settings, 'browser') && (await findChromium(env));
  if (hasChromium && !(await findChromium({ ...envFile, PATH: timersPath }))) onlyHere.push('Chromium');
  return onlyHere;
}

function variablesOnlyHere({ env, envFile, config, channels }: Settings): string[] {
  const { models, agents, transcription } = config.agents;
  const modelKeys = Object.values(models).map(({ api_key_env, provider }) => api_key_env ?? USUAL_KEYS[provider]);
  const names = new Set([
    ...channels.flatMap(({ setup }) => setup.variables),
    ...[...modelKeys, transcription?.api_key_env].filter(isPresent),
    ...Object.values(agents).flatMap((agent) => agent.env),
  ]);
  return [...names].filter((name) => env[name] && !envFile[name]);
}

async function compareWithShell(settings: Settings, timersPath = ''): Promise<Finding[]> {
  const findings: Finding[] = [];
  const programs = await programsOnlyHere(settings, timersPath);
  if (programs.length) {
    const message = `It does not find ${programs.join(', ')}, which this shell does.`;
    findings.push(problem('timer', { message, hint: 'Run `loop timer install` from this shell.' }));
  }
  const variables = variablesOnlyHere(settings);
  if (variables.length) {
    const message = `It does not get ${variables.join(', ')}, which only this shell has.`;
    findings.push(problem('timer', { message, hint: 'Add them to the home’s .env.' }));
  }
  const unsaved = variablesTimerLacks(settings.home, process.env, settings.envFile);
  if (unsaved.length) {
    const message = `It does not get ${unsaved.join(', ')}, which this shell has.`;
    findings.push(advice('timer', message, 'Run `loop timer install` from this shell.'));
  }
  return findings;
}

export async function checkTimer(store: Store, settings: Settings, isInstalled: boolean): Promise<Finding[]> {
  const { at, path } = lastTick(store);
  const hint = `Give it one interval, then read ${join(settings.home, 'timer.log')}. Check that cron is running, or that lingering is on.`;
  if (!at && isInstalled) return [problem('timer', { message: 'It is installed, and has never fired.', hint })];
  if (!at)
    return [advice('timer', 'None is installed, so nothing runs while you are away.', 'Run `loop timer install`.')];
  const message = timerTrouble(store);
  const firing = message
    ? problem('timer', { message, hint })
    : fine('timer', `It last fired at ${localTime(at, store.zone)}.`);
  return [firing, ...(await compareWithShell(settings, path))];
}
