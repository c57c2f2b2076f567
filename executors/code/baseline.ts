/** The baseline is the attempt's trial of the base. It is saved as an artifact, so the verifier need not repeat it. */
import type { Artifact } from '../../schemas/index.ts';
import type { Trial } from '../shared/trial.ts';
import type { CodeTools } from './types.ts';

interface Baseline {
  /** The id of the tree that was tried. */
  tree: string;
  trial: Trial;
}

export function saveBaseline(
  tree: string,
  trial: Trial,
  { artifacts, secrets }: Pick<CodeTools, 'artifacts' | 'secrets'>,
): Promise<Artifact> {
  const baseline: Baseline = { tree, trial };
  // Each string is redacted by itself: in the JSON text a secret may be escaped, or may match some of the syntax.
  const json = JSON.stringify(baseline, (_key, value) => (typeof value === 'string' ? secrets.redact(value) : value));
  return artifacts.save('baseline.json', Buffer.from(json));
}

/** Undefined if there is none, it cannot be read, or it is of another tree. */
export async function readBaseline(
  artifact: Artifact | undefined,
  tree: string,
  { artifacts }: Pick<CodeTools, 'artifacts'>,
): Promise<Trial | undefined> {
  if (!artifact) return undefined;
  try {
    const json = await artifacts.read(artifact);
    const baseline: Baseline = JSON.parse(json.toString());
    return baseline.tree === tree ? baseline.trial : undefined;
  } catch {
    return undefined;
  }
}
