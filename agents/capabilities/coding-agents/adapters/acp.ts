/** Reads the messages of an agent that speaks the Agent Client Protocol. ../acp-session.ts does the talking. */

import type { Tokens } from '../../../../schemas/index.ts';
import { mapStrings } from '../../../base/values.ts';
import type { Adapter, AgentReport, Foreign, Observation, Transcriber } from '../adapter.ts';
import { describeInput, objectsIn, stringIn, textOf, tokensOf } from '../adapter.ts';
import type { AgentFailure } from '../failures.ts';

const WEB_TOOL = /web[ _-]?(search|fetch|extract)|search(ing)? the web/i;

const FAILURES: Record<string, AgentFailure> = {
  refusal: { kind: 'refusal', message: 'It refused to go on.' },
  max_tokens: { kind: 'crash', message: 'It stopped at its limit of tokens.' },
  max_turn_requests: { kind: 'crash', message: 'It stopped at its limit of requests.' },
  cancelled: { kind: 'crash', message: 'It says that it was cancelled.' },
};

/** Such a tool may work through the provider's own host, where the sandbox cannot stop it. */
export function isWebTool({ kind, name, title, toolCallId }: Foreign): boolean {
  if (kind === 'fetch') return true;
  const mayBeAnyTool = kind === undefined || kind === 'search' || kind === 'other';
  return mayBeAnyTool && WEB_TOOL.test(`${name} ${title} ${toolCallId}`);
}

function describeContent(content: unknown): string {
  const parts = objectsIn(content).map((part) =>
    part.type === 'diff' ? `Changed ${part.path}` : textOf(part.content),
  );
  return parts.join('\n');
}

/** A command that exits with an error may still be "completed". The protocol has no field for its exit code. */
function outcomeOf({ status, kind, rawOutput }: Foreign): { failed: boolean; unsure?: boolean } {
  if (status === 'failed' || kind !== 'execute') return { failed: status === 'failed' };
  const exitCode = rawOutput?.metadata?.exit ?? rawOutput?.exit_code;
  return typeof exitCode === 'number' ? { failed: exitCode !== 0 } : { failed: false, unsure: true };
}

/** `call` is all that the updates so far have said of it. Its input is complete only once it is no longer pending. */
function transcribeCall(call: Foreign): Observation[] {
  const { toolCallId, status = 'pending', title, rawInput, rawOutput, content } = call;
  if (status === 'pending') return [];
  const name = textOf(call.name ?? call.kind ?? 'tool');
  const input = describeInput(rawInput) || textOf(title);
  const found: Observation[] = [{ kind: 'tool_call', name, input, onceKey: `${toolCallId} ${call.number}` }];
  if (status !== 'failed' && isWebTool(call)) found.push({ kind: 'web', source: textOf(title) });
  if (status !== 'in_progress') {
    const text = describeContent(content) || textOf(rawOutput);
    found.push({ kind: 'tool_result', name, text, ...outcomeOf(call) });
  }
  return found;
}

function createTranscriber(): Transcriber {
  const openCalls = new Map<string, Foreign>();
  let callCount = 0;

  function updateCall(update: Foreign): Foreign {
    const changes = Object.entries(update).filter(([, value]) => value !== null);
    const call = { ...(openCalls.get(update.toolCallId) ?? { number: callCount++ }), ...Object.fromEntries(changes) };
    openCalls.set(update.toolCallId, call);
    if (update.status === 'completed' || update.status === 'failed') openCalls.delete(update.toolCallId);
    return call;
  }

  return ({ method, params }) => {
    if (method === 'session/request_permission') {
      const call = updateCall(params?.toolCall ?? {});
      // An agent may say no more of a call until it has ended. A web tool is refused, and so is not about to run.
      return transcribeCall({ ...call, status: 'in_progress' }).filter(({ kind }) => kind !== 'web');
    }
    const update = params?.update ?? {};
    switch (update.sessionUpdate) {
      case 'agent_message_chunk':
        return [{ kind: 'said', text: textOf(update.content), isPiece: true }];
      case 'agent_thought_chunk':
        return [{ kind: 'reasoning', text: textOf(update.content), isPiece: true }];
      case 'tool_call':
      case 'tool_call_update':
        return transcribeCall(updateCall(update));
      default:
        return [];
    }
  };
}

/** Agents differ on whether the input includes cached tokens, and the output thoughts. The total shows which. */
function tokensIn(usage: Foreign): Tokens {
  const { inputTokens: input, outputTokens: output, totalTokens: total } = usage;
  const read = usage.cachedReadTokens ?? 0;
  const written = usage.cachedWriteTokens ?? 0;
  // Without a total, every count is taken to be apart from the others, which is the dearer reading.
  if (!Number.isFinite(total)) return tokensOf(input, output + (usage.thoughtTokens ?? 0), read, written);
  const unexplained = total - (input + output + read + written);
  const isCacheApart = unexplained === 0 || unexplained === usage.thoughtTokens;
  const uncached = isCacheApart ? input : input - read - written;
  return tokensOf(uncached, Math.max(output, total - uncached - read - written), read, written);
}

function failureOf(reason: string): AgentFailure | undefined {
  if (reason === 'end_turn') return undefined;
  if (Object.hasOwn(FAILURES, reason)) return FAILURES[reason];
  return { kind: 'crash', message: `It stopped for a reason that is not known: ${JSON.stringify(reason ?? null)}.` };
}

function read(events: Foreign[]): AgentReport {
  const updates: Foreign[] = events.map(({ params }) => params?.update ?? {});
  const results: Foreign[] = events.map(({ result }) => result ?? {});
  const { stopReason, usage } = results.findLast((result) => result.stopReason) ?? {};
  const cost = updates.findLast((update) => update.cost)?.cost;
  const session = results.findLast(({ configOptions, models }) => configOptions || models);
  const modelOption = objectsIn(session?.configOptions).find(({ category }) => category === 'model');

  // Several requests must add up to more than the last one's context. opencode reports only the last.
  const contextSize = updates.findLast(({ sessionUpdate }) => sessionUpdate === 'usage_update')?.used;
  const isOpencode = results.some(({ agentInfo }) => /^opencode$/i.test(agentInfo?.name));
  const hasCalledTools = updates.some(({ toolCallId }) => toolCallId);
  return {
    tokens: usage ? tokensIn(usage) : undefined,
    lacksRequests: hasCalledTools && (isOpencode || usage?.totalTokens <= contextSize),
    usd: (cost?.currency === 'USD' && cost.amount) || undefined,
    model: stringIn(modelOption?.currentValue ?? session?.models?.currentModelId),
    failure: failureOf(stopReason),
  };
}

/** The format is not known, so any field that is named for an API key counts, as does an entry of that type. */
function holdsApiKey(login: Foreign): boolean {
  let isFound = false;
  mapStrings(login, (text, keys) => {
    const field = keys.at(-1) ?? '';
    isFound ||= /type$|mode$/i.test(field)
      ? /^api([_-]?key)?$/i.test(text)
      : /api[_-]?key$/i.test(field) && text !== '';
  });
  return isFound;
}

export const acp: Adapter = {
  program: '',
  hosts: [],
  loginHint: 'Name its key in its env, or the file that holds its login in its login_file, in config/agents.yaml.',
  describeLogin: (login) => ({ isApiKey: holdsApiKey(login) }),
  launch: () => ({ args: [] }),
  createTranscriber,
  read,
};
