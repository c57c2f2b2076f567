import type { Query } from '../../../executors/capabilities/model.ts';
import { Setback } from '../../../executors/contract.ts';
import { jsonValuesIn } from '../../../executors/shared/json.ts';
import type { SchemaName, Shapes } from '../../../schemas/index.ts';
import { clip } from '../../base/text.ts';
import { conform } from '../../base/validation.ts';
import { publishedSchema } from '../../base/violations.ts';
import { remark } from '../../loops/marks.ts';
import type { CallContext } from '../context.ts';
import { createPrompts } from '../prompts.ts';
import { callModel, Outage } from './call.ts';

type Turn = { role: 'user' | 'assistant'; content: string };

async function converse(
  setting: CallContext,
  name: string,
  role: string,
  messages: Turn[],
): Promise<{ text: string; isTruncated?: boolean }> {
  if (Object.hasOwn(setting.runtime.config.agents.models, name)) return callModel(setting, name, { role, messages });
  const agents = (await import('../coding-agents/index.ts')).createCodingAgents(setting);
  const brief = messages
    .map(({ role, content }) => (role === 'user' ? content : `You replied:\n${content}`))
    .join('\n\n');
  const { answer, setback } = await agents.run({ agent: name, brief, cwd: setting.scratch.folder(), workspace: null });
  if (setback) throw setback.kind === 'blocked' ? new Setback(setback) : new Outage(setback.message);
  return { text: answer };
}

function judge<Name extends SchemaName>(
  { schema, objections }: Query<Name>,
  text: string,
  isTruncated = false,
): { value: Shapes[Name] } | { problem: string } {
  const problems: string[] = [];
  for (const value of jsonValuesIn(text).slice(0, 5)) {
    const problem =
      conform(schema, value)?.message ??
      objections?.(value as Shapes[Name])
        .slice(0, 8)
        .join(' ');
    if (!problem) return { value: value as Shapes[Name] };
    problems.push(problem);
  }
  return {
    problem: isTruncated
      ? 'It was cut off. Be briefer.'
      : (problems[0] ?? (text.trim() ? 'It holds no whole JSON value.' : 'It was empty.')),
  };
}

async function askOne<Name extends SchemaName>(
  setting: CallContext,
  name: string,
  query: Query<Name>,
): Promise<Shapes[Name]> {
  const prompts = createPrompts(setting.runtime.home);
  const { $schema: _, title: __, ...schema } = publishedSchema(query.schema) as Record<string, unknown>;
  const messages: Turn[] = [
    { role: 'user', content: prompts.render('reply', { prompt: query.prompt, schema: JSON.stringify(schema) }) },
  ];
  for (let isRepair = false; ; isRepair = true) {
    const { text, isTruncated } = await converse(setting, name, query.role, messages);
    const judged = judge(query, text, isTruncated);
    if ('value' in judged) return judged.value;
    if (isRepair) throw new Outage(`${name} gave no usable reply: ${clip(judged.problem, 200)}`);
    messages.push(
      { role: 'assistant', content: clip(text.trim(), 8000) || '(nothing)' },
      { role: 'user', content: prompts.render('repair', { problem: judged.problem }) },
    );
  }
}

export async function ask<Name extends SchemaName>(
  setting: CallContext,
  query: Query<Name>,
): Promise<Shapes[Name] | undefined> {
  const obstacles: Error[] = [];
  for (const name of setting.runtime.config.agents.roles[query.role] ?? []) {
    try {
      return await askOne(setting, name, query);
    } catch (error) {
      if (setting.signal.aborted || !(error instanceof Outage || error instanceof Setback)) throw error;
      obstacles.push(error);
    }
  }
  const wait = obstacles.find((obstacle) => obstacle instanceof Setback);
  if (wait) throw wait;
  if (obstacles.length)
    await remark(
      setting,
      `The ${query.role} role fell back to the rules. ${obstacles.map(({ message }) => message).join(' ')}`,
    );
  return undefined;
}
