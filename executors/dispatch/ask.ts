/** An attempt: gives the brief to one agent or several at once, and collects their answers. */
import type { Blocked, Data, Failed, Question } from '../../schemas/index.ts';
import type { AgentRun } from '../capabilities/coding-agents.ts';
import { failed } from '../contract.ts';
import { accountOf, claimsOf, outcomeIfStuck } from '../shared/account.ts';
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
    return tools.agents.run({ agent, brief, ...place, workspace: action.workspace, share, role: 'author' });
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

/** The outcome, if one of the agents did not finish or says that it cannot. */
function findEnding(runs: AgentRun[]): Failed | Blocked | Question | undefined {
  const stopped = runs.find(({ setback }) => setback);
  if (stopped?.setback?.kind === 'failed') return { ...stopped.setback, account: accountOf(stopped) };
  return stopped?.setback ?? runs.map(outcomeIfStuck).find(Boolean);
}

/** The answer is the agent's own words already, so only a report adds to it. */
function claimsOfRuns(runs: AgentRun[]): Pick<DispatchResult, 'account' | 'unfinished'> {
  const claims = runs.map(({ report, reportFault }) => claimsOf({ report, reportFault }));
  return claims.find(({ unfinished }) => unfinished) ?? claims[0] ?? {};
}

export async function askAgents(
  action: DispatchAction,
  tools: DispatchTools,
): Promise<DispatchResult | Failed | Blocked | Question> {
  const { workspace, input } = action;
  const ticket = workspace ? await ticketIn(action.text, workspace.path, tools.forge) : undefined;
  // This fetches any pull request, which must be there before the agents' folder is chosen.
  const brief = await writeBrief(action, ticket, tools);
  const runs = await runAgents(action, brief, tools);

  const evidence = runs.map(({ log }) => log);
  const provenance = ticket ? { evidence, untrusted: true } : { evidence };
  const ending = findEnding(runs);
  if (ending?.kind === 'failed') return { ...ending, ...provenance };
  if (ending?.kind === 'question' && ticket) return { ...ending, untrusted: true };
  if (ending) return ending;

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
    ...claimsOfRuns(runs),
    ...provenance,
  };
}
