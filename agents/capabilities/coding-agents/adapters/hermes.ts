import { type Adapter, classify, crashOf, flag, tokensOf } from '../adapter.ts';

export const hermes: Adapter = {
  program: 'hermes',
  hosts: ['*.nousresearch.com', 'openrouter.ai', 'api.anthropic.com', 'api.openai.com'],
  keyVariable: 'OPENROUTER_API_KEY',
  loginFile: '.hermes/auth.json',
  loginHint: 'Log in with hermes, or name a provider’s key in its env.',
  launch({ config, baseUrl, env }) {
    const model = {
      provider: 'custom',
      base_url: baseUrl,
      api_key: Object.entries(env).find(([name]) => name.endsWith('_KEY'))?.[1],
    };
    return {
      args: [
        'chat',
        '--query-file',
        '-',
        '--format',
        'stream-json',
        '--source',
        'tool',
        '--yolo',
        ...flag('-m', config.model),
      ],
      files: baseUrl ? { '.hermes/config.yaml': JSON.stringify({ model }) } : undefined,
    };
  },
  read(events, finished) {
    const result = events.findLast(({ type }) => type === 'result');
    if (!result) return { answer: '', failure: crashOf(finished) };
    const { input, output, cache_read, cache_write } = result.tokens ?? {};
    const failure = result.error ? classify(String(result.error)) : result.exit_code ? crashOf(finished) : undefined;
    return { answer: String(result.text ?? ''), tokens: tokensOf(input, output, cache_read, cache_write), failure };
  },
};
