import { shellWord } from '../../../../executors/shared/shell-word.ts';
import type { Adapter, Foreign, Launch, Observation } from '../adapter.ts';
import { flag, keyVariableIn, stringIn, tokensOf } from '../adapter.ts';
import { classify, crashIfFailed } from '../failures.ts';
import { defaultModelFor, PROVIDER_HOSTS } from '../providers.ts';

const DISABLED_FEATURES = [
  'auto-commits',
  'dirty-commits',
  'gitignore',
  'analytics',
  'check-update',
  'show-release-notes',
  'show-model-warnings',
  'suggest-shell-commands',
  'detect-urls',
  'fancy-input',
  'pretty',
  'stream',
];

const EVENT_FOLDER = '.aider/events';

const ERROR_LINE = /^litellm\.\w+(Error|Timeout): .*/gm;
const STATUS_LINE =
  /^(Tokens:|Cost:|Aider v|(Main |Weak |Editor )?[Mm]odel:|Git repo:|Repo-map:|Detected dumb terminal|Unable to use tags cache|Falling back to memory).*\n/gm;

/** It refuses every command that the model suggests, but runs these after each edit and shows the model a failure. */
function testArguments(checks: string[]): string[] {
  if (!checks.length) return [];
  const commands = checks.map((check) => `sh -c ${shellWord(check)}`);
  return ['--auto-test', '--test-cmd', `unset COLUMNS; ${commands.join(' && ')}`];
}

/** It takes the key for an OpenAI-compatible server only from this variable. */
function serverKey({ baseUrl, env }: Launch): Record<string, string> {
  if (!baseUrl) return {};
  return { OPENAI_API_KEY: env[keyVariableIn(env) ?? ''] ?? 'none' };
}

function transcribe({ event, properties }: Foreign): Observation[] {
  if (event !== 'message_send') return [];
  return [{ kind: 'tokens', tokens: tokensOf(properties?.prompt_tokens, properties?.completion_tokens) }];
}

/** It exits with 0 after an API error. A check may print such a line too, so it counts only after an unanswered request. */
function finalErrorIn(events: Foreign[], stdout: string): string | undefined {
  const last = events.findLast(({ event }) => event === 'message_send_starting' || event === 'message_send');
  return last?.event === 'message_send_starting' ? stdout.match(ERROR_LINE)?.at(-1) : undefined;
}

/** Aider prints only text, in which it rounds its counts. Its log of analytics, which stays on disk, has them exactly. */
export const aider: Adapter = {
  program: 'aider',
  testedVersion: '0.86.2',
  hosts: PROVIDER_HOSTS,
  urlVariable: 'OPENAI_API_BASE',
  loginHint: 'Put its provider’s key in the home’s .env, and name it in its env.',
  statePaths: ['.aider'],
  ownSettings: {
    files: ['.aider.conf.yml'],
    read(settings) {
      const baseUrl = stringIn(settings['openai-api-base']);
      return { model: stringIn(settings.model), server: baseUrl ? { baseUrl } : undefined };
    },
  },
  // Its own defaults are models that their providers are retiring.
  defaultModel: defaultModelFor,
  lacksShell: true,
  printsText: true,
  eventFolder: EVENT_FOLDER,
  launch: (launch) => ({
    args: [
      '--message-file',
      launch.briefFile,
      '--yes-always',
      ...DISABLED_FEATURES.map((feature) => `--no-${feature}`),
      '--analytics-log',
      `${launch.home}/${EVENT_FOLDER}/log.jsonl`,
      '--chat-history-file',
      `${launch.home}/.aider/chat.md`,
      '--input-history-file',
      `${launch.home}/.aider/input`,
      ...flag('--model', launch.config.model),
      ...testArguments(launch.checks),
    ],
    // It wraps what it prints, errors included, at COLUMNS.
    env: {
      COLUMNS: '2000',
      PYTHONUNBUFFERED: '1',
      LITELLM_LOCAL_MODEL_COST_MAP: 'True',
      GIT_CONFIG_GLOBAL: `${launch.home}/.aider/gitconfig`,
      ...serverKey(launch),
    },
    files: {
      [`${EVENT_FOLDER}/log.jsonl`]: '',
      // Unless git knows a user, it writes one into the repository's settings, which may be read-only.
      '.aider/gitconfig': '[user]\nname = aider\nemail = aider@localhost\n[include]\npath = ~/.gitconfig\n',
      // Unless this holds something, it tries to download the list before each request.
      '.aider/caches/model_prices_and_context_window.json': '{"none":{}}',
    },
  }),
  createTranscriber: () => transcribe,
  read(events, finished, now) {
    const error = finalErrorIn(events, finished.stdout);
    const lastRequest = events.findLast(({ event }) => event === 'message_send');
    const exception = events.findLast(({ event }) => event === 'message_send_exception')?.properties?.exception;
    const cause = stringIn(exception) ?? error;
    return {
      answer: finished.stdout.replace(STATUS_LINE, '').trim(),
      // It reports 0 for a model whose price it does not know.
      usd: lastRequest?.properties?.total_cost || undefined,
      failure: cause ? classify(cause, now) : crashIfFailed(finished),
    };
  },
};
