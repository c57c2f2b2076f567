/** Has a judge compare a message that a model drafted with the brief that it was drafted from. */
import { inviteJudge, layOutSources, ruleOnQuote, type Sources, withAnswerAndRequest } from '../shared/judging.ts';
import type { Messaging } from './types.ts';

type Challenging = NonNullable<Messaging['challenge']>;

const sourcesOf = ({ brief }: { brief: string }): Sources => new Map([['the brief', brief]]);

export const invite: Challenging['invite'] = (contested, challenger, tools) => {
  const { action, result } = contested;
  const judgement = { contested, answer: result.output.text, ...layOutSources(sourcesOf(action), tools) };
  return inviteJudge(judgement, challenger, tools);
};

export const examine: Challenging['examine'] = async (objections, { action, result, request }) => {
  const texts = withAnswerAndRequest(sourcesOf(action), result.output.text, request);
  return objections.map((objection) => ruleOnQuote(objection, texts));
};
