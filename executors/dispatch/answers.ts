/**
 * The forms of the output. From several agents it is `{answers: [{agent, answer}]}`. From one it is the answer itself
 * if the input has a schema, and otherwise `{answer}`.
 */
import type { DispatchInput } from '../../schemas/index.ts';
import { isObject } from '../shared/is-object.ts';

interface AgentAnswer {
  agent: string;
  answer: unknown;
}

export const asksSeveral = ({ agents = [] }: DispatchInput): boolean => agents.length > 1;

export function packAnswers(answers: AgentAnswer[], input: DispatchInput): unknown {
  if (asksSeveral(input)) return { answers };
  const answer = answers[0]?.answer;
  return input.schema ? answer : { answer };
}

export function unpackSingleAnswer(output: unknown, { schema }: DispatchInput): unknown {
  if (schema) return output;
  return isObject(output) ? output.answer : undefined;
}

export function unpackSeveralAnswers(output: unknown): AgentAnswer[] {
  if (isObject(output) && Array.isArray(output.answers)) return output.answers;
  throw new Error('The output holds no list of answers.');
}

const formatAnswer = (answer: unknown): string =>
  typeof answer === 'string' ? answer : JSON.stringify(answer, null, 2);

export function formatAnswers(answers: AgentAnswer[], input: DispatchInput): string {
  if (!asksSeveral(input)) return formatAnswer(answers[0]?.answer);
  return answers.map(({ agent, answer }) => `${agent}: ${formatAnswer(answer)}`).join('\n\n');
}
