import { sumOf } from '../../../base/lists.ts';
import { SECOND } from '../../../base/time.ts';
import type { Adapter, Foreign, Launch, Observation, OwnSettings, Retry } from '../adapter.ts';
import { describeInput, flag, keyVariableIn, objectsIn, stringIn, textOf, tokensOf } from '../adapter.ts';
import { expiryOf } from '../expiry.ts';
import { type AgentFailure, classify, crashOf } from '../failures.ts';
import { defaultModelFor, PROVIDER_HOSTS } from '../providers.ts';

/** With these in place it does not install its own plugin package, which it would do at each start. */
const NOTHING_TO_INSTALL = {
  '.config/opencode/node_modules/.keep': '',
  '.config/opencode/package-lock.json': JSON.stringify({
    packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } },
  }),
};

const providerIn = (model = ''): string => model.split('/')[0] ?? '';

function failureOf(error: Foreign, now: number): AgentFailure {
  const { message = error.name, statusCode: status, responseHeaders } = error.data ?? {};
  const waitMs = Number(responseHeaders?.['retry-after']) * SECOND || undefined;
  return classify(String(message), now, { status, waitMs });
}

function settingsFor({ config: { model = 'default', price }, baseUrl, env }: Launch): object {
  const common = {
    autoupdate: false,
    share: 'disabled',
    snapshot: false,
    permission: { edit: 'allow', bash: 'allow', webfetch: 'deny', websearch: 'deny', external_directory: 'allow' },
  };
  if (!baseUrl) {
    // It refuses a model that its own list lacks, and it is kept from fetching a newer list.
    const provider = providerIn(model);
    return { ...common, provider: { [provider]: { models: { [model.slice(provider.length + 1)]: {} } } } };
  }
  const keyVariable = keyVariableIn(env);
  const options = { baseURL: baseUrl, apiKey: keyVariable ? `{env:${keyVariable}}` : 'none' };
  return {
    ...common,
    enabled_providers: ['loop'],
    model: `loop/${model}`,
    provider: { loop: { npm: '@ai-sdk/openai-compatible', options, models: { [model]: { cost: price } } } },
  };
}

/** Without a `model`, it goes on with the one that was last used. */
function readOwnSettings(settings: Foreign): OwnSettings {
  const [recent] = objectsIn(settings.recent);
  const model = stringIn(settings.model) ?? (recent && `${recent.providerID}/${recent.modelID}`);
  const provider = providerIn(model);
  const { baseURL, apiKey } = settings.provider?.[provider]?.options ?? {};
  if (!stringIn(baseURL)) return { model };
  const keyVariable = /^\{env:(\w+)\}$/.exec(apiKey)?.[1];
  return { model: model?.slice(provider.length + 1), server: { baseUrl: baseURL, keyVariable } };
}

/** It prints a tool call only once it has ended. */
function transcribe({ type, part = {} }: Foreign): Observation[] {
  switch (type) {
    case 'text':
      return [{ kind: 'said', text: textOf(part.text) }];
    case 'reasoning':
      return [{ kind: 'reasoning', text: textOf(part.text) }];
    case 'tool_use': {
      const { input, output, error, status, metadata } = part.state ?? {};
      const name = textOf(part.tool);
      const failed = status === 'error' || Boolean(metadata?.exit);
      return [
        { kind: 'tool_call', name, input: describeInput(input) },
        { kind: 'tool_result', name, text: textOf(output ?? error), failed },
      ];
    }
    case 'step_finish': {
      const { input, output, reasoning = 0, cache } = part.tokens ?? {};
      return [{ kind: 'tokens', tokens: tokensOf(input, output + reasoning, cache?.read, cache?.write) }];
    }
    default:
      return [];
  }
}

function retryIn(logLine: string): Retry | undefined {
  const levelAt = logLine.indexOf('ERROR');
  if (levelAt < 0 || !logLine.includes('stream error', levelAt)) return undefined;
  return { kind: 'retry', message: /error\.error="?(.*?)"?$/.exec(logLine)?.[1] ?? '' };
}

export const opencode: Adapter = {
  program: 'opencode',
  testedVersion: '1.19.5',
  hosts: [...PROVIDER_HOSTS, 'opencode.ai', 'auth.openai.com', 'chatgpt.com', 'api.githubcopilot.com'],
  loginFile: '.local/share/opencode/auth.json',
  loginHint: 'Run `opencode auth login`, or name a provider’s key in its env.',
  describeLogin(login, { config }) {
    const entry = login[providerIn(config.model)];
    return { isApiKey: entry?.type === 'api', expiresAt: expiryOf(entry) };
  },
  movedBy: { '.local/share': 'XDG_DATA_HOME', '.local/state': 'XDG_STATE_HOME', '.config': 'XDG_CONFIG_HOME' },
  statePaths: ['.local/share/opencode', '.local/state/opencode', '.config/opencode', '.cache/opencode'],
  ownInstructions: ['.config/opencode/AGENTS.md'],
  ownSettings: {
    files: ['.local/state/opencode/model.json', '.config/opencode/opencode.json', '.config/opencode/opencode.jsonc'],
    read: readOwnSettings,
  },
  defaultModel: defaultModelFor,
  // It would take the first provider that it finds, and its maker's free models need no key.
  needsModel: true,
  hidesWaits: true,
  launch: (launch) => ({
    args: [
      'run',
      '--format',
      'json',
      '--thinking',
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
      OPENCODE_PURE: '1',
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      OPENCODE_DISABLE_PROJECT_CONFIG: '1',
      ...(launch.env.GEMINI_API_KEY && { GOOGLE_GENERATIVE_AI_API_KEY: launch.env.GEMINI_API_KEY }),
    },
    files: NOTHING_TO_INSTALL,
  }),
  createTranscriber: () => transcribe,
  retryIn,
  read(events, finished, now) {
    const steps = events.filter(({ type }) => type === 'step_finish').map(({ part }) => part ?? {});
    const report = {
      answer: stringIn(events.findLast(({ type }) => type === 'text')?.part?.text),
      // It reports 0 for a model whose price it does not know.
      usd: sumOf(steps.map(({ cost = 0 }) => cost)) || undefined,
    };
    const error = events.findLast(({ type }) => type === 'error')?.error;
    if (error) return { ...report, failure: failureOf(error, now) };
    if (steps.at(-1)?.reason !== 'stop') return { ...report, failure: crashOf(finished) };
    return report;
  },
};
