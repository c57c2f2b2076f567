/** Has a judge compare a model's prose with the whole of each source that it cites or sums up. */
import { inviteJudge, layOutSources, ruleOnQuote, type Sources, withAnswerAndRequest } from '../shared/judging.ts';
import { readSource } from './cited-sources.ts';
import type { Research, ResearchAction, ResearchResult, ResearchTools } from './types.ts';

type Challenging = NonNullable<Research['challenge']>;

async function readCitedSources(
  action: ResearchAction,
  { output, evidence }: ResearchResult,
  tools: ResearchTools,
): Promise<Sources> {
  const sources: Sources = new Map();
  const used = [...output.citations, ...(output.covered ?? [])];
  for (const source of new Set(used.map((each) => each.source))) {
    const reading = await readSource(source, action, evidence, tools);
    if ('document' in reading) sources.set(source, reading.document.text);
  }
  return sources;
}

export const invite: Challenging['invite'] = async (contested, challenger, tools) => {
  const { action, result } = contested;
  const sources = await readCitedSources(action, result, tools);
  return inviteJudge({ contested, answer: result.output.answer, ...layOutSources(sources, tools) }, challenger, tools);
};

export const examine: Challenging['examine'] = async (objections, { action, result, request }, tools) => {
  const texts = withAnswerAndRequest(await readCitedSources(action, result, tools), result.output.answer, request);
  return objections.map((objection) => ruleOnQuote(objection, texts));
};
