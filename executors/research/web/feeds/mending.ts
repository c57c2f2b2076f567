/** Cuts the text of an XML feed into its items, and rewrites one that is not well formed so that the library reads it. */
import { decodeText } from '../../../../schemas/text.ts';
import { escapeMarkup } from '../../../shared/markup/escape.ts';

/** Markup in these is text. A section that is never closed ends where the next begins. */
const LITERAL = /<!\[CDATA\[(?:(?!<!\[CDATA\[).)*?\]\]>|<!--(?:(?!<!--).)*?-->/gs;
/** It captures an element's name and attributes, and its content. With no closing tag, that is the text up to the next tag. */
const FIELD = /<([a-z][\w:.-]*)(\s[^<>]*?)?(?:\/>|>(?:(.*?)<\/\1\s*>|([^<]*)))/dgis;
const HOLDS_FIELDS = /^media:(group|content)$/i;
const BODY = /^(xhtml:)?body$/i;
const XHTML_TYPE = /\btype=["'][^"']*xhtml[^"']*["']/i;
const BASE64_MODE = /\bmode=["']base64["']/i;

export interface WrittenItem {
  name: string;
  startTag: string;
  content: string;
  isClosed: boolean;
}

/** The result is as long as `xml`, so that what is found in it can be taken from `xml`. */
const blankLiterals = (xml: string): string => xml.replace(LITERAL, ({ length }) => ' '.repeat(length));

/** `head` is what comes before the first item. */
export function splitItems(xml: string, localName: string): { head: string; items: WrittenItem[] } {
  const markup = blankLiterals(xml);
  const candidates = [...markup.matchAll(new RegExp(`<((?:\\w+:)?${localName})(?:\\s[^<>]*)?>`, 'gi'))];
  // Beside items that have no prefix, one that has a prefix belongs to an extension.
  const plain = candidates.filter(([, name]) => !name?.includes(':'));
  const starts = plain.length ? plain : candidates;
  const items = starts.map(({ 0: startTag, 1: name = '', index }, position) => {
    const start = index + startTag.length;
    if (startTag.endsWith('/>')) return { name, startTag, content: '', isClosed: true };
    const rest = markup.slice(start, starts[position + 1]?.index);
    const end = rest.search(new RegExp(`</${name}\\s*>`, 'i'));
    return { name, startTag, content: xml.slice(start, start + (end < 0 ? rest.length : end)), isClosed: end >= 0 };
  });
  return { head: xml.slice(0, starts[0]?.index), items };
}

/** Whether the library might lose some of it: its tags do not pair up, or it has a field that the library passes over. */
export function needsMending({ content, isClosed }: WrittenItem): boolean {
  const markup = blankLiterals(content);
  const count = (pattern: RegExp): number => markup.match(pattern)?.length ?? 0;
  const isBalanced = count(/<(?!\/)/g) === count(/<\/|\/>/g);
  return !isClosed || !isBalanced || /<(xhtml:)?body[\s>]/i.test(markup) || BASE64_MODE.test(markup);
}

/** Entities, comments and whole CDATA sections stay as they are. */
function escapeTags(content: string): string {
  const markup = blankLiterals(content);
  return content.replace(/<(!\[CDATA\[)?/g, (found, isSection, offset) => {
    if (markup[offset] !== '<') return found;
    return isSection ? '' : '&lt;';
  });
}

function mendField(name: string, attributes: string, content: string): string {
  const field = (inner: string, kept = attributes): string => `<${name}${kept}>${inner}</${name}>`;
  if (HOLDS_FIELDS.test(name)) return field(mendFields(content));
  if (BODY.test(name)) return `<content:encoded>${escapeMarkup(content)}</content:encoded>`;
  if (BASE64_MODE.test(attributes)) return field(escapeMarkup(decodeText(Buffer.from(content, 'base64'))));
  if (XHTML_TYPE.test(attributes)) return field(escapeMarkup(content), attributes.replace(XHTML_TYPE, 'type="html"'));
  return field(escapeTags(content));
}

/** Each element is closed, and whatever is inside it becomes its text. */
export function mendFields(xml: string): string {
  const fields = [...blankLiterals(xml).matchAll(FIELD)].map(({ 1: name = '', 2: attributes = '', indices }) => {
    const [start, end] = indices?.[3] ?? indices?.[4] ?? [0, 0];
    return mendField(name, attributes, xml.slice(start, end));
  });
  return fields.join('');
}
