import { DAY, MINUTE } from '../../../base/time.ts';
import { type Adapter, flag, keyVariableIn, tokensOf } from '../adapter.ts';
import { classify, crashOf } from '../failures.ts';

/** "try again at 8:02 AM", or "try again at May 3rd, 2027 8:02 AM", where the year is captured with the time. */
const RESET_TIME = /try again at (?:(\w+ \d{1,2})\w*, (?=\d{4}))?((?:\d{4} )?\d+:\d\d [AP]M)/i;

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

const SETTINGS = `approval_policy = "never"
web_search = "disabled"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false
features.apps = false
`;

const providerSettings = (url: string, keyVariable: string): string => `model_provider = "loop"
[model_providers.loop]
name = "loop"
base_url = ${JSON.stringify(url)}
env_key = "${keyVariable}"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
`;

export const codex: Adapter = {
  program: 'codex',
  hosts: ['api.openai.com', 'auth.openai.com', 'chatgpt.com'],
  keyVariable: 'OPENAI_API_KEY',
  urlVariable: 'OPENAI_BASE_URL',
  loginFile: '.codex/auth.json',
  loginHint: 'Run `codex login`, or name OPENAI_API_KEY in its env.',
  launch({ config, env, baseUrl }) {
    const keyVariable = keyVariableIn(env);
    const provider = keyVariable ? providerSettings(baseUrl ?? 'https://api.openai.com/v1', keyVariable) : '';
    return {
      // Its own sandbox does not work inside ours.
      args: [
        'exec',
        '--json',
        '--sandbox',
        'danger-full-access',
        '--skip-git-repo-check',
        '--disable',
        'unbounded_connection_retries',
        ...flag('-m', config.model),
        '-',
      ],
      files: { '.codex/config.toml': SETTINGS + provider },
    };
  },
  read(events, finished, now) {
    const answer = events.findLast(({ item }) => item?.type === 'agent_message')?.item.text ?? '';
    const end = events.findLast(({ type }) => type === 'turn.completed' || type === 'turn.failed');
    if (!end) return { answer, failure: crashOf(finished) };
    if (end.type === 'turn.failed') {
      const message = String(end.error?.message);
      return { answer, failure: classify(message, undefined, resetTimeIn(message, now)) };
    }
    const { input_tokens, cached_input_tokens = 0, output_tokens } = end.usage ?? {};
    return { answer, tokens: tokensOf(input_tokens - cached_input_tokens, output_tokens, cached_input_tokens) };
  },
};
