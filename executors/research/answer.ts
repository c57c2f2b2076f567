/** An attempt: searches the sources, and answers with quotes from them. */
import { relative } from 'node:path';
import type { Artifact, Citation, Failed, ResearchOutput, Workspace } from '../../schemas/index.ts';
import { failed } from '../contract.ts';
import { isInside } from '../shared/paths.ts';
import { refuse } from '../shared/refusal.ts';
import { nameAttachments, READABLE_KINDS } from './attachments.ts';
import { answerByModel } from './prose.ts';
import { formatCitations, quoteFrom } from './quoting.ts';
import { Search } from './search.ts';
import {
  type Answer,
  type Document,
  isUrl,
  type ResearchAction,
  type ResearchResult,
  type ResearchTools,
} from './types.ts';
import { readSeen, saveSeen } from './web/seen.ts';

const MAX_WEB_RESULTS = 5;
const MAX_NOTES_SHOWN = 5;
const MAX_ABSENT_WORDS_SHOWN = 6;

/** In a note, the signs of a site that is down and may come back. */
const TEMPORARY_FAILURE = /answered (5|429)|too long|ECONN|EAI_AGAIN/;

/** In "what does this contract say about notice?", the contract is the file, and not a word to look for in it. */
const MENTION_OF_ATTACHMENT = /\b(this|these|the attached) \p{L}+/giu;

/** Unless the input says, the web is searched only if no source was named and the workspace has no answer. */
function shouldSearchWeb({ input, attachments }: ResearchAction, search: Search, { web }: ResearchTools): boolean {
  if (input.search !== undefined) return input.search;
  return web.canSearch && !input.sources?.length && !attachments?.length && !search.shortlist().length;
}

/** It throws a `Setback` if none can be read: an answer from other sources would not be what was asked for. */
async function addAttachments(search: Search, files: Artifact[]): Promise<void> {
  for (const [name, file] of nameAttachments(files)) await search.addAttachment(name, file);
  if (!search.attached.size) throw refuse('unreadable', [...search.notes, READABLE_KINDS].join(' '));
}

async function searchSources(action: ResearchAction, tools: ResearchTools): Promise<Search> {
  const { text, plan, attachments = [] } = action;
  const question = attachments.length ? text.replace(MENTION_OF_ATTACHMENT, '') : text;
  const search = new Search(question, tools, await readSeen(plan.seen, tools));
  if (attachments.length) await addAttachments(search, attachments);
  const paths = plan.sources.filter((source) => !isUrl(source));
  for (const path of paths) await search.addPath(path);

  const urls = plan.sources.filter(isUrl);
  if (shouldSearchWeb(action, search, tools)) {
    const results = await tools.web.search(text);
    urls.push(...results.slice(0, MAX_WEB_RESULTS));
  }
  if (urls.length) await search.addUrls([...new Set(urls)]);
  return search;
}

/** A file in the workspace is cited by its path from there, unless that is the name of an attachment. */
function nameSource(source: string, workspace: Workspace | null, { attached }: Search): string {
  if (attached.has(source) || !workspace || !isInside(source, workspace.path)) return source;
  const path = relative(workspace.path, source);
  return attached.has(path) ? source : path;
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
  if (search.attached.size && search.wantsWholePages()) {
    search.notes.push('These are only the opening passages, word for word. A summary needs a model.');
  }
  return { citations, prose: formatCitations(citations) };
}

/** The first few, unless files came with the request: the owner must hear of each of those that was not read. */
const notesToShow = ({ notes, attached }: Search): string[] =>
  attached.size ? notes : notes.slice(0, MAX_NOTES_SHOWN);

function failForNoEvidence(search: Search): Failed {
  const { documentCount, notes, ranking } = search;
  const sources = documentCount === 1 ? '1 source' : `${documentCount} sources`;
  const sentences = [`There is no evidence for an answer in the ${sources} that could be read.`];
  const absent = ranking.absentWords().slice(0, MAX_ABSENT_WORDS_SHOWN);
  if (documentCount && absent.length) {
    const quoted = absent.map((word) => `"${word}"`);
    sentences.push(`None mentions ${quoted.join(', ')}.`);
  }
  sentences.push(...notesToShow(search));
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
  const nameOf = (source: string): string => nameSource(source, action.workspace, search);
  const byModel = tools.model.has('research') ? await answerByModel(action.brief, search, nameOf, tools) : undefined;
  const { citations, prose } = byModel ?? (await answerByRules(search, nameOf, tools));

  const hasReadPages = search.savedPages.length > 0;
  const isNothingNew = !citations.length && hasReadPages && search.seen.size > 0;
  if (!citations.length && !isNothingNew) return failForNoEvidence(search);

  const notes = notesToShow(search).map((note) => `Note: ${note}`);
  const summary = [isNothingNew ? 'Nothing new since the last run.' : prose, ...notes].join('\n\n');
  const output: ResearchOutput = { answer: summary, citations };
  if (isNothingNew) output.nothing_new = true;
  const evidence = await saveEvidence(search, `${action.text}\n\n${summary}\n`, tools);
  const result: ResearchResult = { kind: 'produced', summary, output, evidence, local: search.hasReadLocalFiles };
  if (isNothingNew) result.nothing_new = true;
  // A document that the owner sends was as a rule written by someone else.
  if (hasReadPages || search.attached.size) result.untrusted = true;
  if (byModel && citations.length) result.by_model = true;
  return result;
}
