import type { Loop, Priority, Status, StepKind, WaitingFor } from '../../schemas/index.ts';
import type { Phase } from './phase.ts';
import { phaseOf } from './phase.ts';

/** What planning needs to know of an open loop without reading it. Times are in milliseconds. */
export interface Summary {
  id: string;
  status: Status;
  priority: Priority;
  /** When it was first free to start. */
  since: number;
  moved: number;
  waiting?: WaitingFor;
  /** Left out for an attempt, and for the verifying of one. */
  step?: Exclude<StepKind, 'attempt'>;
  wake?: number;
  due?: number;
  after?: string[];
  parent?: string;
  incident?: string;
  approval?: string;
  stale?: true;
  /** Its last step was cut short, perhaps for want of memory or time, so the next runs with no other beside it. */
  alone?: true;
}

function nextStep(phase: Phase): Summary['step'] {
  switch (phase.name) {
    case 'in_doubt':
      return 'reconcile';
    case 'delivering':
      return 'deliver';
    case 'awaiting_children':
      return 'close';
    default:
      return undefined;
  }
}

export function summarize(loop: Loop): Summary {
  const phase = phaseOf(loop);
  const isVerifiedAgain = phase.name === 'verifying' && phase.interruptions > 0;
  return {
    id: loop.id,
    status: loop.status,
    priority: loop.priority,
    since: Date.parse(loop.at && loop.at > loop.created_at ? loop.at : loop.created_at),
    moved: Date.parse(loop.moved_at),
    waiting: loop.waiting_for ?? undefined,
    step: nextStep(phase),
    wake: loop.wake_at ? Date.parse(loop.wake_at) : undefined,
    due: loop.due ? Date.parse(loop.due) : undefined,
    after: loop.after.length ? loop.after : undefined,
    parent: loop.parent ?? undefined,
    incident: loop.incident ?? undefined,
    approval: loop.approval?.id,
    stale: loop.stale || undefined,
    alone: isVerifiedAgain || loop.last_failure?.code === 'interrupted' || undefined,
  };
}
