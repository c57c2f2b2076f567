/** Reads, saves and compares patches. Only a line feed starts a line in one: what follows a bare CR is content. */

import { createHash } from 'node:crypto';
import type { Artifact } from '../../schemas/index.ts';
import { revealInvisible } from '../../schemas/invisible.ts';
import type { FileDiff } from '../../schemas/review.ts';
import { bytesOf, readable, textOf } from '../shared/bytes.ts';
import { some } from '../shared/check.ts';
import { readFileDiffs } from '../shared/file-diffs.ts';
import { PATCH_NAME } from '../shared/patch-name.ts';
import type { CodeTools } from './types.ts';

type PatchTools = Pick<CodeTools, 'artifacts' | 'secrets'>;

/** The header lines that depend on the base. */
const POSITIONS = /(?<=^|\n)(?:index [\da-f.].*\n|@@ .*)/g;

/** The two ids on an `index` line. git abbreviates them, to a length that grows with the repository. */
const BLOB_IDS = /(?<=\nindex )[\da-f]+\.\.[\da-f]+/g;

const PATCH_SHOWN = 2500;
const MOST_FILES_LISTED = 40;

function describeFile({ path, status, kind, added, removed }: FileDiff): string {
  const size = kind === 'binary' ? 'binary' : `+${added} −${removed}`;
  return `${path} (${status === 'modified' ? size : `${status}, ${size}`})`;
}

function listFiles(files: FileDiff[]): string {
  const listed = files.slice(0, MOST_FILES_LISTED).map(describeFile);
  if (files.length > listed.length) listed.push(`and ${files.length - listed.length} more files`);
  return listed.join('\n');
}

/** .gitattributes can have git call code binary, and the patch then holds it encoded. */
function describeBinaries(files: FileDiff[]): string {
  const paths = files.filter(({ kind }) => kind === 'binary').map(({ path }) => path);
  if (!paths.length) return '';
  return `The patch has only an encoded form of ${some(paths)}, which git calls binary. \`loop dashboard\` shows what is in it, or names the command that does.`;
}

/** Its start, for the owner. One large file could fill that, so a patch that is cut is followed by its list of files. */
export function excerptOfPatch(patch: Buffer, loop: string): string {
  const text = readable(textOf(patch));
  const files = readFileDiffs(textOf(patch));
  const notice = `… That is only the start. \`loop show ${loop} --diff\` has all of it. It changes:`;
  const shown =
    text.length <= PATCH_SHOWN
      ? [text.trimEnd()]
      : [text.slice(0, text.lastIndexOf('\n', PATCH_SHOWN)), notice, listFiles(files)];
  return revealInvisible([...shown, describeBinaries(files)].filter(Boolean).join('\n'));
}

/** The lines that a patch adds, without their plus signs. */
export function addedTextOf(patch: string): string {
  const added = patch.split('\n').filter((line) => line.startsWith('+') && !line.startsWith('+++ '));
  return added.map((line) => line.slice(1)).join('\n');
}

/** A hash that is the same for the same change on another base, as long as the lines around it are the same. */
export function changeDigest(patch: Buffer): string {
  const withoutPositions = textOf(patch).replace(POSITIONS, '');
  return createHash('sha256').update(bytesOf(withoutPositions)).digest('hex');
}

/** Saves it byte for byte, except that the home's secrets are redacted. */
export const savePatch = (patch: Buffer, { artifacts, secrets }: PatchTools): Promise<Artifact> =>
  artifacts.save(PATCH_NAME, bytesOf(secrets.redact(textOf(patch))));

/**
 * Whether an artifact holds this patch. Since it was saved, the home may have gained a secret and git may have begun to
 * print longer ids, so those differences do not count.
 */
export async function isSavedAs(patch: Buffer, saved: Artifact, tools: PatchTools): Promise<boolean> {
  // Saving it again also restores an artifact that has been lost.
  const current = await savePatch(patch, tools);
  if (current.sha256 === saved.sha256) return true;
  const savedPatch = await tools.artifacts.read(saved).catch(() => null);
  if (!savedPatch) return false;
  const normalise = (bytes: Buffer): string => tools.secrets.redact(textOf(bytes)).replace(BLOB_IDS, '');
  return normalise(savedPatch) === normalise(patch);
}
