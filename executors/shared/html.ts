/** Parses a page, and gives the text that a reader of it would see. */
import { parseDocument } from 'htmlparser2';
import { findHidden } from './hidden-elements.ts';
import { finishLoading } from './markup/frameworks.ts';
import { addImpliedElements } from './markup/implied.ts';
import { type PageText, TextLayout } from './markup/layout.ts';
import { type Node, type Root, walk } from './markup/tree.ts';
import { runWithinLimit } from './time-limit.ts';

const CONTROLS = /^(nav|select|button)$/;

/** The page as it is once it has loaded. Each node knows its offsets in `html`. */
export function parsePage(html: string): Root {
  const root = parseDocument(html, { withStartIndices: true, withEndIndices: true });
  finishLoading(root);
  addImpliedElements(root);
  return root;
}

/** Gives the line of `html`, from 1, on which a node begins. It is quick for nodes that are taken roughly in order. */
export function createLineCounter(html: string): (node: Node) => number {
  let line = 1;
  let position = 0;
  return ({ startIndex }) => {
    const offset = startIndex ?? position;
    for (; position < offset; position++) {
      if (html[position] === '\n') line++;
    }
    for (; position > offset; position--) {
      if (html[position - 1] === '\n') line--;
    }
    return line;
  };
}

function readText(html: string): PageText {
  const root = parsePage(html);
  const hidden = findHidden(root, { asScreenReader: true });
  const lineOf = createLineCounter(html);
  const layout = new TextLayout();
  walk(root, {
    enter(element) {
      if (hidden.has(element) || CONTROLS.test(element.name)) return false;
      layout.openTag(element.name);
      return true;
    },
    leave: ({ name }) => layout.closeTag(name),
    text(node) {
      if (!hidden.has(node)) layout.addText(node.data, lineOf(node));
    },
  });
  return layout.finish();
}

/** In milliseconds. It is several times what markup needs, unless its tags are nested many thousands deep. */
const timeLimitFor = (markup: string): number => 1000 + markup.length / 250;

/** Throws if the time runs out, which it can because the work on a tag grows with the open tags and the rules of CSS. */
export function parseWithinLimit<Parsed>(
  markup: string,
  parse: (markup: string) => Parsed,
  limitMs = timeLimitFor(markup),
): Parsed {
  const parsed = runWithinLimit(limitMs, () => parse(markup));
  if (!parsed) throw new Error('its tags are nested too deeply, or it has too many styles');
  return parsed.value;
}

/** Without menus and buttons. Throws for a page that cannot be read in bounded time. */
export function htmlText(html: string, limitMs?: number): PageText {
  return parseWithinLimit(html, readText, limitMs);
}
