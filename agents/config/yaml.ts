/** The one loader of the YAML that people write. */
import { CORE_SCHEMA, constructFromEvents, type Event, mergeTag, parseEvents, YAMLException } from 'js-yaml';
import { expandAliases, MAX_DEPTH } from './aliases.ts';

/** Pasting from a web page brings no-break spaces, which YAML would take for part of a key. Offsets stay the same. */
export function withPlainSpaces(text: string): string {
  if (!text.includes('\u00a0')) return text;
  return text.replace(/^[- \u00a0]*([\w<-]+:[ \u00a0]+)?/gm, (lead) => lead.replaceAll('\u00a0', ' '));
}

/** The parser's events, with a copy in place of each alias. */
export function eventsOf(source: string): Event[] {
  return expandAliases(source, parseEvents(source, { maxDepth: MAX_DEPTH }));
}

/**
 * Reads one document, with anchors, aliases and merge keys. No two places in the result share an object, so it may be
 * changed in place. An empty document is an empty mapping. Throws a `YAMLException` for anything that it refuses.
 */
export function loadYaml(text: string): unknown {
  const source = withPlainSpaces(text);
  // The bound on aliases already bounds the work of merging.
  const options = { source, schema: CORE_SCHEMA.withTags(mergeTag), maxTotalMergeKeys: -1 };
  const documents = constructFromEvents(eventsOf(source), options).filter((document) => document !== null);
  if (documents.length > 1) throw new YAMLException('it holds several documents');
  return documents[0] ?? {};
}
