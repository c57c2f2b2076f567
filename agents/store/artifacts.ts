/** state/artifacts/: logs, pages and screenshots, each in a file that is named for its hash. */
import { existsSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { Artifacts } from '../../executors/capabilities/artifacts.ts';
import { tolerating } from '../../executors/shared/system-errors.ts';
import type { Artifact } from '../../schemas/index.ts';
import { createOnce } from '../base/create-once.ts';
import { CANNOT_WRITE, ifPresent, touchFile } from '../base/disk.ts';
import { sha256 } from '../base/hashing.ts';
import { isObject } from '../base/values.ts';
import { pinArtifact, readPacked } from './artifact-packs.ts';

/** The extension is kept so that a person can open the file. */
export function artifactPath(state: string, { sha256: hash, name }: Artifact): string {
  const extension = extname(name).replace(/[^.\w]/g, '');
  return join(state, 'artifacts', hash.slice(0, 2), hash + extension.slice(0, 10));
}

/** From its own file, or else from its pack. Undefined if it is in neither. Its hash is not checked. */
export function readArtifact(state: string, artifact: Artifact): Buffer | undefined {
  const path = artifactPath(state, artifact);
  return ifPresent(() => readFileSync(path)) ?? readPacked(path);
}

/** Gives a packed artifact its own file again, so that the owner can open it. */
export function unpackArtifact(state: string, artifact: Artifact): void {
  const path = artifactPath(state, artifact);
  if (existsSync(path)) return;
  const bytes = readPacked(path);
  if (bytes) tolerating(CANNOT_WRITE, () => createOnce(path, bytes));
}

function isArtifact(value: unknown): value is Artifact {
  if (!isObject(value)) return false;
  const { name, sha256: hash, bytes } = value;
  return typeof name === 'string' && typeof bytes === 'number' && /^[0-9a-f]{64}$/.test(String(hash));
}

/** Every artifact that a value names, at any depth. */
export function artifactsIn(value: unknown): Artifact[] {
  if (isArtifact(value)) return [value];
  return isObject(value) ? Object.values(value).flatMap(artifactsIn) : [];
}

/** Retention counts from a file's time, so that is set even if the file is already there. */
function storeBytes(path: string, bytes: Uint8Array): void {
  const exists = touchFile(path);
  if (exists) return;
  const created = createOnce(path, bytes);
  if (created) touchFile(path);
}

/** Text has the home's secrets struck out of it. Bytes are saved as they are. */
export function createArtifacts(state: string, redact: (text: string) => string): Artifacts {
  return {
    async save(name, content) {
      const bytes = typeof content === 'string' ? Buffer.from(redact(content)) : content;
      const artifact = { name: redact(name), sha256: sha256(bytes), bytes: bytes.length };
      const path = artifactPath(state, artifact);
      storeBytes(path, bytes);
      return artifact;
    },
    pathOf(artifact) {
      const path = artifactPath(state, artifact);
      pinArtifact(path);
      return path;
    },
    async read(artifact) {
      const bytes = readArtifact(state, artifact);
      if (!bytes) throw new Error(`The evidence ${artifact.name} is missing from state/artifacts.`);
      if (sha256(bytes) !== artifact.sha256) {
        throw new Error(`The evidence ${artifact.name} no longer matches its hash.`);
      }
      return bytes;
    },
  };
}
