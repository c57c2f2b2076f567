import type { Artifact } from '../../schemas/index.ts';

/** Stores evidence that does not fit in a record, such as logs and screenshots, by its hash. */
export interface Artifacts {
  save(name: string, content: string | Uint8Array): Promise<Artifact>;
  /** Rejects if the bytes are missing or no longer match their hash. */
  read(artifact: Artifact): Promise<Buffer>;
  /** A path at which the owner can open it, until retention removes it. */
  pathOf(artifact: Artifact): string;
}
