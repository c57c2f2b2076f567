/** Reads a file of any supported kind as text, keeping track of where each line came from. */
import { decodeMarkup, decodeText } from '../../schemas/text.ts';
import type { Document, ResearchTools } from './types.ts';

export const LARGEST_FILE = 64 * 2 ** 20;

const HTML = /\.x?html?$/i;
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

function kindOf(source: string): Document['kind'] {
  if (MARKDOWN.test(source)) return 'markdown';
  return PROSE.test(source) ? 'prose' : 'code';
}

async function textDocument(source: string, bytes: Buffer): Promise<Document> {
  if (HTML.test(source)) {
    const { htmlText } = await import('./html.ts');
    return { source, kind: 'markdown', ...htmlText(decodeMarkup(bytes)) };
  }
  const isXml = bytes.toString('latin1', 0, 5) === '<?xml';
  return { source, kind: kindOf(source), text: isXml ? decodeMarkup(bytes) : decodeText(bytes) };
}

/** Null for a file that is binary or too large. */
export async function readDocument(source: string, { files, secrets }: ResearchTools): Promise<Document | null> {
  const isPdf = /\.pdf$/i.test(source);
  const bytes = await files.read(source, { limit: LARGEST_FILE, textOnly: !isPdf });
  if (!bytes) return null;
  const document = isPdf ? await pdfDocument(source, bytes) : await textDocument(source, bytes);
  return { ...document, text: secrets.redact(document.text) };
}
