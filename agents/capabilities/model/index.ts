/** Asks the models of a role, in order, for a JSON value that fits a schema. */

import type { Picture, Query } from '../../../executors/capabilities/model.ts';
import { failed, Setback } from '../../../executors/contract.ts';
import { jsonValuesIn } from '../../../executors/shared/json.ts';
import { refuse } from '../../../executors/shared/refusal.ts';
import type { SchemaName, Shapes } from '../../../schemas/index.ts';
import { schemaToShow } from '../../base/shown-schema.ts';
import { clip } from '../../base/text.ts';
import { conform } from '../../base/validation.ts';
import type { CallContext } from '../context.ts';
import { withDate } from '../dating.ts';
import { createPrompts } from '../prompts.ts';
import { ModelSession } from './call.ts';
import { Outage, PicturesRefused } from './failures.ts';

const MOST_VALUES_TRIED = 5;
const MOST_OBJECTIONS = 8;

type Question<Name extends SchemaName> = Query<Name> & { pictures?: Picture[] };
type Turn = { role: 'user' | 'assistant'; content: string };
type Reply = { text: string; isTruncated: boolean };

/** A role may list coding agents among its models. */
const isModel = ({ config }: CallContext, name: string): boolean => Object.hasOwn(config.agents.models, name);

/** A coding agent takes one brief and no conversation, so the turns are written out as one text. */
async function askAgent(context: CallContext, agent: string, turns: Turn[]): Promise<Reply> {
  const { createCodingAgents } = await import('../coding-agents/index.ts');
  const agents = createCodingAgents(context);
  const parts = turns.map(({ role, content }) => (role === 'user' ? content : `You replied:\n${content}`));
  const brief = parts.join('\n\n');
  const { answer, setback } = await agents.run({ agent, brief, cwd: context.scratch.folder(), workspace: null });
  if (setback?.kind === 'blocked') throw new Setback(setback);
  if (setback) throw new Outage(setback.message);
  return { text: answer, isTruncated: false };
}

/** Returns a function that gets the next reply of one conversation. */
async function startConversation(
  context: CallContext,
  name: string,
  { role, pictures }: Pick<Question<SchemaName>, 'role' | 'pictures'>,
): Promise<(turns: Turn[]) => Promise<Reply>> {
  if (!isModel(context, name)) return (turns) => askAgent(context, name, turns);
  const session = await ModelSession.open(context, name);
  return async (messages) => {
    const { text, finishReason } = await session.call({ role, messages, pictures });
    return { text, isTruncated: finishReason === 'length' };
  };
}

/** The problem is worded for the model, which is shown it. */
type Parsed<Name extends SchemaName> = { value: Shapes[Name] } | { problem: string };

function checkValue<Name extends SchemaName>({ schema, objections }: Query<Name>, candidate: unknown): Parsed<Name> {
  const fault = conform(schema, candidate);
  if (fault) return { problem: fault.message };
  const value = candidate as Shapes[Name];
  const problem = objections?.(value).slice(0, MOST_OBJECTIONS).join(' ');
  return problem ? { problem } : { value };
}

function parseReply<Name extends SchemaName>(query: Query<Name>, { text, isTruncated }: Reply): Parsed<Name> {
  let firstProblem: string | undefined;
  for (const candidate of jsonValuesIn(text).slice(0, MOST_VALUES_TRIED)) {
    const checked = checkValue(query, candidate);
    if ('value' in checked) return checked;
    firstProblem ??= checked.problem;
  }
  if (isTruncated) return { problem: 'It was cut off. Be briefer.' };
  if (firstProblem) return { problem: firstProblem };
  return { problem: text.trim() ? 'It holds no whole JSON value.' : 'It was empty.' };
}

/** A model whose reply cannot be used is told why, and may try once more. */
async function askWithRepair<Name extends SchemaName>(
  context: CallContext,
  name: string,
  query: Question<Name>,
): Promise<Shapes[Name]> {
  const prompts = createPrompts(context.home);
  const schema = JSON.stringify(schemaToShow(query.schema));
  const question = prompts.render('reply', { prompt: query.prompt, schema });
  // An agent is told the date by each of its runs.
  const turns: Turn[] = [{ role: 'user', content: isModel(context, name) ? withDate(context, question) : question }];
  const getReply = await startConversation(context, name, query);
  const firstReply = await getReply(turns);
  const first = parseReply(query, firstReply);
  if ('value' in first) return first.value;

  turns.push({ role: 'assistant', content: clip(firstReply.text.trim(), 8000) || '(nothing)' });
  turns.push({ role: 'user', content: prompts.render('repair', { problem: first.problem }) });
  const secondReply = await getReply(turns);
  const second = parseReply(query, secondReply);
  if ('value' in second) return second.value;
  if (secondReply.isTruncated) {
    throw new Outage(`The replies of ${name} were cut off. Raise models.${name}.max_output_tokens, or the budget.`);
  }
  throw new Outage(`${name} gave no usable reply: ${clip(second.problem, 200)}`);
}

/** The first usable reply, or why each model gave none. If waiting could help one of them, its `Setback` is thrown. */
async function askInTurn<Name extends SchemaName>(
  context: CallContext,
  query: Question<Name>,
): Promise<{ value: Shapes[Name] } | { outages: Error[] }> {
  const failures: Error[] = [];
  for (const name of context.config.agents.roles[query.role] ?? []) {
    try {
      return { value: await askWithRepair(context, name, query) };
    } catch (error) {
      const isExpected = error instanceof Outage || error instanceof Setback;
      if (context.signal.aborted || !isExpected) throw error;
      failures.push(error);
    }
  }
  const setback = failures.find((failure) => failure instanceof Setback);
  if (setback) throw setback;
  return { outages: failures };
}

const reasonsIn = (outages: Error[]): string => outages.map(({ message }) => message).join(' ');

/** Undefined if no model gave a usable reply. */
export async function ask<Name extends SchemaName>(
  context: CallContext,
  query: Query<Name>,
): Promise<Shapes[Name] | undefined> {
  const asked = await askInTurn(context, query);
  if ('value' in asked) return asked.value;
  if (asked.outages.length) {
    await context.remark(`The ${query.role} role fell back to the rules. ${reasonsIn(asked.outages)}`);
  }
  return undefined;
}

export async function askAbout<Name extends SchemaName>(
  context: CallContext,
  pictures: Picture[],
  query: Query<Name>,
): Promise<Shapes[Name]> {
  await context.trust.markUntrusted('a picture');
  const asked = await askInTurn(context, { ...query, pictures });
  if ('value' in asked) return asked.value;
  const message = reasonsIn(asked.outages) || `No model has the role ${query.role}.`;
  if (asked.outages.every((outage) => outage instanceof PicturesRefused)) {
    const hint = `If it cannot see at all, set roles.${query.role} in config/agents.yaml to a model that can.`;
    throw refuse('pictures_refused', message, hint);
  }
  throw new Setback(failed({ code: 'no_reply', message, retryable: true }));
}
