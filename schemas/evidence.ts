/** How a loop's files and transcripts are handed to a reader. The core and the dashboard's page both use it. */
import type { TimedEntry } from './generated/types.ts';

export interface EvidenceFile {
  name: string;
  sha256: string;
  /** Null if its size is not on record. */
  bytes: number | null;
  /** `effect` is a file that goes with what is approved, and `call` a prompt or a reply. */
  use: 'attachment' | 'effect' | 'result' | 'verdict' | 'receipt' | 'call';
  /** The number of its call. */
  call?: number;
  /** False once retention has removed it. */
  isKept: boolean;
}

export interface EvidenceGroup {
  /** 0 for the files that came with the request. */
  action: number;
  files: EvidenceFile[];
}

export interface TranscriptExcerpt {
  entries: TimedEntry[];
  /** Give it as `from` to go on. */
  next: number;
  /** Whether the rest can be read at once, has yet to be written, or does not exist. */
  rest: 'ready' | 'awaited' | 'none';
}
