/**
 * The fields that a state file leaves out while they have their usual values. Stored files rely on these values, so
 * changing one needs a migration.
 */
import type { Shapes, Workspace, WorkspaceConfig } from './generated/types.ts';

export const USUAL_VALUES = {
  loop: {
    waiting_for: null,
    hint: null,
    priority: 'normal',
    at: null,
    due: null,
    routed: false,
    input: {},
    workspace: null,
    checks: [],
    agent: null,
    after: [],
    parent: null,
    step: null,
    children: [],
    failed_children: [],
    follows: null,
    key: null,
    untrusted: false,
    attempts: 0,
    forgiven: 0,
    last_failure: null,
    notes: [],
    answers: [],
    wake_at: null,
    lease: null,
    incident: null,
    delivery: null,
    approval: null,
    stale: false,
  },
  action: { input: {}, agent: null, untrusted: false, workspace: null, checks: [], plan: {} },
  result: { effect: null },
  verdict: {},
  approval: {},
  receipt: { parts: 1, approval: null, detail: {}, checks: [] },
} satisfies { [Name in keyof Shapes]?: Partial<Shapes[Name]> };

export type SparseShape = keyof typeof USUAL_VALUES;

export const isSparseShape = (name: string | undefined): name is SparseShape =>
  name !== undefined && Object.hasOwn(USUAL_VALUES, name);

/**
 * These are left out while they follow from something else: `loop`, `attempt` and `part` from the file's path, `actions`
 * from `attempts`, and a `brief` that has only the goal from `text`.
 */
export const IMPLIED_FIELDS: Record<SparseShape, ('loop' | 'attempt' | 'part' | 'actions' | 'brief')[]> = {
  loop: ['actions'],
  action: ['loop', 'attempt', 'brief'],
  result: ['loop', 'attempt'],
  verdict: ['loop', 'attempt'],
  approval: ['loop', 'attempt'],
  receipt: ['loop', 'attempt', 'part'],
};

const USUAL_SETTINGS: Omit<WorkspaceConfig, 'path'> = {
  protect: [],
  land: 'branch',
  remote: 'origin',
  env: {},
  copy: [],
  allow_read: [],
  allow_hosts: [],
};

/** For the workspace in an action. Its own `path` is always stored. */
export const usualWorkspace = (path: string): Omit<Workspace, 'path'> => ({
  name: null,
  settings: { path, ...USUAL_SETTINGS },
});
