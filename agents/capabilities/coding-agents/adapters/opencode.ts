import { addTokens, NO_TOKENS } from '../../../policy/budget.ts';
import { type Adapter, classify, crashOf, flag, type Launch, tokensOf } from '../adapter.ts';

const resetIn = (seconds?: string): number | undefined =>
  Number(seconds) ? Date.now() + Number(seconds) * 1000 : undefined;

function settings({ config: { model = 'default', price }, baseUrl, env }: Launch): object {
  const common = {
    autoupdate: false,
    share: 'disabled',
    snapshot: false,
    permission: { edit: 'allow', bash: 'allow', webfetch: 'deny', external_directory: 'allow' },
  };
  if (!baseUrl) return common;
  const key = Object.keys(env).find((name) => name.endsWith('_KEY'));
  const options = { baseURL: baseUrl, apiKey: key ? `{env:${key}}` : 'none' };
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
      OPENCODE_CONFIG_CONTENT: JSON.stringify(settings(launch)),
      npm_config_offline: 'true',
      ...Object.fromEntries(
        ['AUTOUPDATE', 'MODELS_FETCH', 'LSP_DOWNLOAD', 'PROJECT_CONFIG'].map((feature) => [
          `OPENCODE_DISABLE_${feature}`,
          '1',
        ]),
      ),
    },
  }),
  read(events, finished) {
    const steps = events.filter(({ type }) => type === 'step_finish').map(({ part }) => part ?? {});
    const reading = {
      answer: events.findLast(({ type }) => type === 'text')?.part?.text ?? '',
      tokens: steps.reduce(
        (sum, { tokens: each = {} }) =>
          addTokens(
            sum,
            tokensOf(each.input, each.output + (each.reasoning ?? 0), each.cache?.read, each.cache?.write),
          ),
        NO_TOKENS,
      ),
      // It reports 0 for a model whose price it does not know.
      usd: steps.reduce((sum, { cost = 0 }) => sum + cost, 0) || undefined,
    };
    const error = events.findLast(({ type }) => type === 'error')?.error;
    const { message = error?.name, statusCode, responseHeaders } = error?.data ?? {};
    if (error)
      return { ...reading, failure: classify(String(message), statusCode, resetIn(responseHeaders?.['retry-after'])) };
    return steps.at(-1)?.reason === 'stop' ? reading : { ...reading, failure: crashOf(finished) };
  },
  givesUpOn(logLine) {
    const level = logLine.indexOf('ERROR');
    const failure =
      level >= 0 && logLine.includes('stream error', level)
        ? classify(/error\.error=(.*)/.exec(logLine)?.[1] ?? '')
        : undefined;
    return failure?.kind === 'usage_limit' ? failure : undefined;
  },
};
