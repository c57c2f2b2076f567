/** Every file that a loop's records name: what came with it, what each action made, and what its verdicts rest on. */

import { existsSync } from 'node:fs';
import { basename, extname } from 'node:path';
import type { EvidenceFile, EvidenceGroup } from '../../schemas/evidence.ts';
import type { Artifact, Call, Loop, Receipt, Result, Verdict } from '../../schemas/index.ts';
import { LoopError, messageOf } from '../base/errors.ts';
import { valueAt } from '../base/values.ts';
import { findLoop, type LoopFinder } from '../requests/lookup.ts';
import { artifactPath, artifactsIn, createArtifacts, unpackArtifact } from '../store/artifacts.ts';
import { shapeOf, statePaths } from '../store/layout.ts';
import type { Store } from '../store/store.ts';

type Listed = Omit<EvidenceFile, 'isKept'>;

const artifactOf = ({ name, sha256, bytes }: Listed): Artifact => ({ name, sha256, bytes: bytes ?? 0 });

/** The page that follows a submit is named only by the paths of its files. */
function filesOfReceipt({ detail }: Receipt): Listed[] {
  const paths = [valueAt(detail, 'output.screenshot'), valueAt(detail, 'output.files')].flat();
  return paths.flatMap((path): Listed[] => {
    const sha256 = typeof path === 'string' ? /^[0-9a-f]{64}/.exec(basename(path))?.[0] : undefined;
    return sha256 ? [{ name: `after-the-submit${extname(String(path))}`, sha256, bytes: null, use: 'receipt' }] : [];
  });
}

const withUse = (value: unknown, use: Listed['use']): Listed[] =>
  artifactsIn(value).map(({ name, sha256, bytes }) => ({ name, sha256, bytes, use }));

function filesOfRecord(path: string, document: unknown): Listed[] {
  switch (shapeOf(path)) {
    case 'result':
      return [...withUse((document as Result).effect, 'effect'), ...withUse((document as Result).outcome, 'result')];
    case 'verdict':
      return (document as Verdict).checks.flatMap((check) =>
        withUse(check, 'verdict').map((file) => ({ ...file, check: check.name })),
      );
    case 'receipt':
      return [...withUse(document, 'receipt'), ...filesOfReceipt(document as Receipt)];
    case 'call':
      return withUse(document, 'call').map((file) => ({ ...file, call: (document as Call).number }));
    default:
      return [];
  }
}

const USES_IN_ORDER: Listed['use'][] = ['attachment', 'effect', 'result', 'verdict', 'receipt', 'call'];

/** A file that several records name is listed once, for the first of its uses. */
function inOrder(files: Listed[]): Listed[] {
  const rankOf = ({ use, call = 0 }: Listed): number => USES_IN_ORDER.indexOf(use) + call;
  const distinct = new Map<string, Listed>();
  for (const file of files.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const key = `${file.sha256} ${file.name} ${file.check}`;
    if (!distinct.has(key)) distinct.set(key, file);
  }
  return [...distinct.values()];
}

/** By the number of the action. The attachments are under 0. */
function filesByAction(store: Store, loop: Loop): Map<number, Listed[]> {
  const byAction = new Map([[0, withUse(loop.attachments, 'attachment')]]);
  for (const [path, { document }] of store.records(loop.id)) {
    const action = Number.parseInt(basename(path), 10);
    if (action) byAction.set(action, [...(byAction.get(action) ?? []), ...filesOfRecord(path, document)]);
  }
  return byAction;
}

function isKept(store: Store, file: Listed): boolean {
  unpackArtifact(store.folder, artifactOf(file));
  return existsSync(artifactPath(store.folder, artifactOf(file)));
}

function earlierChecks(store: Store, { id, actions }: Loop, action: number): EvidenceGroup['checks'] {
  const verdict = action > 0 && action < actions ? store.read(statePaths.record(id, action, 'verdict')) : undefined;
  return verdict?.checks.map(({ name, outcome, detail }) => ({ name, outcome, detail })) ?? [];
}

/** The attachments come first, and then each action that has anything to show. */
export function evidenceOfLoop(finder: LoopFinder, typed: string): EvidenceGroup[] {
  const { store } = finder;
  const loop = findLoop(finder, typed);
  const groups = [...filesByAction(store, loop)].map(([action, files]) => ({
    action,
    files: inOrder(files).map((file) => ({ ...file, isKept: isKept(store, file) })),
    checks: earlierChecks(store, loop, action),
  }));
  return groups.filter(({ files, checks }) => files.length || checks.length).sort((a, b) => a.action - b.action);
}

/** Only a file that the loop's own records name can be read, and only while its bytes match its hash. */
export async function readEvidence(finder: LoopFinder, typed: string, sha256: string): Promise<Buffer> {
  const { store, settings } = finder;
  const loop = findLoop(finder, typed);
  const file = [...filesByAction(store, loop).values()].flat().find((each) => each.sha256 === sha256);
  if (!file) throw new LoopError('not_found', `Loop ${loop.id} has no such evidence.`, 'Its page lists what it has.');
  try {
    return Buffer.from(await createArtifacts(store.folder, settings.secrets.redact).read(artifactOf(file)));
  } catch (error) {
    const hint = '`retention.artifacts` sets how long evidence is kept, and `loop audit` checks it.';
    throw new LoopError('not_found', messageOf(error), hint);
  }
}
