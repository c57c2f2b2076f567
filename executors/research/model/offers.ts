/** Tells a model what it can ask for beyond its passages: other sources, links, and tables to total. */
import { some } from '../../shared/check.ts';
import { tablesOf } from '../totals/columns.ts';
import type { Document, Table } from '../types.ts';
import type { OfferedTable, Session } from './session.ts';

const MAX_SOURCES_LISTED = 60;
const MAX_LINKS_LISTED = 40;
const MAX_TABLES_LISTED = 12;
const MAX_COLUMNS_LISTED = 40;
/** A column with no more values than this has them all listed, so that a condition can name them. */
const MAX_VALUES_LISTED = 15;
const SAMPLE_VALUES = 3;
const MAX_LABEL_LENGTH = 60;
/** In characters. Working out the tables of a longer document takes hundreds of megabytes. */
const LONGEST_DESCRIBED = 4_000_000;
const PREVIEW_LENGTH = 600;
export const SPREADSHEET = /\.(?:[ct]sv|xl[st][xmb]?|f?ods)$/i;
/** Each list gets this share of the room that the passages have. */
const SHARE_OF_ROOM = 0.12;

const shorten = (text: string): string => [...text.slice(0, 2 * MAX_LABEL_LENGTH)].slice(0, MAX_LABEL_LENGTH).join('');

const shownDocuments = ({ material }: Session): Document[] => [
  ...new Map(material.quotable.map(({ document }) => [document.source, document])).values(),
];

/** The first few, and a count of the rest. Empty if there are none. */
function section(title: string, lines: string[], most: number, { material }: Session): string {
  const listed: string[] = [];
  let room = SHARE_OF_ROOM * material.room;
  for (const line of lines.slice(0, most)) {
    room -= line.length;
    if (room < 0 && listed.length) break;
    listed.push(`- ${line}`);
  }
  if (listed.length < lines.length) listed.push(`- and ${lines.length - listed.length} more`);
  return lines.length ? `## ${title}\n${listed.join('\n')}` : '';
}

/** Those that were named come first, then those of the passages, then those nearest the top of their folder. */
function listSources(session: Session): string[] {
  const { library, namedSources } = session.inquiry;
  const depthOf = (name: string): number => name.split('/').length;
  const others = library.sources.filter((source) => source.kind !== 'memory' && library.isReadable(source));
  const names = [
    ...namedSources.filter((source) => library.isReadable(source)).map(({ name }) => name),
    ...shownDocuments(session).map(({ source }) => source),
    ...others.map(({ name }) => name).sort((a, b) => depthOf(a) - depthOf(b)),
  ];
  return [...new Set(names)];
}

/** The links of the pages that are shown. Those with most of the question's words come first. */
export function findLinks(session: Session): { text: string; url: string }[] {
  const { library, question } = session.inquiry;
  const links = shownDocuments(session).flatMap((document) => document.links ?? []);
  const distinct = [...new Map(links.map((link) => [link.url, link])).values()].filter(({ url }) => !library.find(url));
  const scored = distinct.map((link) => ({
    link,
    score: new Set(question.matcher.hits(`${link.text} ${link.url}`)).size,
  }));
  return scored.sort((a, b) => b.score - a.score).map(({ link }) => link);
}

/** Spreadsheets are offered even if no passage is from them, since a question on amounts seldom has their words. */
async function addTables(session: Session): Promise<void> {
  const { library, namedSources } = session.inquiry;
  const spreadsheets = library.sources.filter(({ name }) => SPREADSHEET.test(name)).slice(0, MAX_TABLES_LISTED);
  const named = await library.readAll(namedSources);
  for (const document of [...named, ...shownDocuments(session), ...(await library.readAll(spreadsheets))]) {
    if (!document.tables || session.tables.some((offered) => offered.document.source === document.source)) continue;
    if (document.text.length > LONGEST_DESCRIBED) session.tables.push({ document });
    else session.tables.push(...tablesOf(document).map((table) => ({ document, table })));
  }
}

function describeColumn({ rows }: Table, name: string, index: number): string {
  const values = new Set<string>();
  for (const { cells } of rows) {
    if (cells[index] !== undefined && cells[index] !== '') values.add(JSON.stringify(shorten(`${cells[index]}`)));
    if (values.size > MAX_VALUES_LISTED) return `${name} (such as ${[...values].slice(0, SAMPLE_VALUES).join(', ')})`;
  }
  return `${name} (${[...values].join(', ')})`;
}

function describeTable({ document, table }: OfferedTable, index: number): string {
  const { source, text } = document;
  if (!table)
    return `Table ${index + 1}: ${source}, very large. It starts: ${text.slice(0, PREVIEW_LENGTH).replace(/\n+/g, ' / ')}`;
  const columns = table.header.map((name, column) =>
    column < MAX_COLUMNS_LISTED ? describeColumn(table, name, column) : name,
  );
  const title = source.endsWith(table.name) ? source : `${source}, ${table.name}`;
  return `Table ${index + 1}: ${title}, ${table.rows.length} rows. Columns: ${some(columns, 2 * MAX_COLUMNS_LISTED)}`;
}

/** Those of the passages come first, so that opening a source brings its tables into a list that is full. */
function listTables(session: Session): string[] {
  const shown = shownDocuments(session).map(({ source }) => source);
  const rankOf = ({ document }: OfferedTable): number => shown.indexOf(document.source);
  const ranked = [...session.tables.entries()].sort(([, a], [, b]) => rankOf(b) - rankOf(a));
  return ranked.map(([index, offered]) => describeTable(offered, index));
}

export async function describeOffers(session: Session): Promise<string> {
  await addTables(session);
  const links = findLinks(session).map(({ text, url }) => `${url} ${shorten(text)}`);
  const sections = [
    section('Sources', listSources(session), MAX_SOURCES_LISTED, session),
    section('Links', links, MAX_LINKS_LISTED, session),
    section('Tables', listTables(session), MAX_TABLES_LISTED, session),
  ];
  return sections.filter(Boolean).join('\n\n');
}
