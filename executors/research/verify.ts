/** Looks for each quote at its place in its source. */
import type { Artifact, Check, Citation } from '../../schemas/index.ts';
import { fail, pass } from '../shared/check.ts';
import { readSource } from './cited-sources.ts';
import { formatPlace, placesOf } from './quoting.ts';
import { Search } from './search.ts';
import type { Reading, ResearchAction, ResearchResult, ResearchTools } from './types.ts';
import { readSeen } from './web/seen.ts';

function findProblem({ quote, line, page }: Citation, reading: Reading): string | undefined {
  if ('problem' in reading) return reading.problem;
  if (!reading.document.text.includes(quote)) return 'the quote is not in the source';
  for (const place of placesOf(reading.document, quote)) {
    const isOnLine = !line || place.line === line;
    const isOnPage = !page || place.page === page;
    if (isOnLine && isOnPage) return undefined;
  }
  return 'the quote is elsewhere in the source';
}

function checkCitation(name: string, citation: Citation, reading: Reading): Check {
  const place = formatPlace(citation);
  const problem = findProblem(citation, reading);
  return problem ? fail(name, `${place}: ${problem}.`) : pass(name, `Found at ${place}.`);
}

/** Searches the saved pages again, leaving out what the last run had read. */
async function checkNothingNew(action: ResearchAction, evidence: Artifact[], tools: ResearchTools): Promise<Check> {
  const { urlOf } = await import('./web/pages.ts');
  const search = new Search(action.text, tools, await readSeen(action.plan.seen, tools));
  const savedPages = evidence.filter((artifact) => urlOf(artifact));
  for (const artifact of savedPages) await search.addSavedPage(artifact);
  const missed = search.shortlist().length;
  if (missed || !search.documentCount) return fail('nothing new', `${missed} new passages bear on it.`);
  return pass('nothing new', 'The saved pages hold nothing on this that the last run had not seen.');
}

export async function verify(
  action: ResearchAction,
  { output, evidence }: ResearchResult,
  tools: ResearchTools,
): Promise<Check[]> {
  if (!output.citations.length) {
    if (output.nothing_new) return [await checkNothingNew(action, evidence, tools)];
    return [fail('citations', 'The answer cites nothing.')];
  }
  const readings = new Map<string, Reading>();
  const checks: Check[] = [];
  for (const [index, citation] of output.citations.entries()) {
    const { source } = citation;
    const reading = readings.get(source) ?? (await readSource(source, action, evidence, tools));
    readings.set(source, reading);
    checks.push(checkCitation(`quote ${index + 1}`, citation, reading));
  }
  return checks;
}
