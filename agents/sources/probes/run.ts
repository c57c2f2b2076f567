import { code } from '../../../executors/code/index.ts';
import type { ProbeConfig, ProbeView } from '../../../schemas/index.ts';
import { loopId, shortHash } from '../../base/hashing.ts';
import { oneLine, plural } from '../../base/text.ts';
import { findWorkspace } from '../../config/workspaces.ts';
import { createLoop } from '../../loops/lifecycle.ts';
import { closeIncidents, notify, openIncident } from '../../loops/notices.ts';
import { timeouts } from '../../policy/limits.ts';
import { draftLoop } from '../../requests/drafting.ts';
import { supervised } from '../../runtime/caller.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { statePaths } from '../../store/layout.ts';
import type { Transaction } from '../../store/transaction.ts';
import { FINDERS, type Finding } from './finders.ts';

/** A finding that was rejected keeps its loop for ever. One that was fixed, went away and came back gets a new one. */
function idFor(tx: Transaction, name: string, key: string): string {
  for (let time = 0; ; time++) {
    const id = loopId(`probe:${name}:${key}:${time}`);
    if (tx.loop(id)?.status !== 'done') return id;
  }
}

function propose(runtime: Runtime, tx: Transaction, name: string, config: ProbeConfig, findings: Finding[]): string[] {
  const before = tx.read(statePaths.probe(name))?.present ?? {};
  const [present, lines, proposed]: [Record<string, string>, string[], string[]] = [{}, [], []];
  for (const { key, text, executor, untrusted = false } of findings.slice(0, 2000)) {
    const id = before[shortHash(key)] ?? idFor(tx, name, key);
    if (!tx.loop(id)) {
      if (proposed.length >= config.most) continue;
      const draft = draftLoop(runtime, tx, {
        id,
        received_at: tx.at,
        origin: { source: 'probe', name },
        request: { text, executor, workspace: config.workspace },
      });
      const hint = `Run \`loop accept ${id}\` or \`loop reject ${id}\`.`;
      lines.push(
        `${createLoop(tx, { ...draft, untrusted }, { type: 'propose', why: `Proposed by the probe ${name}.`, hint }).title}\n${hint}`,
      );
      proposed.push(id);
    }
    present[shortHash(key)] = id;
  }
  tx.put(statePaths.probe(name), { name, last: tx.at, present });
  tx.log('probed', null, `Probe ${name} has ${plural(findings.length, 'finding')}, ${proposed.length} newly proposed`);
  closeIncidents(tx, ({ code, subject }) => code === 'probe' && subject === name);
  if (proposed.length) notify(tx, { kind: 'proposal', text: [`The probe ${name} proposes:`, ...lines].join('\n\n') });
  return proposed;
}

export async function runProbe(runtime: Runtime, name: string, config: ProbeConfig): Promise<ProbeView[number]> {
  const { loops, policies } = runtime.config;
  const reference = config.workspace ?? loops.default_workspace;
  const workspace = reference ? findWorkspace(runtime.home, loops, reference) : null;
  const subject = { loop: `probe ${name}`, attempt: 0, input: {}, workspace, untrusted: false };
  const outcome = await supervised(
    runtime,
    { executor: code, subject, timeoutMs: timeouts(policies, code.name).check },
    async (tools) => {
      if (!workspace) throw new Error('It has no workspace.');
      return { kind: 'found' as const, findings: await FINDERS[config.kind](workspace, config, tools) };
    },
  );
  runtime.doing.delete(subject.loop);
  return runtime.store.transact((tx) => {
    if (outcome.kind === 'found')
      return { name, proposed: propose(runtime, tx, name, config, outcome.findings), problem: null };
    const problem = oneLine(outcome.message, 500);
    tx.put(statePaths.probe(name), { present: {}, ...tx.read(statePaths.probe(name)), name, last: tx.at });
    tx.log('probed', null, `Probe ${name} could not look`);
    openIncident(tx, {
      code: 'probe',
      subject: name,
      message: `The probe ${name} is broken: ${problem}`,
      hint: outcome.hint ?? `Mend it, then run \`loop probe ${name}\`.`,
    });
    return { name, proposed: [], problem };
  });
}
