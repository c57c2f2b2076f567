/**
 * Fetches pages, and reads them as text. A page is saved before it is read, so that its quotes can be checked against
 * the same bytes. Its artifact is named `<url> page.<extension>`, and the extension says how to read it.
 */
import type { Artifact } from '../../../schemas/index.ts';
import { decodeMarkup } from '../../../schemas/text.ts';
import { readHtml } from '../readers/html.ts';
import { readBytes } from '../readers/index.ts';
import type { Document, ResearchTools } from '../types.ts';
import { feedText, jsonText } from './lists.ts';

const charsetOf = (contentType: string): string | undefined => /charset=["']?([\w-]+)/i.exec(contentType)?.[1];

function isFeed(text: string): boolean {
  return /<(rss|feed|rdf:RDF)[\s>]/.test(text.slice(0, 2000)) && !/<html/i.test(text.slice(0, 500));
}

/** Throws for what is not text. */
function chooseExtension(contentType: string, text: string): string {
  if (text.slice(0, 4).includes('\0')) throw new Error('it is binary, or UTF-16 that does not say so');
  if (isFeed(text)) return 'xml';
  if (contentType.includes('json')) return 'json';
  if (contentType.includes('html') || /^\s*<(!doctype html|html)/i.test(text)) return 'html';
  if (text.includes('\0')) throw new Error('it is not text');
  return 'txt';
}

export async function savePage(url: string, { web, artifacts }: ResearchTools): Promise<Artifact> {
  const { bytes, contentType } = await web.get(url);
  const isPdf = bytes.toString('latin1', 0, 5) === '%PDF-';
  if (isPdf) return artifacts.save(`${url} page.pdf`, bytes);
  const text = decodeMarkup(bytes, charsetOf(contentType));
  return artifacts.save(`${url} page.${chooseExtension(contentType, text)}`, text);
}

/** Undefined for an artifact that is not a saved page. */
export const urlOf = ({ name }: Artifact): string | undefined => /^(.*) page\.\w+$/.exec(name)?.[1];

export async function readPage(artifact: Artifact, { artifacts }: ResearchTools): Promise<Document> {
  const bytes = await artifacts.read(artifact);
  const source = urlOf(artifact) ?? '';
  const extension = artifact.name.split('.').at(-1);
  switch (extension) {
    case 'pdf': {
      const reading = await readBytes(source, 'page.pdf', bytes);
      if ('problem' in reading) throw new Error(reading.problem);
      return reading.document;
    }
    case 'html':
      return readHtml(source, bytes.toString());
    case 'xml':
      return { source, kind: 'markdown', items: [], placeOfLine: () => ({}), text: feedText(bytes.toString()) };
    case 'json':
      return { source, kind: 'markdown', items: [], placeOfLine: () => ({}), text: jsonText(bytes.toString()) };
    default:
      return { source, kind: 'markdown', text: bytes.toString() };
  }
}
