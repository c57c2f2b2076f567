/** Reads a file whose text is its own: Markdown, prose or code. */
import { decodeMarkup, decodeText } from '../../../schemas/text.ts';
import type { Document } from '../types.ts';
import type { Input } from './reader.ts';

const MARKDOWN = /\.(md|mdx|markdown)$/i;
/** Manual pages, such as `ls.1`, and files with no extension are prose too. */
const PROSE = /\.(txt|text|rst|adoc|asciidoc|org|tex|pod|\d)$|(^|\/)[^./]+$/i;

function kindOf(name: string): Document['kind'] {
  if (MARKDOWN.test(name)) return 'markdown';
  return PROSE.test(name) ? 'prose' : 'code';
}

export function readPlain({ source, name, bytes }: Input): Document {
  const isXml = bytes.toString('latin1', 0, 5) === '<?xml';
  return { source, kind: kindOf(name), text: isXml ? decodeMarkup(bytes) : decodeText(bytes) };
}
