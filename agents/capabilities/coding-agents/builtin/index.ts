/** An agent that needs only a model: it calls tools until it has an answer, within a number of turns. */

import type { JSONSchema7, ToolResultPart, ToolSet } from 'ai';
import type { Sandbox } from '../../../../executors/capabilities/sandbox.ts';
import { failed, Setback } from '../../../../executors/contract.ts';
import { withoutReasoning } from '../../../../executors/shared/json.ts';
import { refuse } from '../../../../executors/shared/refusal.ts';
import type { AgentConfig, Blocked, Call, Data, Failed } from '../../../../schemas/index.ts';
import { messageOf } from '../../../base/errors.ts';
import { clip, cutMiddle } from '../../../base/text.ts';
import { faultIn } from '../../../base/validation.ts';
import { chatModelsOf, requireConfigured } from '../../../config/references.ts';
import { promptTokensOf } from '../../../policy/budget.ts';
import { CHARACTERS_PER_TOKEN } from '../../../policy/limits.ts';
import type { CallContext, Transcript } from '../../context.ts';
import { ModelSession } from '../../model/call.ts';
import { ContextOverflow, Outage } from '../../model/failures.ts';
import type { Conversation, ModelReply, ToolCall } from '../../model/request.ts';
import { createPrompts } from '../../prompts.ts';
import type { Assignment } from '../report.ts';
import { History, type Turn } from './history.ts';
import type { ToolResult } from './host/protocol.ts';
import { keepingCalls } from './metering.ts';
import { ToolHost } from './tool-host.ts';
import { type AgentTools, ownTools } from './tools.ts';

const LONGEST_RESULT = 16_000;
/** One result may fill this much of the conversation, at most. */
const RESULT_SHARE = 0.25;
/** Left free at the end of a page of a file, for its last line and for saying where the next page starts. */
const PAGE_MARGIN = 100;
const MOST_BROKEN_REPLIES = 3;
const KEPT_OF_BROKEN_REPLY = 1000;

const AFTER_BROKEN_REPLY =
  'Your reply was cut off or malformed, so none of its tool calls was run. ' +
  'Go on in smaller steps: think less, and write a long file in several edits.';

interface BuiltinRun {
  answer: string;
  log: string;
  setback: Failed | Blocked | null;
}

/** The tools as the model is told of them. They have no `execute`, so that the SDK does not run them itself. */
async function declareTools(tools: AgentTools): Promise<ToolSet> {
  const { jsonSchema } = await import('ai');
  const declared: ToolSet = {};
  for (const [name, { description, schema }] of Object.entries(tools))
    declared[name] = { description, inputSchema: jsonSchema(schema as JSONSchema7) };
  return declared;
}

/** A failure of the tool is returned, for the model to read. */
async function runTool(run: () => Promise<ToolResult>): Promise<ToolResult> {
  try {
    return await run();
  } catch (error) {
    if (error instanceof Setback) throw error;
    return { text: `Error: ${messageOf(error)}`, failed: true };
  }
}

/** A call that names no tool, or does not fit the tool's schema, runs as an error. */
function prepareCall(tools: AgentTools, call: ToolCall): { words: string; run(): Promise<ToolResult> } {
  const tool = Object.hasOwn(tools, call.toolName) ? tools[call.toolName] : undefined;
  const asJson = JSON.stringify(call.input) ?? '';
  const refusal = (reason: string) => ({ words: asJson, run: () => Promise.reject(new Error(reason)) });
  if (!tool) return refusal('there is no such tool.');
  try {
    const fault = faultIn(tool.schema, call.input);
    if (fault) return refusal(fault.message);
  } catch (error) {
    // An MCP server's schema may be one that cannot be compiled.
    return refusal(messageOf(error));
  }
  const input = call.input as Data;
  return { words: tool.describe?.(input) ?? asJson, run: () => tool.run(input) };
}

/** What a reply that cannot be used leaves in the conversation. Its reasoning and tool calls may be incomplete. */
const brokenTurn = (words: string): Turn => ({
  messages: [
    { role: 'assistant', content: clip(words, KEPT_OF_BROKEN_REPLY) || '…' },
    { role: 'user', content: AFTER_BROKEN_REPLY },
  ],
  calls: [],
});

/** One run. `log`, `lastWords` and `turns` hold what it has done so far, however it ends. */
class BuiltinAgent {
  readonly log: string[] = [];
  lastWords = '';
  turns = 0;
  private readonly model: string;
  private readonly contextTokens: number;
  private readonly longestResult: number;

  constructor(
    private readonly context: CallContext,
    private readonly config: AgentConfig,
    private readonly task: Assignment,
    private readonly transcript: Transcript,
  ) {
    const { models } = context.config.agents;
    this.model = config.model ?? chatModelsOf(context.config.agents)[0] ?? '';
    this.contextTokens = requireConfigured('model', this.model, models).context_tokens;
    this.longestResult = Math.min(LONGEST_RESULT, this.contextTokens * CHARACTERS_PER_TOKEN * RESULT_SHARE);
  }

  /** Returns the agent's answer. No process that it started is left when it returns or throws. */
  async run(sandbox: Sandbox): Promise<string> {
    const { context, task } = this;
    const host = new ToolHost(context, sandbox, task, this.longestResult - PAGE_MARGIN);
    const hasServers = Object.keys(context.config.agents.mcp).length > 0;
    const servers = hasServers ? new (await import('./mcp.ts')).McpServers(context, sandbox, task) : undefined;
    try {
      const serverTools = await servers?.connect(this.transcript);
      const timeLeftMs = (): number => context.deadline - context.clock.monotonic();
      return await this.runTurns({ ...serverTools, ...ownTools(task, host, timeLeftMs) });
    } finally {
      await Promise.all([host.close(), servers?.close()]);
    }
  }

  /** It throws a `Setback` if there is no answer after `max_turns`. */
  private async runTurns(tools: AgentTools): Promise<string> {
    const { context, config, task, transcript } = this;
    const session = await ModelSession.open(context, this.model, transcript);
    const declared = await declareTools(tools);
    const brief = createPrompts(context.home).render('agent', { brief: task.brief, turns: String(config.max_turns) });
    const history = new History(brief, declared, this.contextTokens);
    const role = task.role === 'challenger' ? task.role : 'agent';
    let brokenReplies = 0;
    while (this.turns < config.max_turns) {
      const reply = await this.ask(session, history, { role, tools: declared });
      this.turns++;
      const words = this.record(reply);
      if (reply.finishReason === 'content-filter') {
        const message = `The model ${this.model} refused to go on. ${words}`.trim();
        throw refuse('agent_refusal', message);
      }
      const isBroken = reply.finishReason === 'length' || reply.finishReason === 'error';
      brokenReplies = isBroken ? brokenReplies + 1 : 0;
      if (isBroken) history.add(this.afterBrokenReply(words, brokenReplies));
      else if (reply.toolCalls.length) history.add(await this.runToolCalls(tools, reply));
      else return words;
    }
    const message = `The built-in agent had not finished after ${config.max_turns} turns.`;
    throw new Setback(failed({ code: 'agent_turns', message, retryable: true }));
  }

  /** Compacts the history first if it is over its limit, and again if the model finds it too long all the same. */
  private async ask(
    session: ModelSession,
    history: History,
    about: Omit<Conversation, 'messages'>,
  ): Promise<ModelReply> {
    let compaction = history.compact();
    while (true) {
      if (compaction) this.transcript.add({ kind: 'note', text: compaction });
      try {
        const reply = await session.call({ ...about, messages: history.messages() });
        if (reply.tokens) history.calibrate(promptTokensOf(reply.tokens));
        return reply;
      } catch (error) {
        if (!(error instanceof ContextOverflow)) throw error;
        this.transcript.add({ kind: 'note', text: error.message });
        history.lowerLimit();
        compaction = history.compact();
        if (compaction) continue;
        const hint = `Give ${this.model} a larger context window, or use another model.`;
        throw new Setback(failed({ code: 'agent_context', message: error.message, hint, retryable: true }));
      }
    }
  }

  /** Returns what the model said, without its reasoning. */
  private record({ text, reasoning, tokens }: ModelReply): string {
    const words = withoutReasoning(text).trim();
    // A local model may put its reasoning in the text, before its words.
    const thoughts = reasoning || /<think>([\s\S]*?)(<\/think>|$)/.exec(text)?.[1] || '';
    if (thoughts.trim()) this.transcript.add({ kind: 'reasoning', text: thoughts.trim() });
    if (words) {
      this.lastWords = words;
      this.transcript.add({ kind: 'said', text: words });
    }
    if (tokens) this.transcript.add({ kind: 'tokens', tokens });
    return words;
  }

  /** `inARow` counts this reply. It throws a `Setback` if there have been too many. */
  private afterBrokenReply(words: string, inARow: number): Turn {
    this.transcript.add({ kind: 'note', text: 'The reply was cut off or malformed, so nothing in it was run.' });
    if (inARow < MOST_BROKEN_REPLIES) return brokenTurn(words);
    const message = `${inARow} replies in a row from ${this.model} were cut off or malformed.`;
    const hint = `Raise models.${this.model}.max_output_tokens in config/agents.yaml, or the budget if that is nearly used.`;
    throw new Setback(failed({ code: 'agent_cut_off', message, hint, retryable: true }));
  }

  /** Runs them one after another. */
  private async runToolCalls(tools: AgentTools, reply: ModelReply): Promise<Turn> {
    const results: ToolResultPart[] = [];
    const calls: string[] = [];
    for (const call of reply.toolCalls) {
      const { toolCallId, toolName: name, input } = call;
      const { words, run } = prepareCall(tools, call);
      this.transcript.add({ kind: 'tool_call', name, input: words });
      const result = await runTool(run);
      this.context.signal.throwIfAborted();
      this.transcript.add({ kind: 'tool_result', name, ...result });
      // Secrets go first, since a cut could leave a part of one that is no longer recognised.
      const value = cutMiddle(this.context.secrets.redact(result.text), this.longestResult);
      this.log.push(`> ${name} ${JSON.stringify(input)}\n${value}`);
      calls.push(`${name} ${words}`);
      results.push({ type: 'tool-result', toolCallId, toolName: name, output: { type: 'text', value } });
    }
    return { messages: [...reply.messages, { role: 'tool', content: results }], calls };
  }
}

/** Any other error is thrown again. */
function setbackOf(error: unknown): Failed | Blocked {
  if (error instanceof Outage) return failed({ code: 'agent_outage', message: error.message, retryable: true });
  if (error instanceof Setback) return error.outcome;
  throw error;
}

/**
 * A setback is returned with the log so far, and not thrown, so that the executor can keep the work that was done.
 * `name` is the agent's, in agents.yaml.
 */
export async function runBuiltin(
  context: CallContext,
  sandbox: Sandbox,
  config: AgentConfig,
  task: Assignment,
  name: string,
): Promise<BuiltinRun> {
  const transcript = context.openTranscript(name, task.role, task.sections);
  const calls: Call[] = [];
  const spending = keepingCalls(context.spending, calls);
  const agent = new BuiltinAgent({ ...context, spending }, config, task, transcript);
  try {
    const answer = await agent.run(sandbox);
    return { answer, log: agent.log.join('\n\n'), setback: null };
  } catch (error) {
    const setback = setbackOf(error);
    transcript.add({ kind: 'note', text: setback.message });
    return { answer: agent.lastWords, log: agent.log.join('\n\n'), setback };
  } finally {
    transcript.close({ calls, turns: agent.turns, reportsTools: true });
  }
}
