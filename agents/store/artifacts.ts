import { existsSync, readFileSync, utimesSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { Artifacts } from '../../executors/capabilities/artifacts.ts';
import type { Artifact } from '../../schemas/index.ts';
import { sha256 } from '../hashing.ts';
import { createOnce } from './create.ts';

/** The extension is kept so that a person can open the file. */
export const artifactPath = (state: string, { sha256, name }: Artifact): string =>
  join(
    state,
    'artifacts',
    sha256.slice(0, 2),
    sha256 +
      extname(name)
        .replace(/[^.\w]/g, '')
        .slice(0, 10),
  );

export function createArtifacts(state: string, redact: (text: string) => string): Artifacts {
  return {
    async save(name, content) {
      const bytes = typeof content === 'string' ? Buffer.from(redact(content)) : content;
      const artifact = { name, sha256: sha256(bytes), bytes: bytes.length };
      const [path, now] = [artifactPath(state, artifact), new Date()];
      if (!existsSync(path)) createOnce(path, bytes);
      // Retention counts from the last time that it was saved.
      utimesSync(path, now, now);
      return artifact;
    },
    pathOf: (artifact) => artifactPath(state, artifact),
    async read(artifact) {
      const bytes = readFileSync(artifactPath(state, artifact));
      if (sha256(bytes) !== artifact.sha256)
        throw new Error(`The evidence ${artifact.name} no longer matches its hash.`);
      return bytes;
    },
  };
}
