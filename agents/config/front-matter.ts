import { decodeText } from '../../schemas/text.ts';

export interface FrontMatter {
  /** The text between the two `---` lines, which need not be valid YAML. Empty if there are no such lines. */
  head: string;
  body: string;
}

const FRONT_MATTER = /^---[ \t]*\n([\s\S]*?)\n?---[ \t]*(?:\n|$)/;

/** Splits a Markdown file that a person may have written. */
export function readFrontMatter(bytes: Uint8Array): FrontMatter {
  const text = decodeText(bytes);
  const [whole = '', head = ''] = FRONT_MATTER.exec(text) ?? [];
  return { head, body: text.slice(whole.length).trim() };
}
