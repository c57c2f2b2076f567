import { statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { DoctorView, Finding } from '../../../schemas/index.ts';
import { isFolder, namesIn } from '../../base/disk.ts';
import { asLoopError } from '../../base/errors.ts';
import { chownHint, foreignFiles } from '../../base/ownership.ts';
import { findProgram } from '../../base/programs.ts';
import { shellWord } from '../../base/text.ts';
import { localTime } from '../../base/time.ts';
import { schemaOf } from '../../base/validation.ts';
import { findChromium } from '../../capabilities/browser.ts';
import { adapterOf } from '../../capabilities/coding-agents/availability.ts';
import { commandOf } from '../../capabilities/coding-agents/process.ts';
import { USUAL_KEYS } from '../../capabilities/model/providers.ts';
import { findWorkspace } from '../../config/workspaces.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { historyTrouble } from '../../store/history.ts';
import { cycleTrouble } from '../../upkeep/breakdown.ts';
import { incidentsInConfig, isAboutConfig } from '../../upkeep/config-incidents.ts';
import { lastTick, timerTrouble } from '../../upkeep/heartbeat.ts';
import { LOST_KEY_HINT, missingKeys } from '../lost-keys.ts';
import { adviceOn } from './advice.ts';
import { advice, fine, problem } from './findings.ts';
import * as services from './services.ts';

const LEAST_FREE_MB = 500;
const FILES_NAMED = 3;

function configuration({ home, config }: Runtime): Finding[] {
  const gone = Object.keys(config.loops.workspaces).filter(
    (name) => !isFolder(findWorkspace(home, config.loops, name)?.path ?? ''),
  );
  if (!gone.length) return [fine('configuration', 'It is valid.')];
  return gone.map((name) =>
    problem('configuration', {
      message: `The folder of workspace ${name} does not exist.`,
      hint: 'Correct its path in config/loops.yaml.',
    }),
  );
}

function secrets({ home }: Runtime): Finding[] {
  const paths = ['.env', 'secrets', ...namesIn(join(home, 'secrets')).map((name) => `secrets/${name}`)].map((name) =>
    join(home, name),
  );
  const open = paths.filter((path) => (statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & 0o077);
  return [
    open.length
      ? problem('secrets', {
          message: `Other users may read ${open.join(', ')}.`,
          hint: `Run \`chmod go-rwx ${open.map(shellWord).join(' ')}\`.`,
        })
      : fine('secrets', 'Only you may read them.'),
  ];
}

function disk({ store }: Runtime): Finding[] {
  const { bavail, bsize } = statfsSync(store.folder);
  const free = Math.round((bavail * bsize) / 2 ** 20);
  return [
    free < LEAST_FREE_MB
      ? problem('disk', {
          message: `Only ${free} MB are free.`,
          hint: 'Free some space, or shorten retention in config/policies.yaml.',
        })
      : fine('disk', `${(free / 1024).toFixed(1)} GB are free.`),
  ];
}

function cycles({ home }: Runtime): Finding[] {
  const trouble = cycleTrouble(home);
  return trouble ? [problem('cycles', trouble)] : [];
}

function ownership({ home }: Runtime): Finding[] {
  const paths = ['state', 'secrets', 'timer.log'].flatMap((name) => foreignFiles(join(home, name), FILES_NAMED));
  if (!paths.length) return [];
  const message = `Another user owns files of the home, as after \`sudo\`: ${paths.join(', ')}.`;
  return [problem('ownership', { message, hint: chownHint(home) })];
}

function signingKey(runtime: Runtime): Finding[] {
  const { loose, loops } = runtime.store.catalog;
  try {
    const isMissing = missingKeys(runtime, [...loose, ...loops.keys()]).length > 0;
    const message = 'Approvals and receipts were signed with a key that is not in secrets/signing.key.';
    return isMissing ? [problem('signing key', { message, hint: LOST_KEY_HINT })] : [];
  } catch (error) {
    return [problem('signing key', asLoopError(error))];
  }
}

/** A manifest's schemas are compiled on first use, so only using them shows a mistake. */
function executorSchemas({ executors }: Runtime): Finding[] {
  return [...executors.values()].flatMap((executor) => {
    try {
      for (const shape of [executor.input, executor.output]) schemaOf(shape);
      return [];
    } catch (error) {
      return [problem('executors', asLoopError(error))];
    }
  });
}

function git({ store, env }: Runtime): Finding[] {
  if (!findProgram('git', env.PATH))
    return [problem('git', { message: 'git is not on PATH, so there is no history.', hint: 'Install git.' })];
  const trouble = historyTrouble(store);
  return [
    trouble
      ? problem('git', { message: trouble, hint: 'Run `git -C state status` in the home, or `loop audit --repair`.' })
      : fine('git', 'History is being kept.'),
  ];
}

/** What works in this shell may be missing from the timer's environment, which has only its PATH and the home's .env. */
async function missingUnderTimer(runtime: Runtime, PATH = ''): Promise<Finding[]> {
  const { env, envFile, config, home } = runtime;
  const agents = Object.values(config.agents.agents);
  const commands = agents.flatMap((agent) => {
    const adapter = adapterOf(agent);
    return adapter ? commandOf(adapter, agent, home).slice(0, 1) : [];
  });
  const lost = ['git', 'bwrap', 'socat', 'rg', 'gh', ...commands].filter(
    (program) => findProgram(program, env.PATH) && !findProgram(program, PATH),
  );
  if (
    config.policies.executors.browser?.enabled !== false &&
    (await findChromium(env)) &&
    !(await findChromium({ ...envFile, PATH }))
  )
    lost.push('Chromium');
  const keys = Object.values(config.agents.models).flatMap(
    ({ api_key_env, provider }) => api_key_env ?? USUAL_KEYS[provider] ?? [],
  );
  const variables = [
    ...new Set([
      'TELEGRAM_BOT_TOKEN',
      'TELEGRAM_AUTHORIZED_USER_IDS',
      ...keys,
      ...agents.flatMap((agent) => agent.env),
    ]),
  ].filter((name) => env[name] && !envFile[name]);
  return [
    ...(lost.length
      ? [
          problem('timer', {
            message: `It does not find ${lost.join(', ')}, which this shell does.`,
            hint: 'Run `loop timer install` from this shell.',
          }),
        ]
      : []),
    ...(variables.length
      ? [
          problem('timer', {
            message: `It does not get ${variables.join(', ')}, which only this shell has.`,
            hint: 'Add them to the home’s .env.',
          }),
        ]
      : []),
  ];
}

async function timer(runtime: Runtime, isInstalled: boolean): Promise<Finding[]> {
  const { at, path } = lastTick(runtime);
  if (!at && !isInstalled)
    return [advice('timer', 'None is installed, so nothing runs while you are away.', 'Run `loop timer install`.')];
  const trouble = at ? timerTrouble(runtime) : 'It is installed, and has never fired.';
  const hint = `Give it one interval, then read ${join(runtime.home, 'timer.log')}. Check that cron is running, or that lingering is on.`;
  return [
    trouble ? problem('timer', { message: trouble, hint }) : fine('timer', `It last fired at ${localTime(at ?? 0)}.`),
    ...(at ? await missingUnderTimer(runtime, path) : []),
  ];
}

export async function doctor(runtime: Runtime, hasTimer: boolean): Promise<DoctorView> {
  const recorded = runtime.store.control().incidents.filter((incident) => !isAboutConfig(incident));
  const incidents = [...recorded, ...incidentsInConfig(runtime)].map((incident) => problem('incidents', incident));
  const machine = [cycles, ownership, secrets, signingKey, disk, git].flatMap((look) => look(runtime));
  const { sandbox, browser, agents, models, telegram } = services;
  const findings = runtime.configError
    ? [problem('configuration', runtime.configError), ...machine]
    : [
        ...configuration(runtime),
        ...machine,
        ...executorSchemas(runtime),
        ...(await Promise.all([sandbox, browser, agents, models, telegram].map((look) => look(runtime)))).flat(),
        ...(await timer(runtime, hasTimer)),
        ...incidents,
        ...adviceOn(runtime),
      ];
  const distinct = findings.filter(
    ({ message }, index) => findings.findIndex((other) => other.message === message) === index,
  );
  return { ok: distinct.every(({ level }) => level !== 'problem'), findings: distinct };
}
