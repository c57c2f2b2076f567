import { DEFAULT_MODELS } from '../../model/providers.ts';
import type { Adapter, Foreign, Observation, Retry } from '../adapter.ts';
import { describeInput, flag, objectsIn, stringIn, type Transcriber, textOf, tokensOf } from '../adapter.ts';
import { classify, crashOf } from '../failures.ts';

/** It exits with the HTTP status modulo 256, or with 41 if it has no login. */
const STATUS_BY_EXIT_CODE: Record<number, number> = {
  41: 401,
  145: 401,
  147: 403,
  148: 404,
  173: 429,
  244: 500,
  247: 503,
};

const POLICY_FILE = '.gemini/loop-policy.toml';

/** Its web tools work through the provider's own host, so the sandbox would not stop them. */
const POLICY = `[[rule]]
toolName = "run_shell_command"
decision = "allow"
priority = 100
allowRedirection = true

[[rule]]
toolName = ["google_web_search", "web_fetch"]
decision = "deny"
priority = 900
`;

/** Its session file repeats a message whenever it changes. Its count of output leaves the thoughts out. */
function transcribeSessionMessage({ id, tokens, thoughts }: Foreign): Observation[] {
  const found: Observation[] = objectsIn(thoughts).map(({ subject, description }, index) => ({
    kind: 'reasoning',
    text: [subject, description].filter(Boolean).join(': '),
    onceKey: `${id} thought ${index}`,
  }));
  if (tokens) {
    const { input, output, cached = 0, thoughts: thinking = 0, tool = 0 } = tokens;
    found.push({ kind: 'tokens', tokens: tokensOf(input - cached + tool, output + thinking, cached), onceKey: id });
  }
  return found;
}

function transcribe(event: Foreign): Observation[] {
  const { tool_id: callId } = event;
  switch (event.type) {
    case 'message':
      return event.role === 'assistant' ? [{ kind: 'said', text: textOf(event.content), isPiece: true }] : [];
    case 'tool_use':
      return [{ kind: 'tool_call', name: textOf(event.tool_name), input: describeInput(event.parameters), callId }];
    case 'tool_result': {
      const text = textOf(event.output ?? event.error?.message);
      return [{ kind: 'tool_result', text, failed: event.status !== 'success', callId }];
    }
    case 'error':
      return [{ kind: 'output', text: textOf(event.message) }];
    case 'gemini':
      return transcribeSessionMessage(event);
    default:
      return [];
  }
}

/** Only its session file says that a command has failed: the last lines of what the model is told give the exit code. */
function exitCodeOf({ name, status, result }: Foreign): string | undefined {
  if (name !== 'run_shell_command' || status !== 'success') return undefined;
  const told = textOf(objectsIn(result)[0]?.functionResponse?.response?.output);
  return /^Exit Code: (-?\d+)$/m.exec(told.split('\n').slice(-5).join('\n'))?.[1];
}

/** A command's output and its exit code come by different ways, in either order. The failure follows the output. */
function createTranscriber(): Transcriber {
  const printed = new Set<string>();
  const exitCodes = new Map<string, string>();
  return (event) => {
    const observations = transcribe(event);
    if (event.type === 'tool_result') printed.add(event.tool_id);
    for (const call of objectsIn(event.toolCalls)) {
      const code = exitCodeOf(call);
      if (code) exitCodes.set(call.id, code);
    }
    for (const [callId, code] of exitCodes) {
      if (!printed.delete(callId)) continue;
      exitCodes.delete(callId);
      observations.push({ kind: 'tool_result', text: `Exit code ${code}`, failed: true, callId });
    }
    return observations;
  };
}

/** It never waits for more than half a minute, so the length of the wait decides nothing. */
function retryIn(logLine: string): Retry | undefined {
  return /^Attempt \d+ failed/.test(logLine) && !logLine.includes('Max attempts')
    ? { kind: 'retry', message: logLine, waitMs: 0 }
    : undefined;
}

export const gemini: Adapter = {
  program: 'gemini',
  testedVersion: '0.72.0',
  hosts: [
    'generativelanguage.googleapis.com',
    'cloudcode-pa.googleapis.com',
    'oauth2.googleapis.com',
    'www.googleapis.com',
  ],
  keyVariable: 'GEMINI_API_KEY',
  urlVariable: 'GOOGLE_GEMINI_BASE_URL',
  loginFile: '.gemini/oauth_creds.json',
  loginHint:
    'Name GEMINI_API_KEY in its env. Signing in works only with a Code Assist Standard or Enterprise licence, and ' +
    'then its env must name GOOGLE_CLOUD_PROJECT.',
  statePaths: ['.gemini'],
  ownInstructions: ['.gemini/GEMINI.md'],
  ownSettings: { files: ['.gemini/settings.json'], read: ({ model }) => ({ model: stringIn(model?.name) }) },
  readsItself: ['GEMINI.md'],
  // With no model named, it spends requests on choosing one.
  defaultModel: () => DEFAULT_MODELS.google,
  eventFolder: '.gemini/tmp',
  launch: ({ config, env, home }) => ({
    args: [
      '--output-format',
      'stream-json',
      '--approval-mode',
      'auto_edit',
      '--skip-trust',
      '--policy',
      `${home}/${POLICY_FILE}`,
      ...flag('-m', config.model),
    ],
    env: { NO_BROWSER: 'true' },
    files: {
      [POLICY_FILE]: POLICY,
      '.gemini/settings.json': JSON.stringify({
        security: { auth: { selectedType: env.GEMINI_API_KEY ? 'gemini-api-key' : 'oauth-personal' } },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        ui: { showCompatibilityWarnings: false },
        general: {
          enableAutoUpdate: false,
          enableAutoUpdateNotification: false,
          maxAttempts: 3,
          retryFetchErrors: true,
        },
      }),
    },
  }),
  createTranscriber,
  isTransient: ({ type }) => type === 'gemini' || type === 'user' || type === undefined,
  retryIn,
  read(events, finished, now) {
    const { status, stats, error } = events.findLast(({ type }) => type === 'result') ?? {};
    // Only the total includes the thoughts.
    const output = Math.max(stats?.output_tokens, stats?.total_tokens - stats?.input_tokens || 0);
    const report = {
      model: stringIn(events.find(({ type }) => type === 'init')?.model),
      tokens: stats && tokensOf(stats.input, output, stats.cached),
    };
    if (status === 'success') return report;
    const httpStatus = STATUS_BY_EXIT_CODE[finished.exitCode];
    const crash = crashOf(finished);
    if (!error && !httpStatus) return { ...report, failure: crash };
    // A wait that the provider asks for shows only in the error that it logs as it exits.
    const waitMs = Number(/^ {2}retryDelayMs: (\d+)/m.exec(finished.output)?.[1]) || undefined;
    return {
      ...report,
      failure: classify(String(error?.message ?? crash.message), now, { status: httpStatus, waitMs }),
    };
  },
};
