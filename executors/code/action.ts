/** What follows from a code action: its workspace, its commit message and its branch. */
import type { Workspace } from '../../schemas/index.ts';
import type { CodeAction } from './types.ts';

const LONGEST_SUBJECT = 72;
const LONGEST_SLUG = 40;

/** `prepare` makes no action for a task that has no workspace. */
export function workspaceOf({ workspace }: CodeAction): Workspace {
  if (!workspace) throw new Error('A code action has no workspace.');
  return workspace;
}

function subjectOf({ text }: CodeAction): string {
  const [firstLine = ''] = text.split('\n');
  return firstLine.replace(/\p{Cc}/gu, ' ').slice(0, LONGEST_SUBJECT);
}

export const commitMessageOf = (action: CodeAction): string => `${subjectOf(action)}\n\nLoop: ${action.loop}\n`;

/** The branch that is made for this loop, when its commit does not land directly on the target. */
export function ownBranchOf(action: CodeAction): string {
  const subject = subjectOf(action).normalize('NFKD').toLowerCase();
  const words = subject.match(/[a-z0-9]+/g) ?? ['change'];
  const slug = words.join('-').slice(0, LONGEST_SLUG).replace(/-$/, '');
  return `loop/${action.loop}-${slug}`;
}

/** The checks, for an agent's brief. */
export function listChecks(checks: string[], { settings }: Workspace): string {
  if (!checks.length) return 'There are none, so a person will review the change.';
  const list = checks.map((check) => `- \`${check}\``).join('\n');
  const known = settings.known_failures ?? [];
  return known.length ? `${list}\n\nThese tests are known to fail, and may stay red: ${known.join('; ')}.` : list;
}
