/** Collects a request's sources: its files, the paths and URLs that it names, memory, and the results of a web search. */
import { basename } from 'node:path';
import { refuse } from '../../shared/refusal.ts';
import { READABLE_KINDS } from '../attachments.ts';
import { Inquiry } from '../inquiry.ts';
import { isDocumentName } from '../readers/index.ts';
import { asksForSummary } from '../request-words.ts';
import { isUrl, type ResearchAction, type ResearchTools } from '../types.ts';
import { Seen } from '../web/seen.ts';
import { Library, type Source } from './library.ts';
import { findMentioned, findMissing, isToBeSummarised } from './mentions.ts';

const MAX_WEB_RESULTS = 5;
const IF_IGNORED = 'Check its name. A file that git ignores is read only if it is in `sources`.';

/** In "what does this contract say about notice?", the contract is the file, and not a word to look for in it. */
const MENTION_OF_ATTACHMENT = /\b(this|these|the attached) \p{L}+/giu;

/** It throws a `Setback` if none can be read: an answer from other sources would not be what was asked for. */
async function requireReadable(sources: Source[], library: Library): Promise<void> {
  if (!sources.length || (await library.readAll(sources)).length) return;
  const problems = sources.flatMap((source) => library.describeGaps(source));
  throw refuse('unreadable', [...problems, READABLE_KINDS].join(' '));
}

/** A name that the sources speak of, such as that of a file which a program writes, is a subject and not a source. */
async function isSpokenOf(name: string, library: Library): Promise<boolean> {
  for (const source of library.sources) {
    if ((await library.read(source))?.text.includes(name)) return true;
  }
  return false;
}

/** The files that the request names in order to have them read. */
async function findToBeRead(text: string, library: Library): Promise<Source[]> {
  const toBeRead: Source[] = [];
  for (const source of findMentioned(text, library.sources)) {
    const isText = isDocumentName(source.name) || (await library.read(source));
    if (isText || !(await isSpokenOf(basename(source.name), library))) toBeRead.push(source);
  }
  return toBeRead;
}

/** It throws a `Setback` if the request names files, and none is there to be read. */
async function markMentioned(text: string, library: Library, { web }: ResearchTools): Promise<void> {
  const mentioned = await findToBeRead(text, library);
  for (const source of library.sources) {
    if (mentioned.includes(source)) source.isNamed = true;
    // A request that names a file is about that, and not about the rest of its folder.
    else if (mentioned.length) source.isInNamedFolder = false;
  }
  await requireReadable(mentioned, library);

  const isSummary = asksForSummary(text);
  for (const name of findMissing(text, mentioned)) {
    const mayBeSubject = !isSummary || !isToBeSummarised(name, text);
    if (mayBeSubject && (await isSpokenOf(name, library))) {
      library.notes.add(`The sources speak of ${name}, but no file of that name was read.`);
      continue;
    }
    const message = `${name} is not among the sources.`;
    // The web may know what "robots.txt" is.
    if (!mentioned.length && (isSummary || !web.canSearch)) throw refuse('missing_source', message, IF_IGNORED);
    library.notes.add(`${message} ${IF_IGNORED}`);
  }
}

export async function addWebResults(query: string, { library, tools }: Inquiry): Promise<void> {
  const urls = await tools.web.search(query);
  await library.addUrls(urls.slice(0, MAX_WEB_RESULTS), false);
}

/** Unless the input says, the web is searched only if no source was named and the workspace has no answer. */
async function shouldSearchWeb({ input, attachments }: ResearchAction, inquiry: Inquiry): Promise<boolean> {
  if (input.search !== undefined) return input.search;
  if (!inquiry.tools.web.canSearch || input.sources?.length || attachments?.length) return false;
  const overview = await inquiry.overview();
  if (overview?.isCertain) return false;
  const { isEvidence } = await inquiry.search();
  return !isEvidence;
}

export async function openInquiry(action: ResearchAction, tools: ResearchTools): Promise<Inquiry> {
  const { text, input, plan, workspace, attachments = [] } = action;
  const library = new Library(tools, workspace);
  library.addAttachments(attachments);
  await requireReadable(library.sources, library);

  for (const path of plan.sources.filter((source) => !isUrl(source)))
    await library.addPath(path, Boolean(input.sources?.length));
  const urls = plan.sources.filter(isUrl);
  if (!urls.length && !attachments.length) await markMentioned(text, library, tools);
  if (urls.length) await library.addUrls(urls, true);
  if (!input.sources?.length && !attachments.length && !input.search) library.addMemories();

  const request = attachments.length ? text.replace(MENTION_OF_ATTACHMENT, '') : text;
  const inquiry = new Inquiry(request, library, await Seen.open(plan.seen, tools), tools);
  if (await shouldSearchWeb(action, inquiry)) await addWebResults(text, inquiry);
  return inquiry;
}
