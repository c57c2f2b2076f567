/** An agent that needs only a model: it calls tools until it has an answer, within a number of turns. */
import type { JSONSchema7, ModelMessage, ToolResultPart } from 'ai';
import type { AgentTask } from '../../../../executors/capabilities/coding-agents.ts';
import type { Sandbox } from '../../../../executors/capabilities/sandbox.ts';
import { failed, Setback } from '../../../../executors/contract.ts';
import { withoutReasoning } from '../../../../executors/shared/json.ts';
import type { AgentConfig, Blocked, Data, Failed } from '../../../../schemas/index.ts';
import { messageOf } from '../../../base/errors.ts';
import { faultIn } from '../../../base/validation.ts';
import { CHARACTERS_PER_TOKEN } from '../../../briefs/brief.ts';
import type { CallContext } from '../../context.ts';
import { callModel, Outage, type Said } from '../../model/call.ts';
import { createPrompts } from '../../prompts.ts';
import { type AgentTool, ownTools } from './tools.ts';

const LONGEST_RESULT = 16_000;
const DROPPED = { type: 'text', value: '[Dropped to save room. Call the tool again if you need it.]' } as const;

interface Ended {
  answer: string;
  log: string;
  setback: Failed | Blocked | null;
}

/** Old results go first, then old turns. The brief and the latest turn always stay. */
function compact(messages: ModelMessage[], room: number): void {
  const isOver = (): boolean => JSON.stringify(messages).length > room;
  for (const message of messages.slice(1, -2)) {
    if (message.role === 'tool' && isOver())
      message.content = (message.content as ToolResultPart[]).map((part) => ({ ...part, output: DROPPED }));
  }
  while (messages.length > 3 && isOver()) messages.splice(1, 2);
}

async function useTool(
  tools: Record<string, AgentTool>,
  { toolName, input }: Said['toolCalls'][number],
): Promise<string> {
  const tool = Object.hasOwn(tools, toolName) ? tools[toolName] : undefined;
  try {
    const problem = tool ? faultIn(tool.schema, input)?.message : 'there is no such tool.';
    const result = problem || !tool ? `Error: ${problem}` : await tool.run(input as Data);
    const half = LONGEST_RESULT / 2;
    return result.length > LONGEST_RESULT ? `${result.slice(0, half)}\n[… cut …]\n${result.slice(-half)}` : result;
  } catch (error) {
    return `Error: ${messageOf(error)}`;
  }
}

export async function runBuiltin(
  setting: CallContext,
  sandbox: Sandbox,
  config: AgentConfig,
  task: AgentTask,
): Promise<Ended> {
  const { runtime, signal, subject } = setting;
  const { models, mcp } = runtime.config.agents;
  const model = config.model ?? Object.keys(models)[0] ?? '';
  const { jsonSchema } = await import('ai');
  const log: string[] = [];
  const ended = (setback: Failed | Blocked | null, answer = ''): Ended => ({ answer, log: log.join('\n\n'), setback });
  try {
    const tools = {
      ...(Object.keys(mcp).length && (await (await import('./mcp.ts')).mcpTools(setting, sandbox, task))),
      ...ownTools(task, sandbox, runtime.home),
    };
    const declared = Object.fromEntries(
      Object.entries(tools).map(([name, { description, schema }]) => [
        name,
        { description, inputSchema: jsonSchema(schema as JSONSchema7) },
      ]),
    );
    const messages: ModelMessage[] = [
      {
        role: 'user',
        content: createPrompts(runtime.home).render('agent', { brief: task.brief, turns: String(config.max_turns) }),
      },
    ];
    for (let turn = 0; turn < config.max_turns; turn++) {
      const said = await callModel(setting, model, { role: 'agent', messages, tools: declared });
      if (!said.toolCalls.length) return ended(null, withoutReasoning(said.text).trim());
      const content: ToolResultPart[] = [];
      for (const call of said.toolCalls) {
        runtime.progress(subject.loop, call.toolName);
        const value = await useTool(tools, call);
        signal.throwIfAborted();
        log.push(`> ${call.toolName} ${JSON.stringify(call.input)}\n${value}`);
        content.push({
          type: 'tool-result',
          toolCallId: call.toolCallId,
          toolName: call.toolName,
          output: { type: 'text', value },
        });
      }
      messages.push(...said.messages, { role: 'tool', content });
      compact(messages, (models[model]?.context_tokens ?? 0) * CHARACTERS_PER_TOKEN);
    }
    return ended(
      failed({
        code: 'agent_turns',
        message: `The built-in agent had not finished after ${config.max_turns} turns.`,
        retryable: true,
      }),
    );
  } catch (error) {
    if (error instanceof Outage)
      return ended(failed({ code: 'agent_outage', message: error.message, retryable: true }));
    if (error instanceof Setback) return ended(error.outcome);
    throw error;
  }
}
