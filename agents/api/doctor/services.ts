/** The sandbox, the browser, agents, models and Telegram. No model is called. */
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Finding } from '../../../schemas/index.ts';
import { MINUTE } from '../../base/time.ts';
import { findChromium, NO_CHROMIUM } from '../../capabilities/browser.ts';
import { adapterOf, obstacleTo } from '../../capabilities/coding-agents/availability.ts';
import { billerOf, USUAL_KEYS } from '../../capabilities/model/providers.ts';
import { costOf } from '../../capabilities/prices.ts';
import { callTelegram, hasTelegram, ownerIds, TOKEN_HINT } from '../../channels/telegram/api.ts';
import { NO_TOKENS } from '../../policy/budget.ts';
import { supervised } from '../../runtime/caller.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { advice, fine, problem } from './findings.ts';

const TRIAL = {
  subject: { loop: 'doctor', attempt: 0, input: {}, workspace: null, untrusted: false },
  timeoutMs: MINUTE,
};

export async function sandbox(runtime: Runtime): Promise<Finding[]> {
  const { policies, agents } = runtime.config;
  if (policies.sandbox.mode === 'off')
    return [
      advice(
        'sandbox',
        'It is off: agents and checks can do all that you can.',
        'Remove sandbox.mode from config/policies.yaml.',
      ),
    ];
  const tried = await supervised(
    runtime,
    { ...TRIAL, executor: { needs: ['sandbox', 'scratch'] } },
    async ({ sandbox, scratch }) => {
      const { exitCode, output } = await sandbox.run({
        command: ['sh', '-c', '! test -e "$0"', join(runtime.store.folder, 'journal')],
        cwd: scratch.folder(),
      });
      if (exitCode) throw new Error(`A trial command failed, or saw the home’s state. ${output}`);
      return { kind: 'worked' as const };
    },
  );
  if (tried.kind === 'worked') return [fine('sandbox', 'A command ran in it, and could not see the state.')];
  return [{ ...problem('sandbox', tried), level: Object.keys(agents.agents).length ? 'problem' : 'advice' }];
}

export async function browser(runtime: Runtime): Promise<Finding[]> {
  if (runtime.config.policies.executors.browser?.enabled === false) return [];
  const path = await findChromium(runtime.env);
  if (!path) return [{ ...problem('browser', NO_CHROMIUM), level: runtime.env.LOOP_CHROMIUM ? 'problem' : 'advice' }];
  const tried = await supervised(runtime, { ...TRIAL, executor: { needs: ['browser'] } }, async (tools) => ({
    kind: 'opened' as const,
    opened: Boolean(await tools.browser.open({})),
  }));
  return [tried.kind === 'opened' ? fine('browser', `${path} starts.`) : problem('browser', tried)];
}

export function agents(runtime: Runtime): Finding[] {
  const configured = Object.entries(runtime.config.agents.agents);
  if (!configured.length)
    return [
      advice(
        'agents',
        'None is configured, so code and dispatch loops will wait.',
        'Run `loop init --agent NAME` or `loop init --model PROVIDER`.',
      ),
    ];
  return configured.map(([name, config]) => {
    const obstacle = obstacleTo(runtime, name);
    if (obstacle)
      return { ...problem('agents', obstacle), level: obstacle.waiting_for === 'setup' ? 'problem' : 'advice' };
    const { loginFile, loginHint } = adapterOf(config) ?? {};
    const lacksLogin =
      loginFile &&
      !config.env.some((variable) => /_(KEY|TOKEN)$/.test(variable)) &&
      !existsSync(join(homedir(), loginFile));
    return lacksLogin
      ? problem('agents', { message: `${name} has no login.`, hint: loginHint })
      : fine('agents', `${name} is ready. \`loop init --agent ${name}\` proves it with a call.`);
  });
}

export function models({ config, env }: Runtime): Promise<Finding[]> {
  return Promise.all(
    Object.entries(config.agents.models).map(async ([name, model]) => {
      const key = model.api_key_env ?? USUAL_KEYS[model.provider];
      if (key && !env[key])
        return problem('models', {
          message: `${name} needs ${key}, which is not set.`,
          hint: 'Put it in the home’s .env.',
        });
      const price = await costOf(
        { price: model.price, provider: billerOf(model), model: billerOf(model) && model.model },
        NO_TOKENS,
      );
      return price === undefined
        ? problem('models', {
            message: `The price of ${model.model} is not known.`,
            hint: `Set models.${name}.price in config/agents.yaml.`,
          })
        : fine('models', `${name} has its key and its price.`);
    }),
  );
}

export async function telegram({ env }: Runtime): Promise<Finding[]> {
  if (!hasTelegram(env))
    return [
      advice('telegram', 'It is not set up, so notices show only in `loop status`.', 'Run `loop init --telegram`.'),
    ];
  const me = await callTelegram(env, (api) => api.getMe());
  if (me.kind !== 'ok')
    return [
      problem('telegram', {
        message: me.message,
        hint: me.kind === 'bad_token' ? TOKEN_HINT : 'Check the network, and TELEGRAM_API_URL if it is set.',
      }),
    ];
  if (!ownerIds(env).length)
    return [
      problem('telegram', {
        message: 'TELEGRAM_AUTHORIZED_USER_IDS holds no user’s number, so nobody is heard.',
        hint: 'Run `loop init --telegram`.',
      }),
    ];
  return [fine('telegram', `@${me.value.username} answers.`)];
}
