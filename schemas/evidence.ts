/** How a loop's files and transcripts are handed to a reader. The core and the dashboard's page both use it. */
import type { Check, TimedEntry } from './generated/types.ts';

export interface EvidenceFile {
  name: string;
  sha256: string;
  /** Null if its size is not on record. */
  bytes: number | null;
  /** `effect` is a file that goes with what is approved, and `call` a prompt or a reply. */
  use: 'attachment' | 'effect' | 'result' | 'verdict' | 'receipt' | 'call';
  /** The number of its call. */
  call?: number;
  /** The name of the check that it is from. */
  check?: string;
  /** False once retention has removed it. */
  isKept: boolean;
}

export interface EvidenceGroup {
  /** 0 for the files that came with the request. */
  action: number;
  files: EvidenceFile[];
  /** Those of its verdict, unless it is the latest action, whose checks are the loop's own. */
  checks: Pick<Check, 'name' | 'outcome' | 'detail'>[];
}

export interface TranscriptExcerpt {
  entries: TimedEntry[];
  /** Give it as `from` to go on. */
  next: number;
  /** Whether the rest can be read at once, has yet to be written, or does not exist. */
  rest: 'ready' | 'awaited' | 'none';
}
