/** Carries out what a model asks for before it answers. Each function returns what came of it, in words for the model. */
import type { ResearchReply } from '../../../schemas/index.ts';
import { Setback } from '../../contract.ts';
import { urlsIn } from '../../shared/urls.ts';
import type { Finding } from '../search/findings.ts';
import { parseQuestion } from '../search/question.ts';
import { addWebResults } from '../sources/gathering.ts';
import { columnNamed, comparable, tablesOf, Uncomputable } from '../totals/columns.ts';
import { computeTotal, selectRows, type TotalRequest } from '../totals/index.ts';
import { isUrl, type Table } from '../types.ts';
import { type QuotablePassage, textOf } from './material.ts';
import { findLinks, SPREADSHEET } from './offers.ts';
import type { Session } from './session.ts';
import { readWhole, showIfShort } from './whole.ts';

const PASSAGES_OF_A_SEARCH = 6;
/** A search may fill this share of the room that is left. */
const SHARE_OF_ROOM = 0.4;
/** In characters. */
const MAX_CONTINUATION = 800;
const MAX_GROUPS = 40;
const NO_ROOM = 'There is no room for more. Answer from what you have.';

type AskedTotal = NonNullable<ResearchReply['totals']>[number];

/** With the paragraphs that follow it in its section, since a list or an example often comes after the words found. */
function withContext({ document, start, end, headings }: Finding): QuotablePassage {
  const [following = ''] = document.text.slice(end, end + MAX_CONTINUATION).split(/^(?:#+ |\f)/m);
  const continuation = following.length < MAX_CONTINUATION ? following.length : following.lastIndexOf('\n\n');
  const remark = headings.length ? `Under: ${headings.join(' > ')}` : undefined;
  return { document, start, end: end + Math.max(0, continuation), remark };
}

/** Returns how many were new to the model. */
export function showFindings(findings: Finding[], { material }: Session): number {
  const passages = findings.map(withContext);
  const startsInside = (inner: QuotablePassage, outer: QuotablePassage): boolean =>
    inner.document === outer.document && inner.start > outer.start && inner.start < outer.end;
  // One that runs into another stops where that starts, so that no words are shown twice.
  const apart = passages.map((passage) => {
    const starts = passages.filter((other) => startsInside(other, passage)).map(({ start }) => start);
    return { ...passage, end: Math.min(passage.end, ...starts) };
  });
  return material.add(apart, SHARE_OF_ROOM * material.roomLeft);
}

async function searchAgain(words: string, session: Session): Promise<string> {
  const { inquiry } = session;
  // The model's words could hold what it has read in local files, so then they stay on this machine.
  if (session.maySearchWeb && !session.isLocal) await addWebResults(words, inquiry);
  const { findings } = await inquiry.search(parseQuestion(words));
  const count = showFindings(findings.slice(0, PASSAGES_OF_A_SEARCH), session);
  if (count) return `It added ${count} to the passages.`;
  return findings.length ? 'It found only passages that you have, or have no room for.' : 'It found nothing.';
}

/** Returns why it may not be followed, if it may not. */
async function followLink(url: string, session: Session): Promise<string | undefined> {
  const { library, tools } = session.inquiry;
  const written = session.material.passages.flatMap((passage) => urlsIn(textOf(passage)));
  const isLinked = written.includes(url) || findLinks(session).some((link) => link.url === url);
  if (!isLinked) return 'No source that you were shown links to it.';
  try {
    tools.web.vet(url, { hasReadLocalFiles: session.isLocal });
  } catch (error) {
    if (!(error instanceof Setback)) throw error;
    library.notes.add(`A link was not followed. ${error.message}`);
    return 'The rules on trust do not allow it.';
  }
  await library.addUrls([url], false);
  return undefined;
}

async function open(name: string, session: Session): Promise<string> {
  const { library } = session.inquiry;
  if (session.covered.has(name)) return 'You have read it already.';
  const refusal = isUrl(name) && !library.find(name) ? await followLink(name, session) : undefined;
  if (refusal) return refusal;
  const source = library.find(name);
  if (!source) return 'There is no such source.';
  const document = await library.read(source);
  if (!document) return library.describeGaps(source).join(' ') || 'It is not text.';
  if (SPREADSHEET.test(name) && !session.previewed.has(name) && !showIfShort([document], session)) {
    session.previewed.add(name);
    const [first] = session.inquiry.newPassagesOf(document);
    if (first) session.material.add([{ document, ...first }]);
    return 'It is a long table, so you have only its start. Use totals or search, or open it again to read every row.';
  }
  await readWhole([document], session);
  const missed = session.covered.get(name)?.missed;
  return missed ? `There was no room for ${missed}.` : 'All of it is in the passages, or in your notes among them.';
}

/** One request for each value that the column has. */
function splitIntoGroups(table: Table, request: TotalRequest, column: string): TotalRequest[] {
  const { cells } = columnNamed(table, column);
  const values = selectRows(table, request).rows.map((row) => `${cells[row]}`);
  const groups = [...new Map(values.map((value) => [comparable(value), value])).values()];
  if (groups.length > MAX_GROUPS)
    throw new Uncomputable(`${column} has ${groups.length} values, and at most ${MAX_GROUPS} can be groups.`);
  return groups.map((is) => ({ ...request, where: [...(request.where ?? []), { column, is }] }));
}

function total({ table: number, group_by, ...asked }: AskedTotal, session: Session): string {
  const offered = session.tables[number - 1];
  if (!offered) return 'There is no such table.';
  const { source } = offered.document;
  const table = offered.table ?? tablesOf(offered.document).toSorted((a, b) => b.rows.length - a.rows.length)[0];
  if (!table) return 'It has no table.';
  try {
    const request = { ...asked, table: table.name };
    const requests = group_by ? splitIntoGroups(table, request, group_by) : [request];
    if (!requests.length) return 'No row meets the conditions.';
    const totals = requests.map((each) => ({ computed: computeTotal(source, table, each).citation }));
    return session.material.add(totals) < totals.length ? NO_ROOM : 'The result is among the passages.';
  } catch (error) {
    if (error instanceof Uncomputable) return error.message;
    throw error;
  }
}

export const hasRequests = ({ search = [], open = [], totals = [] }: ResearchReply): boolean =>
  search.length + open.length + totals.length > 0;

export async function carryOut(reply: ResearchReply, session: Session): Promise<void> {
  const { steps } = session;
  for (const asked of reply.totals ?? []) steps.push(`Total ${JSON.stringify(asked)}: ${total(asked, session)}`);
  for (const words of reply.search ?? []) steps.push(`Search "${words}": ${await searchAgain(words, session)}`);
  for (const name of reply.open ?? []) steps.push(`Open ${name}: ${await open(name, session)}`);
}
