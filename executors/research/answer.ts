import { relative } from 'node:path';
import type { Citation, Failed } from '../../schemas/index.ts';
import { failed } from '../contract.ts';
import { type Written, writeProse } from './prose.ts';
import { asAnswer, quoteFrom } from './quoting.ts';
import { Search, seenBefore } from './search.ts';
import { isUrl, type ResearchAction, type ResearchResult, type ResearchTools, SEEN } from './types.ts';

const RESULTS_READ = 5;
const MOST_REMEMBERED = 50_000;

async function byRules(
  search: Search,
  nameOf: (source: string) => string,
  { secrets }: ResearchTools,
): Promise<Written> {
  const citations: Citation[] = [];
  let document = null;
  for (const hit of search.shortlist()) {
    if (document?.source !== hit.source) document = await search.document(hit.source);
    const quoted = document && quoteFrom(document, hit, search.matcher, search.ranking.weights());
    if (quoted?.quote && !secrets.find(quoted.quote).length && !citations.some(({ quote }) => quote === quoted.quote))
      citations.push({ source: nameOf(hit.source), ...quoted });
  }
  return { citations, prose: asAnswer(citations) };
}

function noEvidence({ searched, notes, ranking }: Search): Failed {
  const absent = searched ? ranking.absent().slice(0, 6) : [];
  const missing = absent.length ? ` None mentions ${absent.map((word) => `"${word}"`).join(', ')}.` : '';
  const message = [
    `There is no evidence for an answer in the ${searched} source${searched === 1 ? '' : 's'} that could be read.${missing}`,
    ...notes.slice(0, 5),
  ].join(' ');
  // A site that is down may be back.
  const retryable = !searched && notes.some((note) => /answered (5|429)|too long|ECONN|EAI_AGAIN/.test(note));
  return failed({
    code: 'no_evidence',
    message,
    hint: 'Ask in the sources’ own words, or name other sources.',
    retryable,
  });
}

export async function answer(
  { text, brief, input, plan, workspace }: ResearchAction,
  tools: ResearchTools,
): Promise<ResearchResult | Failed> {
  const search = new Search(text, tools, await seenBefore(plan.seen, tools));
  for (const path of plan.sources.filter((source) => !isUrl(source))) await search.addPath(path);
  const urls = plan.sources.filter(isUrl);
  if (input.search ?? (tools.web.canSearch && !input.sources?.length && !search.shortlist().length))
    urls.push(...(await tools.web.search(text)).slice(0, RESULTS_READ));
  if (urls.length) await search.addUrls([...new Set(urls)]);

  const nameOf = (source: string): string =>
    workspace && source.startsWith(`${workspace.path}/`) ? relative(workspace.path, source) : source;
  const written = tools.model.has('research') ? await writeProse(brief, search, nameOf, tools) : undefined;
  const { citations, prose } = written ?? (await byRules(search, nameOf, tools));
  const nothingNew = !citations.length && search.seen.size > 0 && search.saved.length > 0;
  if (!citations.length && !nothingNew) return noEvidence(search);

  const summary = [
    nothingNew ? 'Nothing new since the last run.' : prose,
    ...search.notes.slice(0, 5).map((note) => `Note: ${note}`),
  ].join('\n\n');
  const seen = [...new Set([...search.fingerprints(), ...search.seen])].slice(0, MOST_REMEMBERED);
  const record = search.saved.length
    ? await tools.artifacts.save(SEEN, seen.join('\n'))
    : await tools.artifacts.save('answer.txt', `${text}\n\n${summary}\n`);
  const output = { answer: summary, citations, ...(nothingNew && { nothing_new: true }) };
  return {
    kind: 'produced',
    summary,
    output,
    evidence: [...search.saved, record],
    local: search.readLocalFiles,
    ...(search.saved.length > 0 && { untrusted: true }),
  };
}
