import { shellWord } from '../../../../executors/shared/shell-word.ts';
import type { Adapter, Foreign, Launch, Observation, OwnSettings } from '../adapter.ts';
import { describeInput, flag, keyVariableIn, objectsIn, pick, stringIn, textOf, tokensOf } from '../adapter.ts';
import { expiryOf } from '../expiry.ts';
import { classify, crashOf } from '../failures.ts';
import { defaultModelFor, PROVIDER_HOSTS, providerNameFor, providerOf } from '../providers.ts';

const EVENT_FOLDER = '.hermes/loop-events';

/** Its other tools reach the web, or change its own memory and skills. */
const TOOLSETS = 'terminal,file,todo';

/** Linux allows 128 KiB for one argument. */
const LONGEST_QUERY_BYTES = 120_000;

/** Its releases on PyPI print no events. Every version gives each of these to a hook, as JSON. */
function hooksFor(home: string): object {
  const file = shellWord(`${home}/${EVENT_FOLDER}/log.jsonl`);
  const hook = (line: string): object[] => [{ command: `sh -c ${shellWord(line)}` }];
  const append = hook(`printf '%s\\n' "$(cat)" >> ${file}`);
  return {
    // This event holds the whole conversation, and only its time matters.
    pre_api_request: hook(`cat > /dev/null; echo '{}' >> ${file}`),
    post_api_request: append,
    api_request_error: append,
    pre_tool_call: append,
    post_tool_call: append,
  };
}

/** Left to itself, it would send an OpenAI key to OpenRouter. It expands `${NAME}` in its settings. */
function modelSettings({ config, baseUrl, env, preferences }: Launch): object {
  const keyVariable = keyVariableIn(env);
  if (baseUrl) return { provider: 'custom', base_url: baseUrl, api_key: keyVariable ? `\${${keyVariable}}` : 'none' };
  const provider = providerOf(config);
  return { provider: provider ? providerNameFor('hermes', provider) : preferences.provider };
}

function readOwnSettings({ model, agent }: Foreign): OwnSettings {
  const { provider, base_url, api_key } = model ?? {};
  const own = {
    model: stringIn(model?.default) ?? stringIn(model),
    preferences: { provider: stringIn(provider), agent: pick(agent, ['reasoning_effort']) },
  };
  if (provider !== 'custom' || !stringIn(base_url)) return own;
  return { ...own, server: { baseUrl: base_url, keyVariable: /^\$\{(\w+)\}$/.exec(api_key)?.[1] } };
}

/** Only the provider that it will use counts: that of its settings, or else the active one, or else any in the file. */
const describeLogin: Adapter['describeLogin'] = ({ providers, active_provider, credential_pool }, { preferences }) => {
  const chosen = preferences.provider === 'auto' ? undefined : preferences.provider;
  const provider = chosen ?? active_provider;
  const pools = provider ? [credential_pool?.[provider]] : Object.values(credential_pool ?? {});
  const pooled = pools.flatMap(objectsIn);
  const isKey = ({ auth_type }: Foreign): boolean => auth_type === 'api_key';
  const single = providers?.[provider];
  const logins = [single?.tokens ?? single, ...pooled.filter((entry) => !isKey(entry))];
  const expiries = logins.flatMap((login) => expiryOf(login) ?? []);
  return { isApiKey: pooled.some(isKey), expiresAt: expiries.length ? Math.min(...expiries) : undefined };
};

function transcribe({ hook_event_name, tool_name, tool_input, extra = {} }: Foreign): Observation[] {
  switch (hook_event_name) {
    case 'post_api_request': {
      const { input_tokens, output_tokens, cache_read_tokens, cache_write_tokens } = extra.usage ?? {};
      return [
        { kind: 'said', text: textOf(extra.response?.assistant_message?.content) },
        { kind: 'tokens', tokens: tokensOf(input_tokens, output_tokens, cache_read_tokens, cache_write_tokens) },
      ];
    }
    case 'pre_tool_call':
      return [{ kind: 'tool_call', name: textOf(tool_name), input: describeInput(tool_input) }];
    case 'post_tool_call':
      return [{ kind: 'tool_result', name: textOf(tool_name), ...describeResult(extra) }];
    case 'api_request_error':
      return extra.retryable
        ? [{ kind: 'retry', message: textOf(extra.error?.message), status: extra.status_code }]
        : [];
    default:
      return [];
  }
}

/** A tool's result is JSON in a string. */
function describeResult({ result, status }: Foreign): { text: string; failed: boolean } {
  try {
    const { output, content, error, exit_code } = JSON.parse(result);
    return { text: textOf(error ?? output ?? content ?? result), failed: status !== 'ok' || Boolean(exit_code) };
  } catch {
    return { text: textOf(result), failed: status !== 'ok' };
  }
}

export const hermes: Adapter = {
  program: 'hermes',
  testedVersion: '0.19.0',
  hosts: [...PROVIDER_HOSTS, '*.nousresearch.com', 'auth.openai.com', 'chatgpt.com'],
  loginFile: '.hermes/auth.json',
  loginHint: 'Log in with `hermes model`, or name a provider’s key in its env.',
  describeLogin,
  movedBy: { '.hermes': 'HERMES_HOME' },
  statePaths: ['.hermes'],
  // The `hermes` that its installer puts on PATH is a script that starts the program in the first of these.
  installPaths: ['.hermes/hermes-agent', '.hermes/node'],
  ownSettings: { files: ['.hermes/config.yaml'], read: readOwnSettings },
  defaultModel: defaultModelFor,
  printsText: true,
  hidesWaits: true,
  eventFolder: EVENT_FOLDER,
  launch(launch) {
    const { brief, briefFile, config, home, preferences } = launch;
    const fits = Buffer.byteLength(brief) <= LONGEST_QUERY_BYTES && !brief.includes('\0');
    const query = fits ? brief : `Your brief is in the file ${briefFile}. Read all of it, and then do what it says.`;
    const settings = {
      model: modelSettings(launch),
      agent: preferences.agent,
      hooks: hooksFor(home),
      hooks_auto_accept: true,
      // Each of these would download something, or spend a request.
      security: { tirith_enabled: false, allow_lazy_installs: false },
      model_catalog: { enabled: false },
      auxiliary: { title_generation: { enabled: false } },
    };
    return {
      args: [
        'chat',
        '--quiet',
        '--source',
        'tool',
        '--yolo',
        // The project's instructions are in the brief.
        '--ignore-rules',
        '--toolsets',
        TOOLSETS,
        ...flag('-m', config.model),
        `--query=${query}`,
      ],
      files: { '.hermes/config.yaml': JSON.stringify(settings), [`${EVENT_FOLDER}/log.jsonl`]: '' },
    };
  },
  createTranscriber: () => transcribe,
  read(events, finished, now) {
    const requests = events.filter(({ hook_event_name }) =>
      /^(post_api_request|api_request_error)$/.test(hook_event_name),
    );
    const { model, error, status_code: status } = requests.at(-1)?.extra ?? {};
    const report = { answer: finished.stdout.trim(), model: stringIn(model) };
    if (error) return { ...report, failure: classify(textOf(error.message), now, { status }) };
    if (!finished.exitCode) return report;
    const crash = crashOf(finished);
    const lacksLogin =
      !requests.length && /no (inference provider|API key)|isn.t configured|credentials/i.test(crash.message);
    return { ...report, failure: lacksLogin ? { ...crash, kind: 'login' } : crash };
  },
};
