import type { Artifact } from '../../schemas/index.ts';

/** Evidence too large or too raw for a record, kept by its hash. */
export interface Artifacts {
  save(name: string, content: string | Uint8Array): Promise<Artifact>;
  /** Rejects if the bytes are missing or no longer match their hash. */
  read(artifact: Artifact): Promise<Buffer>;
  /** Where the owner can open it, for as long as evidence is kept. */
  pathOf(artifact: Artifact): string;
}
