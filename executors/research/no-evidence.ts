/** The failure for a question that the sources do not answer. It shows what came nearest, and how to ask better. */
import type { Citation, Failed } from '../../schemas/index.ts';
import { failed } from '../contract.ts';
import { some } from '../shared/check.ts';
import { formatCitations } from './citations.ts';
import { describeGaps } from './gaps.ts';
import type { Inquiry } from './inquiry.ts';
import { mayAskForTotal } from './request-words.ts';
import { closestPassages } from './rules/index.ts';
import type { Answer } from './types.ts';

const MAX_NEAREST_SHOWN = 3;
const MAX_ABSENT_WORDS_SHOWN = 6;

/** The signs of a site that is down and may come back. */
const TEMPORARY_FAILURE = /answered (5|429)|too long|ECONN|EAI_AGAIN/;

function adviseOn({ text, library, question, tools }: Inquiry, nearest: Citation[]): string {
  if (!library.readCount) return 'Name sources that can be read.';
  if (question.isBare) return 'Ask a whole question, such as "How are the logs rotated?"';
  if (tools.model.has('research')) return 'Say more of what you are looking for, or name other sources.';
  if (nearest[0]?.row && mayAskForTotal(text)) return 'A total over a table needs a model with the research role.';
  const advice = 'Ask in the sources’ own words and language, or name other sources.';
  return tools.embeddings.isConfigured ? advice : `${advice} With a research or embeddings model, any words will do.`;
}

/** The first paragraph of its message stands alone, as the loop's `why`. */
export async function failForNoEvidence(inquiry: Inquiry, { notes }: Answer): Promise<Failed> {
  const { library } = inquiry;
  const { findings, absentWords } = await inquiry.search();
  const gaps = await describeGaps(inquiry, []);
  const { readCount } = library;
  const sources = readCount === 1 ? '1 source' : `${readCount} sources`;
  const sentences = [`There is no evidence for an answer in the ${sources} that could be read.`];
  const absent = absentWords.slice(0, MAX_ABSENT_WORDS_SHOWN).map((word) => `"${word}"`);
  if (readCount && absent.length) sentences.push(`None mentions ${absent.join(', ')}.`);
  const unread = [...gaps.main, ...gaps.others];
  const reason = [...sentences, ...(readCount ? gaps.main : unread)].join(' ');
  const paragraphs = [reason, ...notes, readCount ? gaps.others.join('\n') : ''].filter(Boolean);
  if (library.skipped.length) paragraphs.push(`Not searched, as neither text nor documents: ${some(library.skipped)}.`);
  const nearest = closestPassages(findings, MAX_NEAREST_SHOWN);
  if (nearest.length) paragraphs.push('The nearest passages, which may not answer it:', formatCitations(nearest));
  return failed({
    code: 'no_evidence',
    message: paragraphs.join('\n\n'),
    hint: adviseOn(inquiry, nearest),
    retryable: !readCount && unread.some((gap) => TEMPORARY_FAILURE.test(gap)),
    evidence: gaps.evidence.length ? gaps.evidence : undefined,
  });
}
