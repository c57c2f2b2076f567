import { SECOND } from '../../../base/time.ts';
import { type Adapter, type AgentEvent, flag, tokensOf } from '../adapter.ts';
import { type AgentFailure, classify, crashOf } from '../failures.ts';

const TOOLS = 'Read,Edit,Write,Glob,Grep,Bash';

/** The HTTP status that each of Claude Code's own error names stands for. */
const STATUS_BY_ERROR: Record<string, number> = {
  no_credential: 401,
  usage_limit_reached: 429,
  connection_failed: 503,
};

function failureIn(result: AgentEvent, events: AgentEvent[]): AgentFailure | undefined {
  const message = String(result.result ?? result.subtype);
  if (result.stop_reason === 'refusal') return { kind: 'refusal', message };
  // An API failure still has the subtype "success".
  if (!result.is_error) return undefined;
  if (result.terminal_reason !== 'api_error') return { kind: 'crash', message };
  const limit = events.findLast(
    ({ type, rate_limit_info }) => type === 'rate_limit_event' && rate_limit_info?.status === 'rejected',
  );
  const status = STATUS_BY_ERROR[result.api_error] ?? result.api_error_status;
  const resetsAt = limit ? limit.rate_limit_info.resetsAt * SECOND : undefined;
  return classify(message, status, resetsAt);
}

export const claude: Adapter = {
  program: 'claude',
  hosts: ['api.anthropic.com', 'console.anthropic.com', 'platform.claude.com'],
  keyVariable: 'ANTHROPIC_API_KEY',
  urlVariable: 'ANTHROPIC_BASE_URL',
  loginFile: '.claude/.credentials.json',
  loginHint: 'Run `claude setup-token`, and put the token in the home’s .env as CLAUDE_CODE_OAUTH_TOKEN.',
  launch: ({ config, maxUsd }) => ({
    args: [
      '-p',
      '--output-format',
      'stream-json',
      '--verbose',
      '--permission-mode',
      'acceptEdits',
      '--permission-prompts',
      'none',
      '--tools',
      TOOLS,
      '--allowedTools',
      TOOLS,
      '--setting-sources',
      'user',
      '--strict-mcp-config',
      ...flag('--model', config.model),
      ...flag('--max-budget-usd', maxUsd),
    ],
    env: { CLAUDE_CODE_MAX_RETRIES: '2', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', DISABLE_AUTOUPDATER: '1' },
  }),
  read(events, finished) {
    const result = events.findLast(({ type }) => type === 'result');
    if (!result) return { answer: '', failure: crashOf(finished) };
    const { input_tokens, output_tokens, cache_read_input_tokens, cache_creation_input_tokens } = result.usage ?? {};
    return {
      answer: String(result.result ?? ''),
      tokens: tokensOf(input_tokens, output_tokens, cache_read_input_tokens, cache_creation_input_tokens),
      usd: result.total_cost_usd,
      model: events.find(({ subtype }) => subtype === 'init')?.model,
      failure: failureIn(result, events),
    };
  },
};
