/** Collects a request's sources: its files, the paths and URLs that it names, memory, and the results of a web search. */
import { refuse } from '../../shared/refusal.ts';
import { READABLE_KINDS } from '../attachments.ts';
import { Inquiry } from '../inquiry.ts';
import { findOverview } from '../overview.ts';
import { isUrl, type ResearchAction, type ResearchTools } from '../types.ts';
import { Seen } from '../web/seen.ts';
import { Library, type Source } from './library.ts';
import { findMentioned, findMissing } from './mentions.ts';

const MAX_WEB_RESULTS = 5;

/** In "what does this contract say about notice?", the contract is the file, and not a word to look for in it. */
const MENTION_OF_ATTACHMENT = /\b(this|these|the attached) \p{L}+/giu;

/** It throws a `Setback` if none can be read: an answer from other sources would not be what was asked for. */
async function requireReadable(sources: Source[], library: Library): Promise<void> {
  if (!sources.length || (await library.readAll(sources)).length) return;
  const problems = sources.flatMap((source) => library.describeGaps(source));
  throw refuse('unreadable', [...problems, READABLE_KINDS].join(' '));
}

function markMentioned(text: string, library: Library): Source[] {
  const mentioned = findMentioned(text, library.sources);
  for (const source of mentioned) source.isNamed = true;
  for (const name of findMissing(text, library.sources)) {
    library.notes.add(
      `${name} is not among the sources. A file that git ignores is read only if it is in \`sources\`.`,
    );
  }
  return mentioned;
}

export async function addWebResults(query: string, { library, tools }: Inquiry): Promise<void> {
  const urls = await tools.web.search(query);
  await library.addUrls(urls.slice(0, MAX_WEB_RESULTS), false);
}

/** Unless the input says, the web is searched only if no source was named and the workspace has no answer. */
async function shouldSearchWeb({ input, attachments }: ResearchAction, inquiry: Inquiry): Promise<boolean> {
  if (input.search !== undefined) return input.search;
  if (!inquiry.tools.web.canSearch || input.sources?.length || attachments?.length) return false;
  const overview = await findOverview(inquiry);
  if (overview?.isCertain) return false;
  const { isEvidence } = await inquiry.search();
  return !isEvidence;
}

export async function openInquiry(action: ResearchAction, tools: ResearchTools): Promise<Inquiry> {
  const { text, input, plan, workspace, attachments = [] } = action;
  const library = new Library(tools, workspace);
  library.addAttachments(attachments);
  await requireReadable(library.sources, library);

  for (const path of plan.sources.filter((source) => !isUrl(source))) await library.addPath(path);
  const urls = plan.sources.filter(isUrl);
  if (!urls.length && !attachments.length) await requireReadable(markMentioned(text, library), library);
  if (urls.length) await library.addUrls(urls, true);
  if (!input.sources?.length && !attachments.length && !input.search) library.addMemories();

  const request = attachments.length ? text.replace(MENTION_OF_ATTACHMENT, '') : text;
  const inquiry = new Inquiry(request, library, await Seen.open(plan.seen, tools), tools);
  if (await shouldSearchWeb(action, inquiry)) await addWebResults(text, inquiry);
  return inquiry;
}
