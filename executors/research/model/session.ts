import type { Coverage } from '../../../schemas/index.ts';
import type { Inquiry } from '../inquiry.ts';
import type { Table } from '../types.ts';
import type { Material } from './material.ts';

/** What a model has been shown and has done so far, in one attempt. */
export interface Session {
  brief: string;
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
  partsRead: number;
  /** By source, once worked out. A total names a table by its position among them all. */
  tables: Map<string, Table[]>;
}
