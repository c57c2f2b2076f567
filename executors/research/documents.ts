/** Reads a file of any supported kind as text, keeping track of where each line came from. */
import { decodeMarkup, decodeText } from '../../schemas/text.ts';
import type { Document, ResearchTools } from './types.ts';

export const MAX_FILE_BYTES = 64 * 2 ** 20;

const PDF = /\.pdf$/i;
const HTML = /\.x?html?$/i;
const MARKDOWN = /\.(md|mdx|markdown)$/i;
/** Manual pages, such as `ls.1`, and files with no extension are prose too. */
const PROSE = /\.(txt|text|rst|adoc|asciidoc|org|tex|pod|\d)$|\/[^./]+$/i;
const GENERATED = /\.(min\.(js|css)|map|svg|lock)$|\/(package-lock\.json|pnpm-lock\.yaml|go\.sum)$/;

/** Such a file is made by a tool, and full of words that mean nothing. */
export const isGenerated = (path: string): boolean => GENERATED.test(path);

/** Each page is followed by a line with a form feed, at which a passage ends. */
export async function parsePdf(source: string, bytes: Uint8Array): Promise<Document> {
  const { extractText, getDocumentProxy } = await import('unpdf');
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    const { text: pageTexts } = await extractText(pdf);
    const lines: string[] = [];
    const pages: number[] = [];
    for (const [index, pageText] of pageTexts.entries()) {
      for (const line of `${pageText.trim()}\n\f`.split('\n')) {
        lines.push(line);
        pages.push(index + 1);
      }
    }
    return { source, kind: 'prose', text: lines.join('\n'), placeOfLine: (index) => ({ page: pages[index] }) };
  } finally {
    await pdf.destroy();
  }
}

function kindOf(source: string): Document['kind'] {
  if (MARKDOWN.test(source)) return 'markdown';
  return PROSE.test(source) ? 'prose' : 'code';
}

export async function parseFile(source: string, bytes: Buffer): Promise<Document> {
  if (PDF.test(source)) return parsePdf(source, bytes);
  if (HTML.test(source)) {
    const { readHtml } = await import('./readers/html.ts');
    return readHtml(source, decodeMarkup(bytes));
  }
  const isXml = bytes.toString('latin1', 0, 5) === '<?xml';
  const text = isXml ? decodeMarkup(bytes) : decodeText(bytes);
  return { source, kind: kindOf(source), text };
}

/** Null for a file that is binary or too large. Known secrets are struck from the text. */
export async function readDocument(source: string, { files, secrets }: ResearchTools): Promise<Document | null> {
  const bytes = await files.read(source, { limit: MAX_FILE_BYTES, textOnly: !PDF.test(source) });
  if (!bytes) return null;
  const document = await parseFile(source, bytes);
  return { ...document, text: secrets.redact(document.text) };
}
