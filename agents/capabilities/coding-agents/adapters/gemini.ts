import { type Adapter, type AgentEvent, tokensOf } from '../adapter.ts';
import { classify, crashOf } from '../failures.ts';

/** It exits with the HTTP status modulo 256, or with 41 if it has no login. */
const STATUS_BY_EXIT_CODE: Record<number, number> = { 41: 401, 145: 401, 147: 403, 173: 429, 244: 500, 247: 503 };

/** The answer comes in pieces. What the agent said before its last tool call is not part of it. */
function answerIn(events: AgentEvent[]): string {
  const lastToolResult = events.findLastIndex(({ type }) => type === 'tool_result');
  const pieces = events
    .slice(lastToolResult + 1)
    .filter(({ type, role }) => type === 'message' && role === 'assistant');
  return pieces.flatMap(({ content }) => content).join('');
}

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
    const { status, stats, error } = events.findLast(({ type }) => type === 'result') ?? {};
    const report = {
      answer: answerIn(events),
      model: events.find(({ type }) => type === 'init')?.model,
      tokens: stats && tokensOf(stats.input, stats.output_tokens, stats.cached),
    };
    if (status === 'success') return report;
    const httpStatus = STATUS_BY_EXIT_CODE[finished.exitCode];
    const crash = crashOf(finished);
    if (!error && !httpStatus) return { ...report, failure: crash };
    return { ...report, failure: classify(error?.message ?? crash.message, httpStatus) };
  },
};
