/** Runs one agent's program in the sandbox. */

import type { Confined, Finished } from '../../../executors/capabilities/sandbox.ts';
import { dollars } from '../../../schemas/wording.ts';
import type { CallContext, Transcript } from '../context.ts';
import { createSandbox } from '../sandbox/index.ts';
import { KILLED_EXIT_CODE } from '../sandbox/launch.ts';
import type { AgentReport } from './adapter.ts';
import { costOfRun, totalTokens, type Usage } from './cost.ts';
import { followEventFiles } from './event-files.ts';
import { type AgentFailure, deniedHostIn, refusedArgumentIn } from './failures.ts';
import { clearHome, prepareJob } from './job.ts';
import { lendLogin } from './lending.ts';
import { watchTokens } from './login-secrets.ts';
import { RunObserver } from './observer.ts';
import type { AgentProfile } from './profile.ts';
import type { Assignment } from './report.ts';

const POLL_MS = 200;

export interface ProgramRun {
  profile: AgentProfile;
  task: Assignment;
  transcript: Transcript;
  /** What has been reserved for it, if it is paid for. */
  maxUsd?: number;
}

export interface ProgramResult {
  answer: string;
  usage: Usage;
  failure?: AgentFailure;
  log: string;
  /** Its login was renewed by another run, or by the owner, while it ran. */
  wasRenewedElsewhere: boolean;
}

/** How the program ended, and any failure that its events do not show. */
export type Ending = Pick<Finished, 'exitCode' | 'denied' | 'deniedHosts'> & { failure?: AgentFailure };

const STOPPED: Ending = { exitCode: KILLED_EXIT_CODE, denied: [] };

/** `pending` collects the work that the observer starts, which must be awaited. */
function createObserver(
  context: CallContext,
  run: ProgramRun,
  pending: Promise<unknown>[],
  learnTokens: () => void,
): RunObserver {
  const { profile, transcript, maxUsd } = run;
  const { clock, trust, secrets } = context;

  async function stopIfOverBudget(limit: number): Promise<void> {
    const { usd, model } = observer.read(STOPPED);
    const cost = await costOfRun(profile.config, { usd, model, requests: [...observer.narrator.requests] });
    if (cost === undefined || cost < limit) return;
    observer.stop({ kind: 'budget', message: `It has spent the ${dollars(limit)} that was reserved for it.` });
  }

  function track(work: Promise<unknown>): void {
    // A failure is thrown when the work is awaited, and is not unhandled until then.
    work.catch(() => {});
    pending.push(work);
  }

  const observer = new RunObserver({
    adapter: profile.adapter,
    transcript,
    clock,
    redact(line) {
      learnTokens();
      return secrets.redact(line);
    },
    beforeRequest() {
      if (maxUsd) track(stopIfOverBudget(maxUsd));
    },
    onWebAccess: (source) => track(trust.markUntrusted(source)),
  });
  return observer;
}

async function runToEnd(context: CallContext, run: ProgramRun, job: Confined, observer: RunObserver): Promise<Ending> {
  const { profile, task } = run;
  const { eventFolder } = profile.adapter;
  const newLines = eventFolder && job.home ? followEventFiles(job.home, eventFolder) : () => [];
  const poll = (): void => {
    for (const line of newLines()) observer.addFileLine(line);
    observer.checkPatience();
  };
  const signal = AbortSignal.any([context.signal, observer.signal]);
  const timer = setInterval(poll, POLL_MS);
  try {
    if (profile.config.kind === 'acp') {
      const { runAcpSession } = await import('./acp-session.ts');
      return await runAcpSession({ ...context, signal }, { job, profile, brief: task.brief, observer });
    }
    const onLine = (line: string, stream: 'stdout' | 'stderr'): undefined => {
      // What it wrote to its files before this line belongs before it in the transcript.
      if (stream === 'stdout') poll();
      observer.addLine(line, stream);
    };
    // Only events can give a reason to stop. Without any, the call's own sandbox will do, which may be warm already.
    const sandbox = createSandbox(profile.adapter.createTranscriber ? { ...context, signal } : context);
    return await sandbox.run({ ...job, stdin: task.brief, onLine });
  } catch (error) {
    // An agent that is stopped has still said something, and the account of the failure needs that.
    if (signal.aborted) return STOPPED;
    throw error;
  } finally {
    clearInterval(timer);
    for (const line of newLines()) observer.addFileLine(line);
    observer.narrator.flush();
  }
}

function explainFailure(
  run: ProgramRun,
  observer: RunObserver,
  ending: Ending,
  report: AgentReport,
): AgentFailure | undefined {
  const hasFinished = !report.failure && !ending.failure && ending.exitCode === 0;
  if (hasFinished) return undefined;
  if (observer.signal.aborted) return observer.signal.reason as AgentFailure;
  const failure = ending.failure ?? report.failure;
  // A `command` gives no events, so nothing tells how far it got.
  if (!failure || !run.profile.adapter.createTranscriber) return failure;
  if (observer.narrator.hasWorked) {
    // By now its own commands may have been denied a host, so only an answer of 403 can be the proxy's.
    return (failure.status === 403 && deniedHostIn(failure, ending.deniedHosts)) || failure;
  }
  const refusal = failure.kind === 'crash' ? refusedArgumentIn(observer.log.toString()) : undefined;
  return refusal ?? deniedHostIn(failure, ending.deniedHosts) ?? failure;
}

function resultOf(run: ProgramRun, observer: RunObserver, ending: Ending): Omit<ProgramResult, 'wasRenewedElsewhere'> {
  const { narrator } = observer;
  const report = observer.read(ending);
  const failure = explainFailure(run, observer, ending, report);
  // A program that ends well without a word that we know may have worked all the same.
  const isUnderstood = run.profile.adapter.createTranscriber && (failure?.kind !== 'crash' || ending.exitCode !== 0);
  const isFree = Boolean(failure && isUnderstood && !narrator.hasWorked);
  const usage: Usage = { ...report, requests: narrator.requests, isFree };
  const total = totalTokens(usage);
  if (total && !narrator.requests.length) run.transcript.add({ kind: 'tokens', tokens: total });
  return { answer: report.answer ?? narrator.lastWords.trim(), usage, failure, log: observer.log.toString() };
}

export async function runProcess(context: CallContext, run: ProgramRun): Promise<ProgramResult> {
  const { profile, task, maxUsd } = run;
  const home = task.home ?? context.scratch.folder();
  const pending: Promise<unknown>[] = [];
  const learnTokens = watchTokens(profile, home, context.secrets);
  const observer = createObserver(context, run, pending, learnTokens);
  try {
    const job = prepareJob(context, profile, task, { home, maxUsd });
    const takeLoginBack = lendLogin(profile, home);
    learnTokens();
    const ending = await runToEnd(context, run, job, observer).catch(async (error) => {
      await takeLoginBack();
      throw error;
    });
    learnTokens();
    const { wasRenewedElsewhere, fault } = await takeLoginBack();
    if (fault) await context.remark(`If the agent renewed ${profile.login?.original}, that was not saved. ${fault}`);
    await Promise.all(pending);
    return { ...resultOf(run, observer, ending), wasRenewedElsewhere };
  } finally {
    clearHome(profile, home);
  }
}
