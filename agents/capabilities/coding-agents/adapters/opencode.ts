import type { Tokens } from '../../../../schemas/index.ts';
import { sumOf } from '../../../base/lists.ts';
import { SECOND } from '../../../base/time.ts';
import { addTokens, NO_TOKENS } from '../../../policy/budget.ts';
import { type Adapter, type AgentEvent, flag, keyVariableIn, type Launch, tokensOf } from '../adapter.ts';
import { type AgentFailure, classify, crashOf } from '../failures.ts';

function failureOf(error: AgentEvent, now: number): AgentFailure {
  const { message = error.name, statusCode, responseHeaders } = error.data ?? {};
  const waitSeconds = Number(responseHeaders?.['retry-after']);
  const resetsAt = waitSeconds ? now + waitSeconds * SECOND : undefined;
  return classify(String(message), statusCode, resetsAt);
}

function totalTokens(steps: AgentEvent[]): Tokens {
  let total = NO_TOKENS;
  for (const { tokens = {} } of steps) {
    const output = tokens.output + (tokens.reasoning ?? 0);
    total = addTokens(total, tokensOf(tokens.input, output, tokens.cache?.read, tokens.cache?.write));
  }
  return total;
}

function settingsFor({ config: { model = 'default', price }, baseUrl, env }: Launch): object {
  const common = {
    autoupdate: false,
    share: 'disabled',
    snapshot: false,
    permission: { edit: 'allow', bash: 'allow', webfetch: 'deny', external_directory: 'allow' },
  };
  if (!baseUrl) return common;
  const keyVariable = keyVariableIn(env);
  const options = { baseURL: baseUrl, apiKey: keyVariable ? `{env:${keyVariable}}` : 'none' };
  return {
    ...common,
    enabled_providers: ['loop'],
    model: `loop/${model}`,
    provider: { loop: { npm: '@ai-sdk/openai-compatible', options, models: { [model]: { cost: price } } } },
  };
}

export const opencode: Adapter = {
  program: 'opencode',
  hosts: [
    'opencode.ai',
    'api.anthropic.com',
    'api.openai.com',
    'auth.openai.com',
    'chatgpt.com',
    'generativelanguage.googleapis.com',
    'openrouter.ai',
  ],
  loginFile: '.local/share/opencode/auth.json',
  loginHint: 'Run `opencode auth login`, or name a provider’s key in its env.',
  launch: (launch) => ({
    args: [
      'run',
      '--format',
      'json',
      '--pure',
      '--title',
      'task',
      '--print-logs',
      '--log-level',
      'ERROR',
      '--dir',
      launch.cwd,
      ...flag('-m', launch.baseUrl ? undefined : launch.config.model),
    ],
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify(settingsFor(launch)),
      npm_config_offline: 'true',
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      OPENCODE_DISABLE_PROJECT_CONFIG: '1',
    },
  }),
  read(events, finished, now) {
    const steps = events.filter(({ type }) => type === 'step_finish').map(({ part }) => part ?? {});
    const report = {
      answer: events.findLast(({ type }) => type === 'text')?.part?.text ?? '',
      tokens: totalTokens(steps),
      // It reports 0 for a model whose price it does not know.
      usd: sumOf(steps.map(({ cost = 0 }) => cost)) || undefined,
    };
    const error = events.findLast(({ type }) => type === 'error')?.error;
    if (error) return { ...report, failure: failureOf(error, now) };
    if (steps.at(-1)?.reason !== 'stop') return { ...report, failure: crashOf(finished) };
    return report;
  },
  givesUpOn(logLine) {
    const levelAt = logLine.indexOf('ERROR');
    if (levelAt < 0 || !logLine.includes('stream error', levelAt)) return undefined;
    const message = /error\.error=(.*)/.exec(logLine)?.[1] ?? '';
    const failure = classify(message);
    return failure.kind === 'usage_limit' ? failure : undefined;
  },
};
