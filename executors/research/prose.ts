/** Has a model put the passages into prose. Each claim must come with words that are really in one of them. */
import type { Citation, ResearchReply } from '../../schemas/index.ts';
import { asAnswer, placeOf } from './quoting.ts';
import type { Search } from './search.ts';
import type { Document, ResearchTools } from './types.ts';

const PASSAGES_SHOWN = 12;

export interface Written {
  prose: string;
  citations: Citation[];
}

/** Models do not keep line breaks, so the quote is found without regard to spacing, and given as the source has it. */
function locate(quote: string, text: string): { offset: number; exact: string } | undefined {
  const words = quote
    .trim()
    .slice(0, 2000)
    .split(/\s+/)
    .map((word) => word.replace(/[.*+?^${}()|[\]\\]/g, '\\$&'));
  const match = new RegExp(words.join('\\s+')).exec(text);
  return match?.[0] ? { offset: match.index, exact: match[0] } : undefined;
}

/** Undefined if the rules must do. With no citations, the model found no answer. */
export async function writeProse(
  brief: string,
  search: Search,
  nameOf: (source: string) => string,
  tools: ResearchTools,
): Promise<Written | undefined> {
  const passages: { document: Document; start: number; text: string }[] = [];
  for (const { source, start, end } of search.hits().slice(0, PASSAGES_SHOWN)) {
    const document = await search.document(source);
    const text = document?.text.slice(start, end) ?? '';
    if (document && !tools.secrets.find(text).length) passages.push({ document, start, text });
  }
  if (!passages.length) return undefined;
  const cite = ({ passage, quote }: ResearchReply['claims'][number]): Citation | undefined => {
    const { document, start = 0, text = '' } = passages[passage - 1] ?? {};
    const found = locate(quote, text);
    return (
      document &&
      found && { source: nameOf(document.source), quote: found.exact, ...placeOf(document, start + found.offset) }
    );
  };
  const shown = passages.map(
    ({ document, text }, index) =>
      `<passage number="${index + 1}" source=${JSON.stringify(nameOf(document.source))}>\n${text.trim()}\n</passage>`,
  );
  const reply = await tools.model.ask({
    role: 'research',
    prompt: tools.prompts.render('research', { brief, passages: shown.join('\n') }),
    schema: 'research-reply',
    objections: ({ claims }) =>
      claims.flatMap((claim, index) =>
        cite(claim) ? [] : `The quote of claim ${index + 1} is not in passage ${claim.passage}.`,
      ),
  });
  if (!reply) return undefined;
  const citations = reply.claims.flatMap((claim) => cite(claim) ?? []);
  return {
    citations,
    prose: `${reply.claims.map(({ text }, index) => `${text.trim()} [${index + 1}]`).join(' ')}\n\n${asAnswer(citations)}`,
  };
}
