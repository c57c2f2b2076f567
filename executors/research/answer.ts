/** An attempt: gathers the sources, and answers with quotes from them or says that it cannot. */
import type { Artifact, Failed, ResearchOutput } from '../../schemas/index.ts';
import { describeGaps, type Gaps } from './gaps.ts';
import type { Inquiry } from './inquiry.ts';
import { failForNoEvidence } from './no-evidence.ts';
import { wantsNews } from './overview.ts';
import { answerByRules } from './rules/index.ts';
import { openInquiry } from './sources/gathering.ts';
import type { Answer, ResearchAction, ResearchResult, ResearchTools } from './types.ts';

/**
 * The rules stand in for a model that gives no usable reply. They also have the last word on whether a schedule has
 * nothing new, since the verifier checks that by them.
 */
async function findAnswer(action: ResearchAction, inquiry: Inquiry): Promise<Answer> {
  if (!inquiry.tools.model.has('research')) return answerByRules(inquiry);
  const { answerByModel } = await import('./model/index.ts');
  const answer = await answerByModel(action, inquiry);
  if (!answer || (!answer.citations.length && (await wantsNews(inquiry)))) return answerByRules(inquiry);
  return answer;
}

/** The pages and the record of what has been read in them, or with no pages, the answer itself. */
async function saveEvidence(inquiry: Inquiry, { untold = [] }: Answer, transcript: string): Promise<Artifact[]> {
  const { library, seen, tools } = inquiry;
  if (!library.savedPages.length) return [await tools.artifacts.save('answer.txt', transcript)];
  return [...library.savedPages, await seen.save(await inquiry.pages(), untold, tools)];
}

async function produce(action: ResearchAction, inquiry: Inquiry, answer: Answer, gaps: Gaps): Promise<ResearchResult> {
  const { citations, covered, isByModel } = answer;
  const notes = [...answer.notes, ...gaps.main, ...gaps.others].map((note) => `Note: ${note}`);
  const nothingNew = inquiry.seen.isRepeat ? 'Nothing new since the last run.' : 'Nothing new on that.';
  const summary = [citations.length ? answer.prose : nothingNew, ...notes].join('\n\n');
  const output: ResearchOutput = { answer: summary, citations };
  if (covered?.length) output.covered = covered;
  const evidence = [...(await saveEvidence(inquiry, answer, `${action.text}\n\n${summary}\n`)), ...gaps.evidence];
  const local = inquiry.library.hasLocalSources;
  const result: ResearchResult = { kind: 'produced', summary, output, evidence, local };
  if (!citations.length) {
    output.nothing_new = true;
    result.nothing_new = true;
  }
  if (isByModel) result.by_model = true;
  return result;
}

export async function answerQuestion(action: ResearchAction, tools: ResearchTools): Promise<ResearchResult | Failed> {
  const inquiry = await openInquiry(action, tools);
  const answer = await findAnswer(action, inquiry);
  const outcome =
    answer.citations.length || (await wantsNews(inquiry))
      ? await produce(action, inquiry, answer, await describeGaps(inquiry, answer.citations))
      : await failForNoEvidence(inquiry, answer);
  // A document that the owner sends was as a rule written by someone else.
  if (inquiry.library.savedPages.length || action.attachments?.length) outcome.untrusted = true;
  return outcome;
}
