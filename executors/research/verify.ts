/** Looks for each quote at its place in its source, and computes each total again. */
import type { Artifact, Check, Citation, Coverage, Total } from '../../schemas/index.ts';
import { describeCitation } from '../../schemas/places.ts';
import { fail, pass, review, some } from '../shared/check.ts';
import { placesOf } from './citations.ts';
import { readSource } from './cited-sources.ts';
import { Inquiry } from './inquiry.ts';
import { answerByRules } from './rules/index.ts';
import { Library } from './sources/library.ts';
import { tablesOf, Uncomputable } from './totals/columns.ts';
import { statesValue } from './totals/figures.ts';
import { computeTotal } from './totals/index.ts';
import type { Document, Place, Reading, ResearchAction, ResearchResult, ResearchTools, Table } from './types.ts';
import { Seen } from './web/seen.ts';

/** With more quotes than this, as a feed may have, those that pass make one check. */
const MAX_SEPARATE_CHECKS = 20;

function findQuoteProblem({ source: _, quote, ...cited }: Citation, document: Document): string | undefined {
  if (!document.text.includes(quote)) return 'the quote is not in the source';
  // A heading is only a help to the reader, unless paragraphs are counted from it.
  const fields = (Object.keys(cited) as (keyof Place)[]).filter((field) => field !== 'section' || cited.paragraph);
  for (const place of placesOf(document, quote)) {
    if (fields.every((field) => !cited[field] || place[field] === cited[field])) return undefined;
  }
  return 'the quote is elsewhere in the source';
}

/** In a model's answer, each claim is followed by the number of its citation. */
function claimBefore(number: number, answer: string): string {
  const [before = ''] = answer.split(` [${number}]`);
  return before.split(` [${number - 1}]`).at(-1) ?? '';
}

/** `claim` is the part of the answer that rests on the total. */
function checkTotal(
  { source, quote }: Citation,
  { value, ...request }: Total,
  table: Table,
  claim: string,
  { name, place }: { name: string; place: string },
): Check {
  try {
    const { citation: again, isDoubtful } = computeTotal(source, table, request);
    if (again.total.value !== value || again.quote !== quote)
      return fail(name, `${place}: computed again, it is: ${again.quote}`);
    if (!statesValue(claim, value)) return fail(name, `${place}: the answer does not give the total, ${value}.`);
    return isDoubtful ? review(name, `${place}: ${quote}`) : pass(name, `Computed again from ${place}: ${value}.`);
  } catch (error) {
    if (error instanceof Uncomputable) return fail(name, `${place}: ${error.message}`);
    throw error;
  }
}

function checkCitation(number: number, citation: Citation, reading: Reading, answer: string): Check {
  const { total } = citation;
  const name = `${total ? 'total' : 'quote'} ${number}`;
  const place = describeCitation(citation.line ? { ...citation, section: undefined } : citation);
  if ('problem' in reading) return fail(name, `${place}: ${reading.problem}.`);
  if (!total) {
    const problem = findQuoteProblem(citation, reading.document);
    return problem ? fail(name, `${place}: ${problem}.`) : pass(name, `Found at ${place}.`);
  }

  const table = tablesOf(reading.document).find((each) => each.name === total.table);
  if (!table) return fail(name, `${place}: the source has no such table.`);
  return checkTotal(citation, total, table, claimBefore(number, answer), { name, place });
}

function foldPassingChecks(checks: Check[]): Check[] {
  if (checks.length <= MAX_SEPARATE_CHECKS) return checks;
  const others = checks.filter(({ name, outcome }) => outcome !== 'pass' || name.startsWith('total'));
  return [pass('quotes', `Found ${checks.length - others.length} at their places.`), ...others];
}

/** An answer that should have rested on a whole document, and does not, is the owner's to accept. */
function checkCoverage(covered: Coverage[]): Check[] {
  const missed = covered.flatMap((coverage) => coverage.missed ?? []);
  return missed.length ? [review('coverage', `The model did not read ${some(missed)}.`)] : [];
}

/** Searches the saved pages again, by their words alone, leaving out what the last run had read. */
async function checkNothingNew(action: ResearchAction, evidence: Artifact[], tools: ResearchTools): Promise<Check> {
  const { urlOf } = await import('./web/pages.ts');
  const library = new Library(tools, null);
  for (const artifact of evidence) {
    const url = urlOf(artifact);
    if (url) library.addSavedPage(url, artifact, action.plan.sources.includes(url));
  }
  const byWords = { ...tools, embeddings: { ...tools.embeddings, isConfigured: false } };
  const inquiry = new Inquiry(action.text, library, await Seen.open(action.plan.seen, tools), byWords);
  const { citations } = await answerByRules(inquiry);
  if (!(await inquiry.pages()).length) return fail('nothing new', 'No saved page can be read.');
  if (citations.length) return fail('nothing new', `${citations.length} new passages bear on it.`);
  return pass('nothing new', 'The saved pages hold nothing on this that the last run had not seen.');
}

export async function verify(
  action: ResearchAction,
  { output, evidence }: ResearchResult,
  tools: ResearchTools,
): Promise<Check[]> {
  const { answer = '', citations, covered = [], nothing_new } = output;
  if (nothing_new && !citations.length) return [await checkNothingNew(action, evidence, tools)];
  if (!citations.length) return [fail('citations', 'The answer cites nothing.')];

  const readings = new Map<string, Reading>();
  const checks: Check[] = [];
  for (const [index, citation] of citations.entries()) {
    const { source } = citation;
    const reading = readings.get(source) ?? (await readSource(source, action, evidence, tools));
    readings.set(source, reading);
    checks.push(checkCitation(index + 1, citation, reading, answer));
  }
  return [...foldPassingChecks(checks), ...checkCoverage(covered)];
}
