/** Memory as a source. Each fact is a document of its own, cited as `memory:ID`. */
import type { Document, ResearchTools } from '../types.ts';

const PREFIX = 'memory:';

export const isMemory = (source: string): boolean => source.startsWith(PREFIX);

export function memoryDocuments({ memory, secrets }: Pick<ResearchTools, 'memory' | 'secrets'>): Document[] {
  return [...memory.facts(), ...memory.rules()].map(({ id, text }) => ({
    source: PREFIX + id,
    kind: 'markdown',
    text: secrets.mask(text),
    placeOfLine: () => ({}),
  }));
}
