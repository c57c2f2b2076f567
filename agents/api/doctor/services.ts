/** The sandbox, the browser, agents, models and channels. No model is called, and no message is sent. */

import { join } from 'node:path';
import type { Need } from '../../../executors/contract.ts';
import type { AgentConfig, Finding, ModelConfig } from '../../../schemas/index.ts';
import { findChromium, NO_CHROMIUM } from '../../capabilities/chromium.ts';
import { obstacleTo } from '../../capabilities/coding-agents/availability.ts';
import { lacksLogin } from '../../capabilities/coding-agents/login.ts';
import { adapterOf } from '../../capabilities/coding-agents/profile.ts';
import { agentVersions } from '../../capabilities/coding-agents/versions.ts';
import { embeddingsPricing } from '../../capabilities/embeddings/pricing.ts';
import { pricingOf, USUAL_KEYS } from '../../capabilities/model/providers.ts';
import { costOf } from '../../capabilities/prices.ts';
import type { Channel } from '../../channels/channel.ts';
import { NO_TOKENS } from '../../policy/budget.ts';
import { shortLimit } from '../../policy/limits.ts';
import { createAgentUsage } from '../../runtime/call-context.ts';
import type { CallExecutor, ExecutorCall } from '../../runtime/caller.ts';
import { subjectWithoutAttempt } from '../../runtime/caller.ts';
import { isChallengerRemote } from '../../runtime/challenging.ts';
import { isNeeded } from '../../runtime/requirements.ts';
import type { Settings } from '../../runtime/settings.ts';
import type { Store } from '../../store/store.ts';
import { advice, fine, problem } from './findings.ts';

interface Examiner {
  store: Store;
  settings: Settings;
  callExecutor: CallExecutor;
}

const trialCall = (...needs: Need[]): ExecutorCall => ({
  executor: { needs },
  subject: subjectWithoutAttempt('doctor', null),
  limit: shortLimit('Starting it'),
});

/** The lack of something that the owner has not asked for is only advice. */
const problemIf = (isWanted: boolean, area: string, cause: Parameters<typeof problem>[1]): Finding => ({
  ...problem(area, cause),
  level: isWanted ? 'problem' : 'advice',
});

async function checkSandbox({ store, settings, callExecutor }: Examiner): Promise<Finding> {
  const { policies, agents } = settings.config;
  if (policies.sandbox.mode === 'off') {
    const message = 'It is off: agents and checks can do all that you can.';
    return advice('sandbox', message, 'Remove sandbox.mode from config/policies.yaml.');
  }
  const tried = await callExecutor(trialCall('sandbox', 'scratch'), async ({ sandbox, scratch }) => {
    const readsBack = 'for folder in "$HOME" "$TMPDIR"; do echo > "$folder/trial" && cat "$folder/trial" || exit; done';
    const command = ['sh', '-c', `${readsBack}; ! test -e "$0"`, join(store.folder, 'journal')];
    const { exitCode, output } = await sandbox.run({ command, cwd: scratch.folder() });
    if (exitCode) throw new Error(`A trial command failed, or saw the home’s state. ${output}`);
    return { kind: 'worked' as const };
  });
  if (tried.kind === 'worked') return fine('sandbox', 'A command ran in it, and could not see the state.');
  return problemIf(Object.keys(agents.agents).length > 0, 'sandbox', tried);
}

async function checkBrowser({ settings, callExecutor }: Examiner): Promise<Finding[]> {
  if (!isNeeded(settings, 'browser')) return [];
  const path = await findChromium(settings.env);
  if (!path) return [problemIf(Boolean(settings.env.LOOP_CHROMIUM), 'browser', NO_CHROMIUM)];
  const tried = await callExecutor(trialCall('browser'), async ({ browser }) => {
    await browser.open({});
    return { kind: 'opened' as const };
  });
  return [tried.kind === 'opened' ? fine('browser', `${path} starts.`) : problem('browser', tried)];
}

function checkAgent({ store, settings }: Examiner, name: string, agent: AgentConfig): Finding {
  const { home, config, env, secrets } = settings;
  const obstacle = obstacleTo(
    { home, config, env, secrets, clock: store.clock, agentUsage: createAgentUsage(store) },
    name,
  );
  if (obstacle) return problemIf(obstacle.waiting_for === 'setup', 'agents', obstacle);
  if (lacksLogin(agent, env))
    return problem('agents', { message: `${name} has no login.`, hint: adapterOf(agent)?.loginHint });
  return fine('agents', `${name} is ready. \`loop init --agent ${name}\` proves it with a call.`);
}

function checkAgents(examiner: Examiner): Finding[] {
  const configured = Object.entries(examiner.settings.config.agents.agents);
  if (configured.length) return configured.map(([name, agent]) => checkAgent(examiner, name, agent));
  if (examiner.settings.config.agents.remote?.executors.length)
    return [fine('agents', 'None is configured here, so only the executors in remote.executors can use one.')];
  const message = 'None is configured, so code and dispatch loops will wait.';
  return [advice('agents', message, 'Run `loop init --agent NAME` or `loop init --model PROVIDER`.')];
}

/** Workers are not asked, so a mistyped name shows only when a result is challenged. */
function checkWorkersChallenger({ config }: Settings): Finding[] {
  if (!isChallengerRemote(config.agents)) return [];
  const names = config.agents.roles.challenger?.join(' or ');
  const message = `This home has no agent named ${names}, so only what workers make is challenged, by theirs.`;
  return [advice('challenger', message, 'Make sure that each worker has an agent of that name.')];
}

/** If its program cannot be asked, the other findings say why. */
async function checkVersion(
  { settings, callExecutor }: Examiner,
  name: string,
  agent: AgentConfig,
): Promise<Finding[]> {
  const asked = await callExecutor(trialCall('sandbox', 'scratch'), async (tools) => {
    return { kind: 'asked' as const, ...(await agentVersions(tools, settings, agent)) };
  });
  if (asked.kind !== 'asked' || !asked.installed) return [];
  const { program, installed, tested } = asked;
  if (installed === tested) return [fine('agents', `${name} is ${program} ${installed}, the version that is tested.`)];
  const message = `${name} is ${program} ${installed}, and fileloop is tested with ${tested}.`;
  return [advice('agents', message, `If it misbehaves, install ${tested}.`)];
}

async function checkModel({ config, env }: Settings, name: string, model: ModelConfig): Promise<Finding> {
  const key = model.api_key_env ?? USUAL_KEYS[model.provider];
  if (key && !env[key])
    return problem('models', {
      message: `${name} needs ${key}, which is not set.`,
      hint: 'Put it in the home’s .env.',
    });
  const pricing = config.agents.roles.embeddings?.includes(name) ? embeddingsPricing(model) : pricingOf(model);
  const price = await costOf(pricing, NO_TOKENS);
  if (price !== undefined) return fine('models', `${name} has its key and its price.`);
  const hint = `Set models.${name}.price in config/agents.yaml.`;
  return problem('models', { message: `The price of ${model.model} is not known.`, hint });
}

function checkTranscription({ config, env }: Examiner['settings']): Finding[] {
  const key = config.agents.transcription?.api_key_env;
  if (!key || env[key]) return [];
  const message = `Transcribing needs ${key}, which is not set.`;
  return [problem('models', { message, hint: 'Put it in the home’s .env.' })];
}

async function checkChannel(channel: Channel): Promise<Finding> {
  const { level, message, hint } = await channel.checkHealth();
  return { area: channel.name, level, message, remedy: hint };
}

export async function checkServices(examiner: Examiner): Promise<Finding[]> {
  const { config, channels } = examiner.settings;
  const findings = await Promise.all([
    checkSandbox(examiner),
    checkBrowser(examiner),
    checkAgents(examiner),
    checkWorkersChallenger(examiner.settings),
    ...Object.entries(config.agents.agents).map(([name, agent]) => checkVersion(examiner, name, agent)),
    ...Object.entries(config.agents.models).map(([name, model]) => checkModel(examiner.settings, name, model)),
    checkTranscription(examiner.settings),
    ...channels.map(checkChannel),
  ]);
  return findings.flat();
}
