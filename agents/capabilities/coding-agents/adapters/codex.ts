import { DAY } from '../../../base/time.ts';
import { type Adapter, classify, crashOf, flag, tokensOf } from '../adapter.ts';

/** Codex gives the time only in prose, to the minute, in the zone that it ran in: "try again at 8:02 AM". */
function resetIn(message: string): number | undefined {
  const [, day, time] = /try again at (?:(\w+ \d{1,2})\w*, (?=\d{4}))?((?:\d{4} )?\d+:\d\d [AP]M)/i.exec(message) ?? [];
  const at = Date.parse(`${day ? `${day},` : new Date().toDateString()} ${time}`) + 60_000;
  return time && at ? at + (!day && at < Date.now() ? DAY : 0) : undefined;
}

const SETTINGS = `approval_policy = "never"
web_search = "disabled"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false
features.apps = false
`;

const provider = (url: string, key: string): string => `model_provider = "loop"
[model_providers.loop]
name = "loop"
base_url = ${JSON.stringify(url)}
env_key = "${key}"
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
    const key = Object.keys(env).find((name) => name.endsWith('_KEY'));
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
      files: { '.codex/config.toml': SETTINGS + (key ? provider(baseUrl ?? 'https://api.openai.com/v1', key) : '') },
    };
  },
  read(events, finished) {
    const answer = events.findLast(({ item }) => item?.type === 'agent_message')?.item.text ?? '';
    const end = events.findLast(({ type }) => type === 'turn.completed' || type === 'turn.failed');
    if (!end) return { answer, failure: crashOf(finished) };
    if (end.type === 'turn.failed')
      return { answer, failure: classify(String(end.error?.message), undefined, resetIn(String(end.error?.message))) };
    const { input_tokens, cached_input_tokens = 0, output_tokens } = end.usage ?? {};
    return { answer, tokens: tokensOf(input_tokens - cached_input_tokens, output_tokens, cached_input_tokens) };
  },
};
