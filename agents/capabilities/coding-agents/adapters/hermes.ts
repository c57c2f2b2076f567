import { type Adapter, flag, keyVariableIn, tokensOf } from '../adapter.ts';
import { classify, crashOf } from '../failures.ts';

export const hermes: Adapter = {
  program: 'hermes',
  hosts: ['*.nousresearch.com', 'openrouter.ai', 'api.anthropic.com', 'api.openai.com'],
  keyVariable: 'OPENROUTER_API_KEY',
  loginFile: '.hermes/auth.json',
  loginHint: 'Log in with hermes, or name a provider’s key in its env.',
  launch({ config, baseUrl, env }) {
    const keyVariable = keyVariableIn(env);
    const model = { provider: 'custom', base_url: baseUrl, api_key: keyVariable && env[keyVariable] };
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
    const report = { answer: String(result.text ?? ''), tokens: tokensOf(input, output, cache_read, cache_write) };
    if (result.error) return { ...report, failure: classify(String(result.error)) };
    if (result.exit_code) return { ...report, failure: crashOf(finished) };
    return report;
  },
};
