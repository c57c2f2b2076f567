/** An agent that needs only a model: it calls tools until it has an answer, within a number of turns. */

import type { JSONSchema7, ModelMessage, ToolResultPart, ToolSet } from 'ai';
import type { Sandbox } from '../../../../executors/capabilities/sandbox.ts';
import { failed, Setback } from '../../../../executors/contract.ts';
import { withoutReasoning } from '../../../../executors/shared/json.ts';
import type { AgentConfig, Blocked, Data, Failed } from '../../../../schemas/index.ts';
import { messageOf } from '../../../base/errors.ts';
import { faultIn } from '../../../base/validation.ts';
import { CHARACTERS_PER_TOKEN } from '../../../policy/limits.ts';
import type { CallContext } from '../../context.ts';
import { callModel, type ToolCall } from '../../model/call.ts';
import { Outage } from '../../model/failures.ts';
import { createPrompts } from '../../prompts.ts';
import type { Assignment } from '../report.ts';
import { type AgentTool, ownTools } from './tools.ts';

const LONGEST_RESULT = 16_000;
const DROPPED = { type: 'text', value: '[Dropped to save room. Call the tool again if you need it.]' } as const;

type AgentTools = Record<string, AgentTool>;

/** What a run has left so far. It is kept however the run ends. */
interface Trail {
  log: string[];
  lastWords: string;
}

interface BuiltinRun {
  answer: string;
  log: string;
  setback: Failed | Blocked | null;
}

/** Shortens the conversation in place: old tool results go first, then old turns. The brief and the latest turn stay. */
function compactConversation(messages: ModelMessage[], mostCharacters: number): void {
  const isTooLong = (): boolean => JSON.stringify(messages).length > mostCharacters;
  for (const message of messages.slice(1, -2)) {
    if (message.role === 'tool' && isTooLong())
      message.content = message.content.map((part) => ({ ...part, output: DROPPED }));
  }
  // A turn is two messages: the model's tool calls, and their results.
  while (messages.length > 3 && isTooLong()) messages.splice(1, 2);
}

function cutMiddle(result: string): string {
  if (result.length <= LONGEST_RESULT) return result;
  const half = LONGEST_RESULT / 2;
  return `${result.slice(0, half)}\n[… cut …]\n${result.slice(-half)}`;
}

/** It never rejects. A failure is returned as text, for the model to read. */
async function runTool(tools: AgentTools, { toolName, input }: ToolCall): Promise<string> {
  const tool = Object.hasOwn(tools, toolName) ? tools[toolName] : undefined;
  if (!tool) return 'Error: there is no such tool.';
  try {
    const fault = faultIn(tool.schema, input);
    if (fault) return cutMiddle(`Error: ${fault.message}`);
    const result = await tool.run(input as Data);
    return cutMiddle(result);
  } catch (error) {
    return `Error: ${messageOf(error)}`;
  }
}

/** Runs them one after another, and adds each call and its result to `log`. */
async function runToolCalls(
  context: CallContext,
  tools: AgentTools,
  calls: ToolCall[],
  log: string[],
): Promise<ToolResultPart[]> {
  const results: ToolResultPart[] = [];
  for (const call of calls) {
    const { toolCallId, toolName, input } = call;
    context.progress(toolName);
    const value = await runTool(tools, call);
    context.signal.throwIfAborted();
    log.push(`> ${toolName} ${JSON.stringify(input)}\n${value}`);
    results.push({ type: 'tool-result', toolCallId, toolName, output: { type: 'text', value } });
  }
  return results;
}

async function loadMcpTools(context: CallContext, sandbox: Sandbox, task: Assignment): Promise<AgentTools> {
  if (!Object.keys(context.config.agents.mcp).length) return {};
  const { mcpTools } = await import('./mcp.ts');
  return mcpTools(context, sandbox, task);
}

/** The tools as the model is told of them. They have no `execute`, so that the SDK does not run them itself. */
async function declareTools(tools: AgentTools): Promise<ToolSet> {
  const { jsonSchema } = await import('ai');
  const declared: ToolSet = {};
  for (const [name, { description, schema }] of Object.entries(tools))
    declared[name] = { description, inputSchema: jsonSchema(schema as JSONSchema7) };
  return declared;
}

/** Returns the agent's answer. It throws a `Setback` if there is none after `max_turns`. */
async function runTurns(
  context: CallContext,
  sandbox: Sandbox,
  config: AgentConfig,
  task: Assignment,
  trail: Trail,
): Promise<string> {
  const { models } = context.config.agents;
  const model = config.model ?? Object.keys(models)[0] ?? '';
  const mostCharacters = (models[model]?.context_tokens ?? 0) * CHARACTERS_PER_TOKEN;
  const serverTools = await loadMcpTools(context, sandbox, task);
  const tools = { ...serverTools, ...ownTools(task, sandbox, context.home) };
  const declared = await declareTools(tools);
  const prompt = createPrompts(context.home).render('agent', { brief: task.brief, turns: String(config.max_turns) });
  const messages: ModelMessage[] = [{ role: 'user', content: prompt }];
  const role = task.role === 'challenger' ? task.role : 'agent';
  for (let turn = 0; turn < config.max_turns; turn++) {
    const reply = await callModel(context, model, { role, messages, tools: declared });
    const words = withoutReasoning(reply.text).trim();
    if (!reply.toolCalls.length) return words;
    if (words) trail.lastWords = words;
    const results = await runToolCalls(context, tools, reply.toolCalls, trail.log);
    messages.push(...reply.messages, { role: 'tool', content: results });
    compactConversation(messages, mostCharacters);
  }
  const message = `The built-in agent had not finished after ${config.max_turns} turns.`;
  throw new Setback(failed({ code: 'agent_turns', message, retryable: true }));
}

/** Any other error is thrown again. */
function setbackOf(error: unknown): Failed | Blocked {
  if (error instanceof Outage) return failed({ code: 'agent_outage', message: error.message, retryable: true });
  if (error instanceof Setback) return error.outcome;
  throw error;
}

/** A setback is returned with the log so far, and not thrown, so that the executor can keep the work that was done. */
export async function runBuiltin(
  context: CallContext,
  sandbox: Sandbox,
  config: AgentConfig,
  task: Assignment,
  _agent = 'builtin',
): Promise<BuiltinRun> {
  const trail: Trail = { log: [], lastWords: '' };
  try {
    const answer = await runTurns(context, sandbox, config, task, trail);
    return { answer, log: trail.log.join('\n\n'), setback: null };
  } catch (error) {
    return { answer: trail.lastWords, log: trail.log.join('\n\n'), setback: setbackOf(error) };
  }
}
