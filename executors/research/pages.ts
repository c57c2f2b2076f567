/** What the web sends, as text. A page is saved before it is read, so that its quotes can be checked against the same bytes. */
import { parseFeed } from 'htmlparser2';
import type { Artifact } from '../../schemas/index.ts';
import { decodeMarkup } from '../../schemas/text.ts';
import { runWithinLimit } from '../shared/time-limit.ts';
import { pdfDocument } from './documents.ts';
import { htmlText } from './html.ts';
import type { Document, ResearchTools } from './types.ts';

const charsetOf = (contentType: string): string | undefined => /charset=["']?([\w-]+)/i.exec(contentType)?.[1];

function extensionOf(contentType: string, text: string): string {
  if (text.slice(0, 4).includes('\0')) throw new Error('it is binary, or UTF-16 that does not say so');
  if (/<(rss|feed|rdf:RDF)[\s>]/.test(text.slice(0, 2000)) && !/<html/i.test(text.slice(0, 500))) return 'xml';
  if (/json/.test(contentType)) return 'json';
  if (/html/.test(contentType) || /^\s*<(!doctype html|html)/i.test(text)) return 'html';
  if (text.includes('\0')) throw new Error('it is not text');
  return 'txt';
}

export async function savePage(url: string, { web, artifacts }: ResearchTools): Promise<Artifact> {
  const page = await web.get(url);
  if (page.bytes.toString('latin1', 0, 5) === '%PDF-') return artifacts.save(`${url} page.pdf`, page.bytes);
  const text = decodeMarkup(page.bytes, charsetOf(page.contentType));
  return artifacts.save(`${url} page.${extensionOf(page.contentType, text)}`, text);
}

export const urlOf = ({ name }: Artifact): string | undefined => /^(.*) page\.\w+$/.exec(name)?.[1];

const plain = (html = ''): string => htmlText(html).text.replace(/^#+ /gm, '').trim();

function feedText(xml: string): string {
  // The parser's time grows with the square of the depth of its tags.
  const parsed = runWithinLimit(1000 + xml.length / 250, () => parseFeed(xml));
  if (!parsed) throw new Error('its tags are nested too deeply');
  const { title = '', items = [] } = parsed.value ?? {};
  return [
    `# ${plain(title)}`,
    ...items.map(
      (item) =>
        `## ${plain(item.title)}\n${[plain(item.description).slice(0, 1000), item.link ?? item.id].filter(Boolean).join('\n') || '.'}`,
    ),
  ].join('\n\n');
}

/** Each member of an outermost list is a passage of its own. */
function jsonLines(value: unknown, path = '', isInList = false): string[] {
  if (!value || typeof value !== 'object') return [`${path || 'value'}: ${value}`];
  if (Array.isArray(value))
    return value.flatMap((item) =>
      isInList ? jsonLines(item, path, true) : [`\n## ${path || 'item'}`, ...jsonLines(item, '', true)],
    );
  return Object.entries(value).flatMap(([key, inner]) => jsonLines(inner, path ? `${path}.${key}` : key, isInList));
}

export async function readPage(artifact: Artifact, { artifacts }: ResearchTools): Promise<Document> {
  const bytes = await artifacts.read(artifact);
  const source = urlOf(artifact) ?? '';
  const extension = artifact.name.split('.').at(-1);
  if (extension === 'pdf') return pdfDocument(source, bytes);
  const saved = bytes.toString();
  if (extension === 'html') return { source, kind: 'markdown', ...htmlText(saved) };
  const isList = extension !== 'txt';
  return {
    source,
    kind: 'markdown',
    isList,
    text:
      extension === 'xml' ? feedText(saved) : extension === 'json' ? jsonLines(JSON.parse(saved)).join('\n') : saved,
  };
}
