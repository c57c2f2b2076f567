import type { Coverage } from '../../../schemas/index.ts';
import type { Inquiry } from '../inquiry.ts';
import type { Document, Table } from '../types.ts';
import type { Material, QuotablePassage } from './material.ts';

export interface OfferedTable {
  document: Document;
  /** Absent for a very large document, whose tables are worked out only if a total is asked for. */
  table?: Table;
}

/** What a model has been shown and has done so far, in one attempt. */
export interface Session {
  brief: string;
  /** It changes when the owner or a judge asks for something else. Notes that were taken before are then not used. */
  guidance?: string;
  inquiry: Inquiry;
  material: Material;
  /** The loop may have read local files before this attempt, or in it. */
  isLocal: boolean;
  /** The owner has not asked for sources of their own in place of the web. */
  maySearchWeb: boolean;
  /** What came of each of the model's requests, in words for the model. */
  steps: string[];
  /** By source, for each that was to be read whole. */
  covered: Map<string, Coverage>;
  /** The passages of each part on which the model has taken notes. */
  partsRead: QuotablePassage[][];
  /** A total names a table by its position here, so they are only ever added to. */
  tables: OfferedTable[];
  /** The tables of which the model has been shown only the start, when it asked to open them. */
  previewed: Set<string>;
}
