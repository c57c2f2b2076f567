/** Sets one value in a YAML text. Comments stay, and so does every other value, also one that was an alias of it. */
import { type Document, isMap, isNode, type Node, parseDocument, visit, type YAMLMap } from 'yaml';
import type { Data } from '../../schemas/index.ts';
import { loadYaml, withPlainSpaces } from './yaml.ts';

/** Moves the anchor of each node that is about to change to a copy of the node, which takes its first alias's place. */
function moveAnchors(document: Document, changing: Set<unknown>): void {
  const anchored = new Map<string, Node>();
  const copies = new Map<Node, Node>();
  const moved = new Set<Node>();
  visit(document, {
    Value(_, node) {
      if (node.anchor) anchored.set(node.anchor, node);
    },
    Alias(_, alias) {
      const target = anchored.get(alias.source);
      if (!target || !changing.has(target) || moved.has(target)) return;
      moved.add(target);
      // `loadYaml` has already bounded the aliases.
      const copy = document.createNode(target.toJS(document, { maxAliasCount: -1 }), { flow: true });
      copies.set(alias, Object.assign(copy, { anchor: alias.source, comment: alias.comment }));
    },
  });
  visit(document, { Alias: (_, alias) => copies.get(alias) });
  for (const node of moved) node.anchor = undefined;
}

/** The mappings that lead to `path`, and everything in the value that is there now. */
function nodesChangedBy(document: Document, path: string[]): Set<unknown> {
  const nodes = new Set(path.map((_, length) => document.getIn(path.slice(0, length), true)));
  const replaced = document.getIn(path, true);
  if (isNode(replaced)) visit(replaced, { Value: (_, node) => void nodes.add(node) });
  return nodes;
}

/** `text` must be one that `loadYaml` reads. */
export function setInYaml(text: string, path: string[], value: unknown): string {
  // Unlike js-yaml, this library keeps the owner's comments. A mapping may have several `<<` keys.
  const document: Document = parseDocument(withPlainSpaces(text), { uniqueKeys: false });
  if (!isMap(document.contents)) document.contents = document.createNode({});
  moveAnchors(document, nodesChangedBy(document, path));

  let mapping = document.contents as YAMLMap;
  let current = loadYaml(text) as Data;
  for (const key of path.slice(0, -1)) {
    current = (current[key] ?? {}) as Data;
    // A mapping that is an alias or comes from a merge is shared, so the change goes into a copy.
    if (!isMap(mapping.get(key))) mapping.set(key, document.createNode(current));
    mapping = mapping.get(key) as YAMLMap;
  }
  mapping.set(path.at(-1), document.createNode(value, { flow: true }));
  return document.toString({ lineWidth: 120 });
}
