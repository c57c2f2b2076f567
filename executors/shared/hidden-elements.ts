/**
 * Finds the parts of a page that nobody sees, on a phone, a tablet or a desktop. They may have been planted for a model.
 * Only the page's own styles are known, and not those of the sheets that it links to.
 */
import { DomUtils } from 'htmlparser2';
import { type Appearance, appearanceOf, showsText } from './css/appearance.ts';
import { Cascade, type Style } from './css/cascade.ts';
import { SCREENS } from './css/media.ts';
import { parseSheet, type Rule } from './css/sheets.ts';
import { childElementsOf, type Element, elementsIn, isShadowRoot, type Node, type Root, walk } from './markup/tree.ts';

const NEVER_TEXT =
  /^(script|style|template|noscript|noembed|datalist|svg|iframe|object|canvas|audio|video|rp|annotation)$/;
const OVERLAY = /dialog|modal|popup|menu|dropdown|tooltip|drawer|offcanvas/i;
const NO_STYLE: Style = {};
/** What a click on a section's button undoes. */
const UNFOLDED: Style = { display: undefined, visibility: undefined, opacity: undefined, overflow: undefined };
const BLANK: Appearance = {
  isGone: false,
  isInvisible: false,
  isTiny: false,
  isIndentedAway: false,
  color: '#000000',
  background: '#ffffff',
};

interface Options {
  /** Read as a screen reader does: with the text that is clipped away for it, and without what is `aria-hidden`. */
  asScreenReader?: boolean;
}

/** What applies inside an open element. */
interface Level {
  cascade: Cascade;
  /** One for each screen. */
  appearances: Appearance[];
  /** For the host of a shadow root: the names of the slots that show its children. */
  slots?: string[];
}

/** What a browser makes of an element's tag and attributes. The page's styles override it. */
function defaultStyleOf({ name, attribs }: Element): Style {
  const { hidden, color, text, bgcolor, background } = attribs;
  const isClosedDialog = name === 'dialog' && !('open' in attribs);
  if (isClosedDialog || (hidden !== undefined && hidden.toLowerCase() !== 'until-found')) return { display: 'none' };
  if (name === 'a') return { color: 'linktext' };
  if (name === 'font' && color) return { color: color.toLowerCase() };
  if (name !== 'body' && !bgcolor && !background) return NO_STYLE;
  return { color: text?.toLowerCase(), 'background-color': bgcolor?.toLowerCase(), 'background-image': background };
}

function cascadeOf(scope: Root | Element): Cascade {
  const sheets: Rule[][] = [];
  walk(scope, {
    enter(element) {
      if (element.name === 'style') sheets.push(parseSheet(DomUtils.textContent(element), element.attribs.media));
      return element.name !== 'template' && element.name !== 'noscript';
    },
  });
  return new Cascade(sheets.flat());
}

function slotsOf(host: Element): string[] | undefined {
  const shadowRoot = childElementsOf(host).find(isShadowRoot);
  if (!shadowRoot) return undefined;
  const slots = elementsIn(shadowRoot).filter(({ name }) => name === 'slot');
  return slots.map(({ attribs }) => attribs.name ?? '');
}

function hasUnknownStyles(root: Root): boolean {
  return elementsIn(root).some((element) => {
    const { name, attribs } = element;
    if (name === 'style') return DomUtils.textContent(element).includes('@import');
    if (name === 'meta') return attribs.name === 'color-scheme';
    return name === 'link' && /stylesheet/i.test(attribs.rel ?? '');
  });
}

/** A linked sheet may give any element a background. */
function allowForUnknownStyles(inherited: Appearance): Appearance {
  return inherited.background === undefined ? inherited : { ...inherited, background: undefined };
}

/** No style sheet hides the name that a page has in its tab. A title among the page's content must not be hidden there. */
function isShownTitle({ attribs, parent }: Element, { appearances }: Level): boolean {
  if ('hidden' in attribs) return false;
  const isInHead = parent !== null && DomUtils.isTag(parent) && parent.name === 'head';
  return isInHead || (!attribs.style && appearances.some(showsText));
}

function addIdsOpenedBy({ attribs }: Element, ids: Set<string | undefined>): void {
  const isToggle = ('aria-expanded' in attribs && !('aria-haspopup' in attribs)) || attribs.role === 'tab';
  if (!isToggle) return;
  for (const id of attribs['aria-controls']?.match(/\S+/g) ?? []) ids.add(id);
}

/** Elements that are hidden with all that is inside them, and the hidden text of other elements. */
export function findHidden(root: Root, { asScreenReader = false }: Options = {}): Set<Node> {
  const hidden = new Set<Node>();
  const isPartlyKnown = hasUnknownStyles(root);
  const outermost: Level = { cascade: cascadeOf(root), appearances: SCREENS.map(() => BLANK) };
  const levels: Level[] = [];
  /** The ids of the sections that a visible button or tab opens. */
  const foldedIds = new Set<string | undefined>();
  let hasTitle = false;

  /** What a click shows in a menu or a dialog is not the page's text. Nor is another tab's price that of the product. */
  function isFoldedSection({ name, attribs }: Element): boolean {
    if (asScreenReader || !foldedIds.has(attribs.id)) return false;
    return name !== 'nav' && !OVERLAY.test(`${name} ${attribs.role} ${attribs.class}`);
  }

  /** The attribute hides nothing by itself, but on an overlay it is the sign of a linked sheet that does. */
  function isAriaHidden({ attribs }: Element): boolean {
    if (attribs['aria-hidden'] !== 'true') return false;
    return asScreenReader || (isPartlyKnown && OVERLAY.test(`${attribs.role} ${attribs.class}`));
  }

  /** Undefined if the element is hidden. */
  function levelInside(element: Element, parent: Level): Level | undefined {
    if (isShadowRoot(element)) return { cascade: cascadeOf(element), appearances: parent.appearances };
    if (NEVER_TEXT.test(element.name) || isAriaHidden(element)) return undefined;
    if (parent.slots && !parent.slots.includes(element.attribs.slot ?? '')) return undefined;
    const atRest = parent.cascade.stylesOf(element, defaultStyleOf(element));
    const styles = isFoldedSection(element) ? atRest.map((style) => ({ ...style, ...UNFOLDED })) : atRest;
    const appearances = parent.appearances.map((outer, screen) => {
      const inherited = isPartlyKnown ? allowForUnknownStyles(outer) : outer;
      const style = styles[screen] ?? NO_STYLE;
      return style === NO_STYLE ? inherited : appearanceOf(element, style, inherited, asScreenReader);
    });
    if (appearances.every(({ isGone }) => isGone)) return undefined;
    return { cascade: parent.cascade, appearances, slots: slotsOf(element) };
  }

  walk(root, {
    enter(element) {
      const parent = levels.at(-1) ?? outermost;
      if (element.name === 'title') {
        if (hasTitle || !isShownTitle(element, parent)) hidden.add(element);
        hasTitle = true;
        return false;
      }
      const level = levelInside(element, parent);
      if (level) levels.push(level);
      else hidden.add(element);
      if (level?.appearances.some(showsText)) addIdsOpenedBy(element, foldedIds);
      return level !== undefined;
    },
    leave: () => levels.pop(),
    text(node) {
      const { appearances, slots } = levels.at(-1) ?? outermost;
      const isShown = appearances.some(showsText) && (!slots || slots.includes(''));
      // White space is kept, since it separates the visible words around it.
      if (!isShown && node.data.trim()) hidden.add(node);
    },
  });
  return hidden;
}
