/** Tells the entries of a page's menus from links that are a part of its text. */
import { DomUtils } from 'htmlparser2';
import { blockAround, type Element, isInline, type Node, walk } from '../../../shared/markup/tree.ts';

const WORD = /[\p{L}\p{N}]/u;
const CONTACT = /^(tel|mailto):/i;
const CLOSING_TAG = /<\/nav\s*>$/i;
const MAX_TAG_LENGTH = 20;

/** A `<nav>` that is left open takes in the rest of the page, so it is not taken for a menu. */
export function isMenu({ name, endIndex }: Element, html: string): boolean {
  if (name !== 'nav' || endIndex === null) return false;
  return CLOSING_TAG.test(html.slice(Math.max(0, endIndex - MAX_TAG_LENGTH), endIndex + 1));
}

function hasWordsOutsideLinks(block: Element, hidden: Set<Node>): boolean {
  let hasWords = false;
  walk(block, {
    enter: (element) => isInline(element.name) && element.name !== 'a' && !hidden.has(element),
    text(node) {
      hasWords ||= !hidden.has(node) && WORD.test(node.data);
    },
  });
  return hasWords;
}

/** The links in `menu`, apart from those in a sentence and those that give a way to get in touch. */
export function entriesOf(menu: Element, hidden: Set<Node>): Element[] {
  const links = DomUtils.getElementsByTagName('a', menu).filter(({ attribs }) => !CONTACT.test(attribs.href ?? ''));
  const blocks = [...new Set(links.map(blockAround))];
  const sentences = new Set(blocks.filter((block) => hasWordsOutsideLinks(block, hidden)));
  return links.filter((link) => !sentences.has(blockAround(link)));
}
