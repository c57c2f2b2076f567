/** Runs one probe, and turns what it found into an event. */

import type { Event, Loop, ProbeConfig } from '../../../schemas/index.ts';
import { loopId, shortHash } from '../../base/hashing.ts';
import { oneLine, plural } from '../../base/text.ts';
import { closeIncident, notify, openIncident } from '../../loops/notices.ts';
import type { ExecutorTable } from '../../policy/executor-table.ts';
import { checkLimit } from '../../policy/limits.ts';
import { subjectWithoutAttempt } from '../../runtime/caller.ts';
import { workspaceFor } from '../../runtime/requirements.ts';
import { statePaths } from '../../store/layout.ts';
import type { Snapshot } from '../../store/reader.ts';
import type { Transaction } from '../../store/transaction.ts';
import type { Intake, LoopRequest, SourceEvent } from '../events.ts';
import { NO_REQUESTS } from '../events.ts';
import { WORKSPACE_NEEDS } from './base-checkout.ts';
import type { ProbeFinding } from './finders.ts';
import { FINDERS } from './finders.ts';
import type { Prober } from './index.ts';

const MOST_FINDINGS = 2000;

/** A finding that was rejected keeps its loop for ever. One that was fixed, went away and came back gets a new one. */
function loopIdFor(state: Snapshot, probe: string, key: string): string {
  const idOf = (recurrence: number): string => loopId(`probe:${probe}:${key}:${recurrence}`);
  let recurrence = 0;
  while (state.loop(idOf(recurrence))?.status === 'done') recurrence++;
  // A clone does not know what the probe last found, so it cannot tell that a finding has been away.
  const isFirstLook = !state.read(statePaths.probe(probe));
  const keepsDoneLoop = isFirstLook && recurrence > 0 && !state.loop(idOf(recurrence));
  return idOf(keepsDoneLoop ? recurrence - 1 : recurrence);
}

const decisionHint = (id: string): string => `Run \`loop accept ${id}\` or \`loop reject ${id}\`.`;

function announceProposals(tx: Transaction, name: string, findings: number, loops: Loop[]): void {
  tx.log('probed', null, `Probe ${name} has ${plural(findings, 'finding')}, ${loops.length} newly proposed`);
  closeIncident(tx, 'probe', name);
  if (!loops.length) return;
  const entries = loops.map(({ id, title }) => `${title}\n${decisionHint(id)}`);
  notify(tx, { kind: 'proposal', text: [`The probe ${name} proposes:`, ...entries].join('\n\n') });
}

/** Asks for a loop for each finding that has none, up to the probe's `most`. The rest wait for its next run. */
function acceptFindings(
  executors: ExecutorTable,
  tx: Transaction,
  name: string,
  config: ProbeConfig,
  findings: ProbeFinding[],
): Intake {
  const presentBefore = tx.read(statePaths.probe(name))?.present ?? {};
  const present: Record<string, string> = {};
  const requests = new Map<string, LoopRequest>();
  for (const { key, text, isCodeChange, untrusted } of findings.slice(0, MOST_FINDINGS)) {
    const id = presentBefore[shortHash(key)] ?? loopIdFor(tx, name, key);
    if (!tx.loop(id) && !requests.has(id)) {
      if (requests.size >= config.most) continue;
      const executor = isCodeChange ? executors.requireDefaultFor('code change').name : undefined;
      const request = { text, executor, workspace: config.workspace };
      const event: Event = { id, received_at: tx.at, origin: { source: 'probe', name }, request };
      const suggestion = { why: `Proposed by the probe ${name}.`, hint: decisionHint(id) };
      requests.set(id, { event, untrusted, suggestion });
    }
    present[shortHash(key)] = id;
  }
  tx.put(statePaths.probe(name), { name, last: tx.at, present });
  return {
    requests: [...requests.values()],
    acknowledge: (loops) => announceProposals(tx, name, findings.length, loops),
  };
}

function acceptFailure(tx: Transaction, name: string, problem: string, hint?: string): Intake {
  const present = tx.read(statePaths.probe(name))?.present ?? {};
  tx.put(statePaths.probe(name), { name, last: tx.at, present });
  tx.log('probed', null, `Probe ${name} could not look`);
  const message = `The probe ${name} is broken: ${problem}`;
  openIncident(tx, {
    code: 'probe',
    subject: name,
    message,
    hint: hint ?? `Mend it, then run \`loop probe ${name}\`.`,
  });
  return NO_REQUESTS;
}

/** `problem` says why the probe could not look, if it could not. Its event then records that. */
export async function runProbe(
  { settings, callExecutor, activity }: Prober,
  name: string,
  config: ProbeConfig,
): Promise<{ event: SourceEvent; problem: string | null }> {
  const workspace = workspaceFor(settings, config.workspace);
  const subject = subjectWithoutAttempt(`probe ${name}`, workspace);
  const call = {
    executor: { needs: WORKSPACE_NEEDS },
    subject,
    limit: checkLimit(settings.config.policies, 'The probe'),
  };
  const outcome = await callExecutor(call, async (tools) => {
    if (!workspace) throw new Error('It has no workspace.');
    return { kind: 'found' as const, findings: await FINDERS[config.kind](workspace, config, tools) };
  });
  activity.end(subject.loop);
  if (outcome.kind === 'found') {
    const { findings } = outcome;
    return { event: { accept: (tx) => acceptFindings(settings.executors, tx, name, config, findings) }, problem: null };
  }
  const problem = oneLine(outcome.message, 500);
  return { event: { accept: (tx) => acceptFailure(tx, name, problem, outcome.hint) }, problem };
}
