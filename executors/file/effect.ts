/** The write itself: what the owner is asked, doing it, and finding out whether it was done. */

import { createHash } from 'node:crypto';
import type { Check, Data, FileOutput, Proposal } from '../../schemas/index.ts';
import type { WritableFile } from '../capabilities/writer.ts';
import type { Delivery, Happened, Performed } from '../contract.ts';
import { proof } from '../shared/check.ts';
import { messageOf } from '../shared/error-message.ts';
import { PATCH_NAME } from '../shared/patch-name.ts';
import { isRefusal } from '../shared/refusal.ts';
import { applyEdit } from './editing.ts';
import { patchOf } from './patch.ts';
import { isExempt, isProtected, namesOf } from './permissions.ts';
import type { FileAction, FileResult, FileTools } from './types.ts';

type FileDelivery = Delivery<FileAction, FileResult>;

/** A longer patch is attached. */
const LONGEST_PATCH_SHOWN = 2500;
/** Longer text is not repeated in the summary. */
const LONGEST_TEXT_NAMED = 200;

const sha256 = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');

/**
 * Why the owner must see a replacement even on a path that needs no approval: it would discard what was written after
 * the loop began, or a file that the request may not have known of.
 */
function reasonToShow(
  { plan }: FileAction,
  { edit, first_sha256 }: FileOutput,
  file: WritableFile,
): string | undefined {
  if (edit.kind !== 'replace' || !file.bytes) return undefined;
  if (file.sha256 !== first_sha256) return 'It has changed since this was asked for.';
  return plan.meansToReplace ? undefined : 'It exists already.';
}

function verbFor({ edit }: FileOutput, file: WritableFile): string {
  if (!file.bytes) return 'Create';
  return edit.kind === 'replace' ? 'Replace' : 'Add to';
}

async function showPatch(
  patch: string,
  loop: string,
  tools: FileTools,
): Promise<Pick<Proposal, 'says' | 'attachment'>> {
  if (patch.length <= LONGEST_PATCH_SHOWN) return { says: patch.trimEnd() };
  const wholeLines = patch.slice(0, patch.lastIndexOf('\n', LONGEST_PATCH_SHOWN));
  return {
    says: `${wholeLines}\n… That is only the start. The attached patch has all of it, as does \`loop show ${loop} --diff\`.`,
    attachment: await tools.artifacts.save(PATCH_NAME, patch),
  };
}

/** It reads the file each time, so a change to it gives other `binds`, and voids the approval. */
export async function describe(action: FileAction, { output }: FileResult, tools: FileTools): Promise<Proposal | null> {
  const { workspace, loop } = action;
  const file = await tools.writer.open(output.path);
  const { bytes } = applyEdit(file, output.edit);
  if (file.bytes?.equals(bytes)) return null;

  const warning = reasonToShow(action, output, file);
  const headline = `${verbFor(output, file)} ${file.path}, in ${workspace?.path}.`;
  const { says, attachment } = await showPatch(tools.secrets.redact(patchOf(file, bytes)), loop, tools);
  const needsNoApproval = !warning && isExempt(file.path, workspace) && !isProtected(file, workspace);
  return {
    says: `${warning ? `${headline} ${warning}` : headline}\n\n${says}`,
    binds: { workspace: workspace?.path, path: file.path, before: file.sha256, after: sha256(bytes) },
    parts: [{ path: file.path }],
    approval: needsNoApproval ? 'auto' : 'required',
    changed: namesOf(file),
    attachment,
  };
}

function summarise({ path, edit }: FileOutput): string {
  if (edit.kind === 'replace') return `Wrote ${path}.`;
  if (edit.text.length > LONGEST_TEXT_NAMED) return `Added the text to ${path}.`;
  return `Added to ${path}:\n${edit.text.trimEnd()}`;
}

/** What the receipt records, for a file that was read and found to hold the new bytes. */
function receiptOf({ result: { output }, proposal }: FileDelivery): { detail: Data; checks: Check[] } {
  return {
    detail: { ...proposal.binds, output, summary: summarise(output) },
    checks: [proof('written', `${output.path} was read again, and holds the new bytes.`)],
  };
}

async function write(delivery: FileDelivery, { writer }: FileTools): Promise<Performed | { kind: 'written' }> {
  const { path, edit } = delivery.result.output;
  const { before, after } = delivery.proposal.binds;
  const stale: Performed = { kind: 'stale', message: `${path} has changed since the write was verified.` };
  const file = await writer.open(path);
  if (file.sha256 !== before) return stale;
  const { bytes } = applyEdit(file, edit);
  if (sha256(bytes) !== after) return stale;
  const outcome = await writer.replace(path, file.sha256, bytes);
  if (outcome === 'busy') return { kind: 'not_done', message: `Another process is writing ${path}.` };
  return outcome === 'changed' ? stale : { kind: 'written' };
}

export async function perform(delivery: FileDelivery, tools: FileTools): Promise<Performed> {
  try {
    const outcome = await write(delivery, tools);
    if (outcome.kind !== 'written') return outcome;
  } catch (error) {
    // The writer refuses only before it has written. The next attempt reports the cause, if that lasts.
    if (isRefusal(error)) return { kind: 'stale', message: messageOf(error) };
    throw error;
  }
  const { detail, checks } = receiptOf(delivery);
  const { sha256: found } = await tools.writer.open(delivery.result.output.path);
  // Someone else may have written the file since, and then reading it shows nothing.
  return { kind: 'done', detail, checks: found === delivery.proposal.binds.after ? checks : [] };
}

export async function happened(delivery: FileDelivery, { writer }: FileTools): Promise<Happened> {
  const { before, after } = delivery.proposal.binds;
  const { sha256: found } = await writer.open(delivery.result.output.path);
  if (found === after) return { kind: 'yes', ...receiptOf(delivery) };
  return found === before ? { kind: 'no' } : { kind: 'unknown' };
}
