/** Connects a call's context to the store, so that no capability has to see the store itself. */

import type { TranscriptStart } from '../../schemas/index.ts';
import { sumOf } from '../base/lists.ts';
import { holderOf } from '../base/processes.ts';
import { instant } from '../base/time.ts';
import type { AgentUsage, CallContext, Spending, Subject, Trust } from '../capabilities/context.ts';
import { pauseAgent, pauseOf, unpauseAgent } from '../loops/agent-pauses.ts';
import { addRemark } from '../loops/remarks.ts';
import type { Payer } from '../loops/spending.ts';
import { availableToLoop, reserveCall, settleCall, spendOnDay } from '../loops/spending.ts';
import { markUntrusted, ownersWords } from '../loops/trust.ts';
import { createArtifacts } from '../store/artifacts.ts';
import type { Store } from '../store/store.ts';
import { type AppendLine, createTranscriptFile } from '../store/transcripts.ts';
import type { Settings } from './settings.ts';
import { createTranscript } from './transcript.ts';

export function createAgentUsage(store: Store): AgentUsage {
  return {
    pauseOf: (agent) => pauseOf(store.refresh(), agent),
    runsToday(agent) {
      const today = spendOnDay(store.refresh(), instant(store.clock.now()));
      const lines = today.filter(({ kind, name }) => kind === 'agent' && name === agent);
      return sumOf(lines.map(({ calls }) => calls));
    },
  };
}

/** The budget is read at each reservation, so that raising it helps a call that is already under way. */
function createSpending(store: Store, settings: Settings, payer: Payer): Spending {
  return {
    available: () => store.transact((tx) => availableToLoop(tx, payer.loop, settings.config.policies)),
    reserve: (planned) => store.transact((tx) => reserveCall(tx, payer, planned, settings.config.policies)),
    settle: (call, outcome) => store.transact((tx) => settleCall(tx, payer.attempt, call, outcome)),
    settleAgentRun: (call, outcome, pause) =>
      store.transact((tx) => {
        settleCall(tx, payer.attempt, call, outcome);
        if (pause) pauseAgent(tx, call.name, pause);
        else unpauseAgent(tx, call.name);
      }),
  };
}

function createTrust(store: Store, { loop, untrusted }: Subject): Trust {
  return {
    markUntrusted: (source) => store.transact((tx) => markUntrusted(tx, loop, source)),
    isUntrusted: () => untrusted || (store.loop(loop)?.untrusted ?? false),
    ownersWords: () => ownersWords(store, loop),
  };
}

/** A run for a command that has no loop, such as `loop verify`, gives progress and keeps nothing. */
function startTranscriptFile(
  store: Store,
  subject: Subject,
  run: Pick<TranscriptStart, 'agent' | 'role' | 'brief'>,
): AppendLine {
  if (!store.loop(subject.loop)) return () => undefined;
  const started_at = instant(store.clock.now());
  const start = { ...run, action: subject.attempt, started_at, holder: holderOf(process.pid) };
  return createTranscriptFile(store.folder, subject.loop, start);
}

export function createCallContext(
  store: Store,
  settings: Settings,
  call: Pick<CallContext, 'subject' | 'signal' | 'deadline' | 'scratch' | 'progress' | 'onEnd'>,
  spending = createSpending(store, settings, call.subject),
): CallContext {
  const { home, config, env, secrets } = settings;
  const { subject } = call;
  return {
    ...call,
    home,
    config,
    env,
    secrets,
    clock: store.clock,
    artifacts: createArtifacts(store.folder, secrets.redact),
    spending,
    agentUsage: createAgentUsage(store),
    trust: createTrust(store, subject),
    openTranscript(agent, role = null, brief = undefined) {
      const { clock } = store;
      const append = startTranscriptFile(store, subject, { agent, role, brief });
      const transcript = createTranscript({ agent, append, clock, redact: secrets.redact, progress: call.progress });
      call.onEnd(() => transcript.close());
      return transcript;
    },
    async openVectors(model, fingerprint) {
      const { VectorFiles } = await import('../store/vectors.ts');
      return new VectorFiles(store.work, model, fingerprint);
    },
    remark: (text) => store.transact((tx) => addRemark(tx, subject.loop, secrets.redact(text))),
  };
}
