/** What the owner is shown of a change, and what their approval binds. */
import { createHash } from 'node:crypto';
import type { Artifact, Proposal } from '../../schemas/index.ts';
import { bytesOf, readable, textOf } from '../shared/bytes.ts';
import { repositoryOf } from '../shared/checkout.ts';
import { Commits } from './commits.ts';
import { type CodeAction, type CodeResult, type CodeTools, ownBranch, workspaceOf } from './types.ts';

export type Part = 'branch' | 'merge' | 'push' | 'push-branch' | 'pull-request';

const PATCH_SHOWN = 2500;

/** The header lines that depend on the base. Only a line feed starts a line: what follows a bare CR is content. */
const POSITIONS = /(?<=^|\n)(?:index [\da-f.].*\n|@@ .*)/g;

/** The same for the same change on another base, as long as the lines around it are the same. */
export const changeDigest = (patch: Buffer): string =>
  createHash('sha256')
    .update(bytesOf(textOf(patch).replace(POSITIONS, '')))
    .digest('hex');

/** Byte for byte, except that the home's secrets are struck out. */
export const savePatch = (patch: Buffer, { artifacts, secrets }: CodeTools): Promise<Artifact> =>
  artifacts.save('change.patch', bytesOf(secrets.redact(textOf(patch))));

function excerptOf(patch: Buffer, loop: string): string {
  const text = readable(textOf(patch));
  if (text.length <= PATCH_SHOWN) return text.trimEnd();
  return `${text.slice(0, text.lastIndexOf('\n', PATCH_SHOWN))}\n… \`loop show ${loop} --diff\` has all of it.`;
}

export async function describe(
  action: CodeAction,
  { output, attachment }: CodeResult,
  tools: CodeTools,
): Promise<Proposal> {
  const workspace = workspaceOf(action);
  const { land, remote, target = output.target } = workspace.settings;
  const commits = new Commits((await repositoryOf(workspace, tools)).root, tools);
  const patch = await commits.patchBytes(output.base, output.commit);
  const branch = ownBranch(action);
  const url =
    land === 'push' || land === 'pull-request'
      ? (await commits.git('remote', 'get-url', '--push', remote)).replace(/\/\/[^/@]*@/, '//')
      : null;
  const ways: Record<typeof land, [string, Part[]]> = {
    branch: [`Make the branch ${branch}`, ['branch']],
    merge: [`Merge into ${target}`, ['merge']],
    push: [`Push to ${target} at ${url}`, ['push']],
    'pull-request': [
      `Push ${branch} to ${url} and open a pull request against ${target}`,
      ['push-branch', 'pull-request'],
    ],
  };
  const [what, parts] = ways[land];
  return {
    says: `${what}, in ${workspace.path}:\n\n${excerptOf(patch, action.loop)}`,
    binds: {
      land,
      repository: workspace.path,
      url,
      target: land === 'branch' ? branch : target,
      change: changeDigest(patch),
    },
    parts: parts.map((part) => ({ part })),
    approval: land === 'branch' ? 'auto' : 'required',
    changed: output.files,
    attachment,
  };
}
