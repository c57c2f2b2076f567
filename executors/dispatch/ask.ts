import type { Blocked, Data, Failed } from '../../schemas/index.ts';
import type { AgentRun } from '../capabilities/coding-agents.ts';
import { failed } from '../contract.ts';
import { jsonValuesIn } from '../shared/json.ts';
import { ticketIn } from '../shared/tracker.ts';
import { describeViolations } from '../shared/user-schema.ts';
import { fetchPull, placeOf } from './place.ts';
import { type DispatchAction, type DispatchResult, type DispatchTools, fansOut } from './types.ts';

const LONGEST_ANSWER = 200_000;

export async function ask(action: DispatchAction, tools: DispatchTools): Promise<DispatchResult | Failed | Blocked> {
  const { workspace, input } = action;
  const ticket = workspace ? await ticketIn(action.text, workspace.path, tools.forge) : undefined;
  const brief = [action.brief, ticket?.text, ticket && (await fetchPull(action, ticket, tools))]
    .filter(Boolean)
    .join('\n\n');
  const place = await placeOf(action, tools);
  const agents = input.agents ?? [action.agent];
  const settled = await Promise.allSettled(
    agents.map((agent, index) =>
      tools.agents.run({ agent, brief, ...place, workspace, share: 1 / (agents.length - index) }),
    ),
  );
  const runs = settled.map((each): AgentRun => {
    if (each.status === 'rejected') throw each.reason;
    return each.value;
  });

  const about = { evidence: runs.map(({ log }) => log), ...(ticket && { untrusted: true }) };
  const setback = runs.find((run) => run.setback)?.setback;
  if (setback) return setback.kind === 'failed' ? { ...setback, ...about } : setback;
  const unusable = runs.find(({ answer }) => !answer.trim() || answer.length > LONGEST_ANSWER);
  if (unusable)
    return failed({
      code: 'no_answer',
      message: `The answer of ${unusable.agent} is empty, or over ${LONGEST_ANSWER} characters.`,
      retryable: true,
      ...about,
    });

  const problemWith = input.schema && ((value: unknown) => describeViolations(input.schema ?? {}, value));
  const answers = runs.map(({ agent, answer: text }) => {
    const values = problemWith ? jsonValuesIn(text) : [];
    return { agent, answer: values.find((value) => !problemWith?.(value)) ?? values[0] ?? text };
  });
  const shown = (answer: unknown): string => (typeof answer === 'string' ? answer : JSON.stringify(answer, null, 2));
  if (fansOut(input))
    return {
      kind: 'produced',
      summary: answers.map(({ agent, answer }) => `${agent}: ${shown(answer)}`).join('\n\n'),
      output: { answers },
      local: workspace !== null,
      ...about,
    };
  const answer = answers[0]?.answer;
  return {
    kind: 'produced',
    local: workspace !== null,
    summary: shown(answer),
    output: input.schema ? (answer as Data) : { answer },
    ...about,
  };
}
