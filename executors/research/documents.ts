/** Reads a file of any supported kind as text, keeping track of where each line came from. */
import { decodeText } from '../../schemas/text.ts';
import type { Document, ResearchTools } from './types.ts';

export const LARGEST_FILE = 64 * 2 ** 20;

const MARKDOWN = /\.(md|mdx|markdown)$/i;
const PROSE = /\.(txt|text|rst|adoc|asciidoc|org|tex|pod|\d)$|\/[^./]+$/i;
/** Made by tools, and full of words that mean nothing. */
export const GENERATED = /\.(min\.(js|css)|map|svg|lock)$|\/(package-lock\.json|pnpm-lock\.yaml|go\.sum)$/;

export async function pdfDocument(source: string, bytes: Uint8Array): Promise<Document> {
  const { extractText, getDocumentProxy } = await import('unpdf');
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    const pages = (await extractText(pdf)).text.map((page) => `${page.trim()}\n\f`.split('\n'));
    return {
      source,
      kind: 'prose',
      text: pages.flat().join('\n'),
      pages: pages.flatMap((lines, index) => lines.map(() => index + 1)),
    };
  } finally {
    await pdf.destroy();
  }
}

/** Older text files are often in Windows-1252, which shows as invalid UTF-8. */
function textOf(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  const isLegacy = text.includes('\ufffd') && !/[^\0-\x7f\ufffd]/.test(text) && !Buffer.from(bytes).includes('\ufffd');
  return isLegacy ? new TextDecoder('windows-1252').decode(bytes).replace(/\r\n?/g, '\n') : text;
}

/** Null for a file that is binary or too large. */
export async function readDocument(source: string, { files, secrets }: ResearchTools): Promise<Document | null> {
  const isPdf = /\.pdf$/i.test(source);
  const bytes = await files.read(source, { limit: LARGEST_FILE, textOnly: !isPdf });
  if (!bytes) return null;
  let document: Document;
  if (isPdf) document = await pdfDocument(source, bytes);
  else if (/\.x?html?$/i.test(source))
    document = { source, kind: 'markdown', ...(await import('./html.ts')).htmlText(textOf(bytes)) };
  else
    document = {
      source,
      text: textOf(bytes),
      kind: MARKDOWN.test(source) ? 'markdown' : PROSE.test(source) ? 'prose' : 'code',
    };
  return { ...document, text: secrets.redact(document.text) };
}
