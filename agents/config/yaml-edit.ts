/** Sets one value in a YAML text. Comments stay, and so does every other value, also one that was an alias of it. */
import { type Document, isMap, isNode, type Node, parseDocument, visit, YAMLMap } from 'yaml';
import { valueAt } from '../base/values.ts';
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
      copy.anchor = alias.source;
      copy.comment = alias.comment;
      copies.set(alias, copy);
    },
  });
  visit(document, { Alias: (_, alias) => copies.get(alias) });
  for (const node of moved) node.anchor = undefined;
}

/** The mappings that lead to `path`, and everything in the value that is there now. */
function nodesChangedBy(document: Document, path: string[]): Set<unknown> {
  const nodes = new Set(path.map((_, length) => document.getIn(path.slice(0, length), true)));
  const replaced = document.getIn(path, true);
  if (!isNode(replaced)) return nodes;
  visit(replaced, {
    Value(_, node) {
      nodes.add(node);
    },
  });
  return nodes;
}

/** An empty document is given one. */
function ensureRootMapping(document: Document): YAMLMap {
  if (isMap(document.contents)) return document.contents;
  const root = new YAMLMap(document.schema);
  document.contents = root;
  return root;
}

/** The mapping under `key`. One that is an alias or comes from a merge is shared, so a copy of `value` replaces it. */
function ensureOwnMapping(document: Document, parent: YAMLMap, key: string, value: unknown): YAMLMap {
  if (!isMap(parent.get(key))) parent.set(key, document.createNode(value));
  const mapping = parent.get(key);
  if (!isMap(mapping)) throw new Error(`Nothing can be set in "${key}", which is not a mapping.`);
  return mapping;
}

/** `text` must be one that `loadYaml` reads. */
export function setInYaml(text: string, path: string[], value: unknown): string {
  // Unlike js-yaml, this library keeps the owner's comments. A mapping may have several `<<` keys.
  const document: Document = parseDocument(withPlainSpaces(text), { uniqueKeys: false });
  let mapping = ensureRootMapping(document);
  moveAnchors(document, nodesChangedBy(document, path));

  let current = loadYaml(text);
  for (const key of path.slice(0, -1)) {
    current = valueAt(current, [key]) ?? {};
    mapping = ensureOwnMapping(document, mapping, key, current);
  }
  mapping.set(path.at(-1), document.createNode(value, { flow: true }));
  return document.toString({ lineWidth: 120 });
}
