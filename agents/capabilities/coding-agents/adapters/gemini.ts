import { type Adapter, classify, crashOf, tokensOf } from '../adapter.ts';

/** It exits with the HTTP status modulo 256, or with 41 if it has no login. */
const STATUSES: Record<number, number> = { 41: 401, 145: 401, 147: 403, 173: 429, 244: 500, 247: 503 };

export const gemini: Adapter = {
  program: 'gemini',
  hosts: [
    'generativelanguage.googleapis.com',
    'cloudcode-pa.googleapis.com',
    'oauth2.googleapis.com',
    'www.googleapis.com',
  ],
  keyVariable: 'GEMINI_API_KEY',
  urlVariable: 'GOOGLE_GEMINI_BASE_URL',
  loginFile: '.gemini/oauth_creds.json',
  loginHint: 'Run `gemini` and sign in, or name GEMINI_API_KEY in its env.',
  launch: ({ config, env }) => ({
    // With no model named, it spends requests on choosing one.
    args: [
      '--output-format',
      'stream-json',
      '--approval-mode',
      'auto_edit',
      '--skip-trust',
      '--policy',
      '~/.gemini/shell.toml',
      '-m',
      config.model ?? 'gemini-2.5-pro',
    ],
    env: { NO_BROWSER: 'true' },
    files: {
      '.gemini/shell.toml':
        '[[rule]]\ntoolName = "run_shell_command"\ndecision = "allow"\npriority = 100\nallowRedirection = true\n',
      '.gemini/settings.json': JSON.stringify({
        security: { auth: { selectedType: env.GEMINI_API_KEY ? 'gemini-api-key' : 'oauth-personal' } },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, maxAttempts: 1 },
      }),
    },
  }),
  read(events, finished) {
    const sinceLastTool = events.slice(events.findLastIndex(({ type }) => type === 'tool_result') + 1);
    const answer = sinceLastTool
      .flatMap(({ type, role, content }) => (type === 'message' && role === 'assistant' ? content : []))
      .join('');
    const { status, stats, error } = events.findLast(({ type }) => type === 'result') ?? {};
    const reading = {
      answer,
      model: events.find(({ type }) => type === 'init')?.model,
      tokens: stats && tokensOf(stats.input, stats.output_tokens, stats.cached),
    };
    if (status === 'success') return reading;
    const httpStatus = STATUSES[finished.exitCode];
    return {
      ...reading,
      failure:
        error || httpStatus ? classify(error?.message ?? crashOf(finished).message, httpStatus) : crashOf(finished),
    };
  },
};
