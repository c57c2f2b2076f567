import { stringify } from 'smol-toml';
import type { Tokens } from '../../../../schemas/index.ts';
import { DAY, MINUTE, SECOND } from '../../../base/time.ts';
import type { Adapter, Foreign, Launch, Observation, OwnSettings, Retry } from '../adapter.ts';
import { describeInput, flag, keyVariableIn, objectsIn, pick, stringIn, textOf, tokensOf } from '../adapter.ts';
import { expiryOf } from '../expiry.ts';
import { classify, crashOf } from '../failures.ts';
import { defaultModelFor } from '../providers.ts';

/** "try again at 8:02 AM", or "try again at May 3rd, 2027 8:02 AM", where the year is captured with the time. */
const RESET_TIME = /try again at (?:(\w+ \d{1,2})\w*, (?=\d{4}))?((?:\d{4} )?\d+:\d\d [AP]M)/i;

/** Only this part of its log says how long it will wait before a retry. */
const RETRY_LOG = 'codex_core::responses_retry';

/** It refreshes a login this long after the last time, if the token does not say when it ends. */
const REFRESH_INTERVAL_MS = 8 * DAY;

const PREFERENCES = ['model_reasoning_effort', 'model_reasoning_summary', 'model_verbosity', 'personality'];

/** An unknown name here is only warned of, whereas one on the command line stops the program. */
const SETTINGS = {
  approval_policy: 'never',
  web_search: 'disabled',
  check_for_update_on_startup: false,
  cli_auth_credentials_store: 'file',
  // The project's instructions are in the brief.
  project_doc_max_bytes: 0,
  analytics: { enabled: false },
  feedback: { enabled: false },
  features: { plugins: false, apps: false, unbounded_connection_retries: false },
};

/** Codex gives the time only in prose, in the local zone. It leaves out the seconds, so a minute is added. */
function resetTimeIn(message: string, now: number): number | undefined {
  const [, day, time] = RESET_TIME.exec(message) ?? [];
  if (!time) return undefined;
  const date = day ? `${day},` : new Date(now).toDateString();
  const resetsAt = Date.parse(`${date} ${time}`) + MINUTE;
  if (Number.isNaN(resetsAt)) return undefined;
  const meansTomorrow = !day && resetsAt < now;
  return meansTomorrow ? resetsAt + DAY : resetsAt;
}

function providerSettings({ env, baseUrl, hasLoginFile }: Launch): object {
  const keyVariable = keyVariableIn(env);
  if (!keyVariable && !baseUrl) return {};
  const provider = {
    name: 'loop',
    base_url: baseUrl ?? 'https://api.openai.com/v1',
    wire_api: 'responses',
    request_max_retries: 1,
    stream_max_retries: 4,
    ...(keyVariable ? { env_key: keyVariable } : { requires_openai_auth: hasLoginFile }),
  };
  return { model_provider: 'loop', model_providers: { loop: provider } };
}

function readOwnSettings(file: Foreign): OwnSettings {
  const settings = { ...file, ...file.profiles?.[file.profile] };
  const own = { model: stringIn(settings.model), preferences: pick(settings, PREFERENCES) };
  const { model_provider: provider = 'openai' } = settings;
  if (provider === 'openai') return own;
  const { base_url, env_key } = settings.model_providers?.[provider] ?? {};
  return stringIn(base_url) ? { ...own, server: { baseUrl: base_url, keyVariable: stringIn(env_key) } } : {};
}

/** Its input includes the cached tokens, and its output the reasoning. */
function tokensIn(usage: Foreign = {}): Tokens {
  const { input_tokens, cached_input_tokens: read = 0, cache_write_input_tokens: written = 0, output_tokens } = usage;
  return tokensOf(input_tokens - read - written, output_tokens, read, written);
}

function describeCall(item: Foreign): { name: string; input: string } | undefined {
  if (item.type === 'command_execution') return { name: 'shell', input: textOf(item.command) };
  if (item.type === 'mcp_tool_call') return { name: textOf(item.tool), input: describeInput(item.arguments) };
  if (item.type !== 'file_change') return undefined;
  const changes = objectsIn(item.changes).map(({ kind, path }) => `${kind} ${path}`);
  return { name: 'apply_patch', input: changes.join('\n') };
}

function transcribeItem(item: Foreign, isComplete: boolean): Observation[] {
  const call = describeCall(item);
  if (call) {
    // Some calls are printed only once they are complete.
    const started: Observation = { kind: 'tool_call', ...call, onceKey: item.id };
    const text = textOf(item.aggregated_output ?? item.result?.content ?? item.error?.message);
    const result: Observation = { kind: 'tool_result', name: call.name, text, failed: item.status !== 'completed' };
    return isComplete ? [started, result] : [started];
  }
  if (!isComplete) return [];
  if (item.type === 'agent_message') return [{ kind: 'said', text: textOf(item.text) }];
  if (item.type === 'reasoning') return [{ kind: 'reasoning', text: textOf(item.text) }];
  return item.type === 'error' ? [{ kind: 'output', text: textOf(item.message) }] : [];
}

/** Its output gives tokens only as a total, and none after a failure. Its session file gives them for each request. */
function transcribe({ type, item, payload }: Foreign): Observation[] {
  if (item) return transcribeItem(item, type === 'item.completed');
  if (payload?.type !== 'token_count' || !payload.info) return [];
  const { last_token_usage, total_token_usage } = payload.info;
  return [{ kind: 'tokens', tokens: tokensIn(last_token_usage), onceKey: JSON.stringify(total_token_usage) }];
}

function retryIn(logLine: string): Retry | undefined {
  if (!logLine.includes(RETRY_LOG)) return undefined;
  const [, amount, unit] = /delay=([\d.]+)(m?s)/.exec(logLine) ?? [];
  const status = Number(/http_status_code=(\d+)/.exec(logLine)?.[1]) || undefined;
  const waitMs = amount ? Number(amount) * (unit === 's' ? SECOND : 1) : undefined;
  return { kind: 'retry', message: status ? `HTTP status ${status}` : 'The connection failed.', status, waitMs };
}

export const codex: Adapter = {
  program: 'codex',
  testedVersion: '0.177.3',
  hosts: ['api.openai.com', 'auth.openai.com', 'chatgpt.com'],
  keyVariable: 'OPENAI_API_KEY',
  urlVariable: 'OPENAI_BASE_URL',
  loginFile: '.codex/auth.json',
  loginHint:
    'Run `codex login -c cli_auth_credentials_store=file`, since a login in the keyring cannot be lent, or name ' +
    'OPENAI_API_KEY in its env.',
  describeLogin({ auth_mode, OPENAI_API_KEY, tokens, last_refresh }) {
    const isApiKey = auth_mode ? /^api_?key$/i.test(auth_mode) : Boolean(OPENAI_API_KEY);
    if (isApiKey || !tokens) return { isApiKey };
    return { expiresAt: expiryOf(tokens) ?? (Date.parse(last_refresh) + REFRESH_INTERVAL_MS || undefined) };
  },
  movedBy: { '.codex': 'CODEX_HOME' },
  statePaths: ['.codex'],
  ownInstructions: ['.codex/AGENTS.override.md', '.codex/AGENTS.md'],
  overrideFile: 'AGENTS.override.md',
  ownSettings: { files: ['.codex/config.toml'], read: readOwnSettings },
  // With a key it needs a model that has a price, and its own default may be newer than the table of prices.
  defaultModel: defaultModelFor,
  eventFolder: '.codex/sessions',
  launch: (launch) => ({
    // Its own sandbox does not work inside ours.
    args: [
      'exec',
      '--json',
      '--sandbox',
      'danger-full-access',
      '--skip-git-repo-check',
      ...flag('-m', launch.config.model),
      '-',
    ],
    env: { RUST_LOG: `error,${RETRY_LOG}=warn` },
    files: {
      '.codex/config.toml': stringify({
        ...launch.preferences,
        ...SETTINGS,
        ...providerSettings(launch),
        shell_environment_policy: launch.env.RUST_LOG ? {} : { exclude: ['RUST_LOG'] },
      }),
    },
  }),
  createTranscriber: () => transcribe,
  isTransient: ({ payload, type }) => payload !== undefined && type !== 'turn_context',
  retryIn,
  read(events, finished, now) {
    const answer = stringIn(events.findLast(({ item }) => item?.type === 'agent_message')?.item.text);
    const model = stringIn(events.find(({ type }) => type === 'turn_context')?.payload?.model);
    const end = events.findLast(({ type }) => type === 'turn.completed' || type === 'turn.failed');
    if (!end) return { answer, model, failure: crashOf(finished) };
    if (end.type === 'turn.completed') return { answer, model, tokens: tokensIn(end.usage) };
    const message = String(end.error?.message);
    const resetsAt = resetTimeIn(message, now);
    const status = Number(/status:? (\d{3})\b/.exec(message)?.[1]);
    const failure = resetsAt ? { kind: 'usage_limit' as const, message, resetsAt } : classify(message, now, { status });
    return { answer, model, failure };
  },
};
