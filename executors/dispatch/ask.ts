/** An attempt: gives the brief to one agent or several at once, and collects their answers. */
import type { Blocked, Data, Failed } from '../../schemas/index.ts';
import type { AgentRun } from '../capabilities/coding-agents.ts';
import { failed } from '../contract.ts';
import { jsonValuesIn } from '../shared/json.ts';
import { type Ticket, ticketIn } from '../shared/tracker.ts';
import { describeViolations } from '../shared/user-schema.ts';
import { formatAnswers, packAnswers } from './answers.ts';
import { fetchPull, openPlace } from './place.ts';
import type { DispatchAction, DispatchResult, DispatchTools } from './types.ts';

const MAX_ANSWER_LENGTH = 200_000;

async function writeBrief(action: DispatchAction, ticket: Ticket | undefined, tools: DispatchTools): Promise<string> {
  if (!ticket) return action.brief;
  const change = await fetchPull(action, ticket, tools);
  return [action.brief, ticket.text, change].filter(Boolean).join('\n\n');
}

async function runAgents(action: DispatchAction, brief: string, tools: DispatchTools): Promise<AgentRun[]> {
  const place = await openPlace(action, tools);
  const agents = action.input.agents ?? [action.agent];
  const runs = agents.map((agent, index) => {
    // Each reserves its share of the budget that those before it have left, which comes to equal parts.
    const share = 1 / (agents.length - index);
    return tools.agents.run({ agent, brief, ...place, workspace: action.workspace, share });
  });
  // Even if one throws, none may still be running when the attempt ends.
  await Promise.allSettled(runs);
  return Promise.all(runs);
}

/** With a schema, the JSON value in the reply that fits it. If none does, what is there, for `verify` to fail. */
function parseAnswer(reply: string, schema: Data | undefined): unknown {
  if (!schema) return reply;
  const values = jsonValuesIn(reply);
  const fitting = values.find((value) => !describeViolations(schema, value));
  return fitting ?? values[0] ?? reply;
}

export async function askAgents(
  action: DispatchAction,
  tools: DispatchTools,
): Promise<DispatchResult | Failed | Blocked> {
  const { workspace, input } = action;
  const ticket = workspace ? await ticketIn(action.text, workspace.path, tools.forge) : undefined;
  // This fetches any pull request, which must be there before the agents' folder is chosen.
  const brief = await writeBrief(action, ticket, tools);
  const runs = await runAgents(action, brief, tools);

  const evidence = runs.map(({ log }) => log);
  const provenance = ticket ? { evidence, untrusted: true } : { evidence };
  const setback = runs.find((run) => run.setback)?.setback;
  if (setback?.kind === 'failed') return { ...setback, ...provenance };
  if (setback) return setback;

  const unusable = runs.find(({ answer }) => !answer.trim() || answer.length > MAX_ANSWER_LENGTH);
  if (unusable) {
    const message = `The answer of ${unusable.agent} is empty, or over ${MAX_ANSWER_LENGTH} characters.`;
    return failed({ code: 'no_answer', message, retryable: true, ...provenance });
  }

  const answers = runs.map(({ agent, answer }) => ({ agent, answer: parseAnswer(answer, input.schema) }));
  return {
    kind: 'produced',
    summary: formatAnswers(answers, input),
    output: packAnswers(answers, input),
    local: workspace !== null,
    ...provenance,
  };
}
