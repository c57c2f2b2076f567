import type { Tokens } from '../../../../schemas/index.ts';
import { SECOND } from '../../../base/time.ts';
import type { Adapter, Foreign, Observation, Transcriber } from '../adapter.ts';
import { describeInput, flag, objectsIn, pick, stringIn, textOf, tokensOf } from '../adapter.ts';
import { expiryOf } from '../expiry.ts';
import { type AgentFailure, classify, crashOf } from '../failures.ts';

const TOOLS = 'Read,Edit,Write,Glob,Grep,Bash';

/** With any of these, the settings' model has a name that only another provider knows. */
const OTHER_PROVIDER = /^(ANTHROPIC_BASE_URL|CLAUDE_CODE_USE_\w+)$/;

const tokensIn = (usage: Foreign = {}): Tokens =>
  tokensOf(usage.input_tokens, usage.output_tokens, usage.cache_read_input_tokens, usage.cache_creation_input_tokens);

function failureIn(result: Foreign, events: Foreign[], now: number): AgentFailure | undefined {
  const message = String(result.result ?? result.errors ?? result.subtype);
  if (result.stop_reason === 'refusal') return { kind: 'refusal', message };
  if (result.subtype === 'error_max_budget_usd') return { kind: 'budget', message };
  // An API failure still has the subtype "success".
  if (!result.is_error) return undefined;
  // Older versions give no reason.
  const isFromApi = result.terminal_reason ? result.terminal_reason === 'api_error' : result.subtype === 'success';
  if (!isFromApi) return { kind: 'crash', message };
  if (result.api_error === 'no_credential') return { kind: 'login', message };
  if (result.api_error === 'connection_failed') return { kind: 'outage', message };
  const limit = events.findLast(
    ({ type, rate_limit_info }) => type === 'rate_limit_event' && rate_limit_info?.status === 'rejected',
  );
  if (result.api_error !== 'usage_limit_reached' && !limit?.rate_limit_info.resetsAt)
    return classify(message, now, { status: result.api_error_status });
  return { kind: 'usage_limit', message, resetsAt: limit?.rate_limit_info.resetsAt * SECOND || undefined };
}

function transcribeBlock(block: Foreign): Observation[] {
  switch (block.type) {
    case 'text':
      return [{ kind: 'said', text: textOf(block) }];
    case 'thinking':
      return [{ kind: 'reasoning', text: textOf(block.thinking) }];
    case 'tool_use':
      return [{ kind: 'tool_call', name: textOf(block.name), input: describeInput(block.input), callId: block.id }];
    case 'tool_result':
      return [
        {
          kind: 'tool_result',
          text: textOf(block.content),
          failed: Boolean(block.is_error),
          callId: block.tool_use_id,
        },
      ];
    default:
      return [];
  }
}

/** A message is printed before its last token is counted, so a turn's tokens come from the stream's own events. */
function createTranscriber(): Transcriber {
  let usageAtStart: Foreign = {};
  return (event) => {
    const { type, subtype, message, event: streamed } = event;
    if (streamed?.type === 'message_start') usageAtStart = streamed.message?.usage;
    if (streamed?.type === 'message_delta') {
      const counted = Object.entries(streamed.usage ?? {}).filter(([, count]) => count);
      return [{ kind: 'tokens', tokens: tokensIn({ ...usageAtStart, ...Object.fromEntries(counted) }) }];
    }
    if (subtype === 'api_retry')
      return [
        { kind: 'retry', message: textOf(event.error), status: event.error_status, waitMs: event.retry_delay_ms },
      ];
    if (subtype === 'compact_boundary') return [{ kind: 'note', text: 'It has compacted its conversation.' }];
    const blocks = objectsIn(message?.content);
    if (type === 'user') return blocks.filter((block) => block.type === 'tool_result').flatMap(transcribeBlock);
    // It prints its own errors as messages of a model by this name.
    return type === 'assistant' && message?.model !== '<synthetic>' ? blocks.flatMap(transcribeBlock) : [];
  };
}

export const claude: Adapter = {
  program: 'claude',
  testedVersion: '2.1.358',
  hosts: ['api.anthropic.com', 'console.anthropic.com', 'platform.claude.com'],
  keyVariable: 'ANTHROPIC_API_KEY',
  urlVariable: 'ANTHROPIC_BASE_URL',
  loginFile: '.claude/.credentials.json',
  loginHint: 'Run `claude setup-token`, and put the token in the home’s .env as CLAUDE_CODE_OAUTH_TOKEN.',
  describeLogin: (login) => ({ expiresAt: expiryOf(login.claudeAiOauth) }),
  movedBy: { '.claude': 'CLAUDE_CONFIG_DIR' },
  statePaths: ['.claude', '.claude.json'],
  ownInstructions: ['.claude/CLAUDE.md'],
  ownSettings: {
    files: ['.claude/settings.json'],
    read(settings) {
      if (Object.keys(settings.env ?? {}).some((name) => OTHER_PROVIDER.test(name))) return {};
      const preferences = pick(settings, ['effortLevel', 'alwaysThinkingEnabled', 'language']);
      return { model: stringIn(settings.model), preferences };
    },
  },
  launch: ({ config, maxUsd, preferences }) => ({
    args: [
      '-p',
      '--output-format',
      'stream-json',
      '--verbose',
      '--include-partial-messages',
      '--permission-mode',
      'acceptEdits',
      '--tools',
      TOOLS,
      '--allowedTools',
      TOOLS,
      '--setting-sources',
      'user',
      '--strict-mcp-config',
      ...flag('--model', config.model),
      // It would count by its own prices, which are not the owner's.
      ...flag('--max-budget-usd', config.price ? undefined : maxUsd),
    ],
    env: { CLAUDE_CODE_MAX_RETRIES: '3', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', DISABLE_AUTOUPDATER: '1' },
    files: { '.claude/settings.json': JSON.stringify(preferences) },
  }),
  createTranscriber,
  isTransient: ({ type }) => type === 'stream_event',
  read(events, finished, now) {
    const model = stringIn(events.find(({ subtype }) => subtype === 'init')?.model);
    const result = events.findLast(({ type }) => type === 'result');
    if (!result) return { model, failure: crashOf(finished) };
    return {
      answer: stringIn(result.result),
      tokens: tokensIn(result.usage),
      usd: result.total_cost_usd,
      model,
      failure: failureIn(result, events, now),
    };
  },
};
