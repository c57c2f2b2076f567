import type { CodeInput, CodeOutput, Workspace } from '../../schemas/index.ts';
import type { ActionOf, Executor, ProducedOf, Tools } from '../contract.ts';

export const NEEDS = ['agents', 'artifacts', 'forge', 'git', 'prompts', 'sandbox', 'scratch', 'secrets'] as const;

type Needs = (typeof NEEDS)[number];

export interface Plan {
  /** As the local repository has it. For a remote target, the attempt fetches a newer one. */
  base: string;
  target: string | null;
  setup: string[];
  /** Its only checks were written by a model. */
  unvetted?: boolean;
  /** Earlier work to go on from; or, with `replay`, only to carry onto a target that has moved. */
  from: { commit: string; base: string; replay: boolean } | null;
}

export type Code = Executor<Needs, CodeInput, CodeOutput, Plan>;
export type CodeAction = ActionOf<CodeInput, Plan>;
export type CodeResult = ProducedOf<CodeOutput>;
export type CodeTools = Tools<Needs>;

export const workspaceOf = ({ workspace }: Pick<CodeAction, 'workspace'>): Workspace => workspace as Workspace;

export const subjectOf = ({ text }: CodeAction): string =>
  (text.split('\n')[0] ?? '').replace(/\p{Cc}/gu, ' ').slice(0, 72);

export function ownBranch(action: CodeAction): string {
  const slug = subjectOf(action)
    .normalize('NFKD')
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join('-')
    .slice(0, 40)
    .replace(/-$/, '');
  return `loop/${action.loop}-${slug ?? 'change'}`;
}

/** What a landing does: it moves `ref` from `base` to `commit`. */
export interface Move {
  loop: string;
  ref: string;
  base: string;
  commit: string;
}
