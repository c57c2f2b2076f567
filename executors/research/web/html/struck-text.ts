/** Marks a page's struck-out text as the other readers do, since it would otherwise read as if it still held. */
import { blockAround, type Element, type Node, type Root, type Text, walk } from '../../../shared/markup/tree.ts';
import { STRIKE } from '../../readers/looks.ts';

const STRUCK_TAGS = /^(del|s|strike)$/;

/** Each paragraph gets marks of its own, so that a quote from any of them has them. */
function markInside(struck: Element, hidden: Set<Node>): void {
  const textsByBlock = new Map<Element, Text[]>();
  walk(struck, {
    enter: (element) => !hidden.has(element),
    text(node) {
      if (hidden.has(node) || !node.data.trim()) return;
      const block = blockAround(node.parent as Element);
      const texts = textsByBlock.get(block) ?? [];
      texts.push(node);
      textsByBlock.set(block, texts);
    },
  });
  for (const texts of textsByBlock.values()) {
    const first = texts[0] as Text;
    const last = texts.at(-1) as Text;
    first.data = first.data.replace(/\S/, `${STRIKE}$&`);
    last.data = last.data.replace(/\S(?=\s*$)/, `$&${STRIKE}`);
  }
}

/** It changes the text in the tree. */
export function markStruckText(root: Root, hidden: Set<Node>): void {
  walk(root, {
    enter(element) {
      const isStruck = STRUCK_TAGS.test(element.name);
      if (isStruck) markInside(element, hidden);
      return !isStruck;
    },
  });
}
