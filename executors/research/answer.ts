import { basename, dirname, relative } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import type { Citation, Failed } from '../../schemas/index.ts';
import { failed, Setback } from '../contract.ts';
import { GENERATED, LARGEST_FILE, readDocument } from './documents.ts';
import { asAnswer, quoteFrom } from './quoting.ts';
import { type Hit, Ranking } from './ranking.ts';
import { Matcher, queryTerms } from './terms.ts';
import type { Document, ResearchAction, ResearchResult, ResearchTools } from './types.ts';

const MOST_CITATIONS = 5;
const FROM_DIFFERENT_FILES = 3;
/** A passage is evidence if it holds this share of the question. */
const ENOUGH = 0.45;

interface Survey {
  searched: number;
  /** What was left out, and why. */
  notes: string[];
}

async function survey(sources: string[], ranking: Ranking, tools: ResearchTools): Promise<Survey> {
  const [seen, notes] = [new Set<string>(), [] as string[]];
  let [searched, lastBreath] = [0, performance.now()];
  for (const source of sources) {
    if (!source.startsWith('/'))
      throw new Setback(failed({ code: 'bad_source', message: `${source} is not a local path.`, retryable: false }));
    const { files, cut } = await tools.files.list(source);
    if (cut) notes.push(cut);
    const isNamed = files.length === 1 && basename(files[0] ?? '') === basename(source);
    for (const file of files.filter((file) => !seen.has(file) && (isNamed || !GENERATED.test(file)))) {
      seen.add(file);
      const document = await readDocument(file, tools).catch(
        (error: Error) => void notes.push(`${file} could not be read: ${error.message}`),
      );
      if (document === null && isNamed) notes.push(`${file} is binary, or over ${LARGEST_FILE / 2 ** 20} MB.`);
      if (!document) continue;
      searched++;
      for (const _ of ranking.add(document, relative(isNamed ? dirname(source) : source, file).replace(/\.\w+$/, ''))) {
        if (performance.now() - lastBreath < 100) continue;
        tools.progress(`searched ${searched} of ${files.length} files`);
        await breathe();
        tools.signal.throwIfAborted();
        lastBreath = performance.now();
      }
    }
  }
  return { searched, notes };
}

/** The best passages, led by the best of each of a few files. */
function shortlist(hits: Hit[]): Hit[] {
  const top = hits.slice(0, 200);
  if (!top.slice(0, 10).some(({ coverage }) => coverage >= ENOUGH)) return [];
  const worthy = top.filter(({ score, coverage }) => score > 0.4 * (top[0]?.score ?? 0) && coverage >= ENOUGH / 2);
  const leaders = worthy
    .filter((hit, index) => worthy.findIndex(({ source }) => source === hit.source) === index)
    .slice(0, FROM_DIFFERENT_FILES);
  const strong = worthy.filter((hit) => !leaders.includes(hit) && hit.score > 0.75 * (top[0]?.score ?? 0));
  return [...leaders, ...strong].slice(0, MOST_CITATIONS);
}

function noEvidence({ searched, notes }: Survey, absent: string[]): Failed {
  const missing =
    searched && absent.length
      ? ` None mentions ${absent
          .slice(0, 6)
          .map((word) => `"${word}"`)
          .join(', ')}.`
      : '';
  const message = [
    `There is no evidence for an answer in the ${searched} file${searched === 1 ? '' : 's'} searched.${missing}`,
    ...notes.slice(0, 5),
  ].join(' ');
  return failed({
    code: 'no_evidence',
    message,
    hint: 'Ask in the sources’ own words, or name other sources.',
    retryable: false,
  });
}

export async function answer(
  { text, plan, workspace }: ResearchAction,
  tools: ResearchTools,
): Promise<ResearchResult | Failed> {
  const matcher = new Matcher(queryTerms(text));
  const ranking = new Ranking(matcher);
  const surveyed = await survey(plan.sources, ranking, tools);

  const citations: Citation[] = [];
  const documents = new Map<string, Document | null>();
  for (const hit of shortlist(ranking.hits())) {
    if (!documents.has(hit.source)) documents.set(hit.source, await readDocument(hit.source, tools));
    const document = documents.get(hit.source);
    const quoted = document && quoteFrom(document, hit, matcher, ranking.weights());
    if (
      !quoted?.quote ||
      tools.secrets.find(quoted.quote).length ||
      citations.some(({ quote }) => quote === quoted.quote)
    )
      continue;
    const source =
      workspace && hit.source.startsWith(`${workspace.path}/`) ? relative(workspace.path, hit.source) : hit.source;
    citations.push({ source, ...quoted });
  }
  if (!citations.length) return noEvidence(surveyed, ranking.absent());

  const prose = [asAnswer(citations), ...surveyed.notes.slice(0, 5).map((note) => `Note: ${note}`)].join('\n\n');
  return {
    kind: 'produced',
    summary: prose,
    output: { answer: prose, citations },
    evidence: [await tools.artifacts.save('answer.txt', `${text}\n\n${prose}\n`)],
  };
}
