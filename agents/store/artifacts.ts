import { existsSync, readFileSync, utimesSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { Artifacts } from '../../executors/capabilities/artifacts.ts';
import { tolerating } from '../../executors/shared/system-errors.ts';
import type { Artifact } from '../../schemas/index.ts';
import { createOnce } from '../base/create-once.ts';
import { CANNOT_WRITE, ifPresent } from '../base/disk.ts';
import { sha256 } from '../base/hashing.ts';
import { pin, readPacked } from './artifact-packs.ts';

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

/** From its own file, or else from its pack. Undefined if it is in neither. Its hash is not checked. */
export function readArtifact(state: string, artifact: Artifact): Buffer | undefined {
  const path = artifactPath(state, artifact);
  return ifPresent(() => readFileSync(path)) ?? readPacked(path);
}

/** Gives a packed artifact its own file again, so that the owner can open it. */
export function unpackArtifact(state: string, artifact: Artifact): void {
  const path = artifactPath(state, artifact);
  const bytes = existsSync(path) ? undefined : readPacked(path);
  if (bytes) tolerating(CANNOT_WRITE, () => createOnce(path, bytes));
}

/** Every artifact that a value names, at any depth. */
export function artifactsIn(value: unknown): Artifact[] {
  if (!value || typeof value !== 'object') return [];
  const { name, sha256: hash, bytes } = value as Partial<Artifact>;
  const isArtifact = typeof name === 'string' && typeof bytes === 'number' && /^[0-9a-f]{64}$/.test(String(hash));
  return isArtifact ? [value as Artifact] : Object.values(value).flatMap(artifactsIn);
}

/** False if there is no such file. */
function touch(path: string): boolean {
  const touched = ifPresent(() => {
    utimesSync(path, new Date(), new Date());
    return true;
  });
  return touched ?? false;
}

/** Text has the home's secrets struck out of it. Bytes are saved as they are. */
export function createArtifacts(state: string, redact: (text: string) => string): Artifacts {
  return {
    async save(name, content) {
      const bytes = typeof content === 'string' ? Buffer.from(redact(content)) : content;
      const artifact = { name: redact(name), sha256: sha256(bytes), bytes: bytes.length };
      const path = artifactPath(state, artifact);
      // Retention counts from the last time that it was saved.
      if (!touch(path) && createOnce(path, bytes)) touch(path);
      return artifact;
    },
    pathOf(artifact) {
      const path = artifactPath(state, artifact);
      pin(path);
      return path;
    },
    async read(artifact) {
      const bytes = readArtifact(state, artifact);
      if (!bytes) throw new Error(`The evidence ${artifact.name} is missing from state/artifacts.`);
      if (sha256(bytes) !== artifact.sha256)
        throw new Error(`The evidence ${artifact.name} no longer matches its hash.`);
      return bytes;
    },
  };
}
