/** An attempt: searches the sources, and answers with quotes from them. */
import { relative } from 'node:path';
import type { Artifact, Citation, Failed, ResearchOutput, Workspace } from '../../schemas/index.ts';
import { failed } from '../contract.ts';
import { isInside } from '../shared/paths.ts';
import { answerByModel } from './prose.ts';
import { formatCitations, quoteFrom } from './quoting.ts';
import { Search } from './search.ts';
import { readSeen, saveSeen } from './seen.ts';
import {
  type Answer,
  type Document,
  isUrl,
  type ResearchAction,
  type ResearchResult,
  type ResearchTools,
} from './types.ts';

const MAX_WEB_RESULTS = 5;
const MAX_NOTES_SHOWN = 5;
const MAX_ABSENT_WORDS_SHOWN = 6;

/** In a note, the signs of a site that is down and may come back. */
const TEMPORARY_FAILURE = /answered (5|429)|too long|ECONN|EAI_AGAIN/;

/** Unless the input says, the web is searched only if no source was named and the workspace has no answer. */
function shouldSearchWeb({ input }: ResearchAction, search: Search, { web }: ResearchTools): boolean {
  if (input.search !== undefined) return input.search;
  return web.canSearch && !input.sources?.length && !search.shortlist().length;
}

async function searchSources(action: ResearchAction, tools: ResearchTools): Promise<Search> {
  const { text: question, plan } = action;
  const search = new Search(question, tools, await readSeen(plan.seen, tools));
  const paths = plan.sources.filter((source) => !isUrl(source));
  for (const path of paths) await search.addPath(path);

  const urls = plan.sources.filter(isUrl);
  if (shouldSearchWeb(action, search, tools)) {
    const results = await tools.web.search(question);
    urls.push(...results.slice(0, MAX_WEB_RESULTS));
  }
  if (urls.length) await search.addUrls([...new Set(urls)]);
  return search;
}

/** A file in the workspace is cited by its path from there. */
function nameSource(source: string, workspace: Workspace | null): string {
  return workspace && isInside(source, workspace.path) ? relative(workspace.path, source) : source;
}

/** The best passages' own words, without any quote that repeats another or holds a secret. */
async function answerByRules(
  search: Search,
  nameOf: (source: string) => string,
  { secrets }: ResearchTools,
): Promise<Answer> {
  const weights = search.ranking.weights();
  const citations: Citation[] = [];
  let document: Document | null = null;
  for (const hit of search.shortlist()) {
    if (document?.source !== hit.source) document = await search.loadDocument(hit.source);
    if (!document) continue;
    const { quote, ...place } = quoteFrom(document, hit, search.matcher, weights);
    if (!quote || secrets.find(quote).length) continue;
    if (citations.some((citation) => citation.quote === quote)) continue;
    citations.push({ source: nameOf(hit.source), quote, ...place });
  }
  return { citations, prose: formatCitations(citations) };
}

function failForNoEvidence({ documentCount, notes, ranking }: Search): Failed {
  const sources = documentCount === 1 ? '1 source' : `${documentCount} sources`;
  const sentences = [`There is no evidence for an answer in the ${sources} that could be read.`];
  const absent = ranking.absentWords().slice(0, MAX_ABSENT_WORDS_SHOWN);
  if (documentCount && absent.length) {
    const quoted = absent.map((word) => `"${word}"`);
    sentences.push(`None mentions ${quoted.join(', ')}.`);
  }
  sentences.push(...notes.slice(0, MAX_NOTES_SHOWN));
  return failed({
    code: 'no_evidence',
    message: sentences.join(' '),
    hint: 'Ask in the sources’ own words, or name other sources.',
    retryable: !documentCount && notes.some((note) => TEMPORARY_FAILURE.test(note)),
  });
}

/** The pages and the record of what has been read in them, or with no pages, the answer itself. */
async function saveEvidence(search: Search, transcript: string, tools: ResearchTools): Promise<Artifact[]> {
  if (!search.savedPages.length) return [await tools.artifacts.save('answer.txt', transcript)];
  const seen = await saveSeen([...search.fingerprints(), ...search.seen], tools);
  return [...search.savedPages, seen];
}

export async function answerQuestion(action: ResearchAction, tools: ResearchTools): Promise<ResearchResult | Failed> {
  const search = await searchSources(action, tools);
  const nameOf = (source: string): string => nameSource(source, action.workspace);
  const byModel = tools.model.has('research') ? await answerByModel(action.brief, search, nameOf, tools) : undefined;
  const { citations, prose } = byModel ?? (await answerByRules(search, nameOf, tools));

  const hasReadPages = search.savedPages.length > 0;
  const isNothingNew = !citations.length && hasReadPages && search.seen.size > 0;
  if (!citations.length && !isNothingNew) return failForNoEvidence(search);

  const notes = search.notes.slice(0, MAX_NOTES_SHOWN).map((note) => `Note: ${note}`);
  const summary = [isNothingNew ? 'Nothing new since the last run.' : prose, ...notes].join('\n\n');
  const output: ResearchOutput = { answer: summary, citations };
  if (isNothingNew) output.nothing_new = true;
  const evidence = await saveEvidence(search, `${action.text}\n\n${summary}\n`, tools);
  const result: ResearchResult = { kind: 'produced', summary, output, evidence, local: search.hasReadLocalFiles };
  if (hasReadPages) result.untrusted = true;
  if (byModel && citations.length) result.by_model = true;
  return result;
}
