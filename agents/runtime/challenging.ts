/** Has a second agent try to break a result that has passed its checks, and tries each of its objections. */

import type { Challenger, Contested } from '../../executors/challenge.ts';
import type { Executor, Tools } from '../../executors/contract.ts';
import { needsSetup, Setback } from '../../executors/contract.ts';
import { withoutProof } from '../../executors/shared/check.ts';
import type {
  Action,
  AgentsConfig,
  Blocked,
  Check,
  Failed,
  Heard,
  Objection,
  Produced,
  SentChallenge,
} from '../../schemas/index.ts';
import { digestOf } from '../base/hashing.ts';
import type { EarlierObjections } from '../loops/earlier-verdicts.ts';
import type { TimeLimit } from '../policy/limits.ts';
import { challengeLimit, checkLimit } from '../policy/limits.ts';
import type { TriedObjection } from '../policy/objections.ts';
import { checkOfNoChallenge, checkOfObjection, confirmChecks } from '../policy/objections.ts';
import { INTERRUPTED } from '../policy/recovery.ts';
import type { CallExecutor, ExecutorCall } from './caller.ts';
import type { Settings } from './settings.ts';

const MOST_OBJECTIONS = 8;

/** The means to have a worker run the challenger, for a verification that stops meanwhile and is taken up again. */
export interface WorkerHearing {
  /** Runs a step of verifying, unless it was run before the challenge was handed over. Its value must be JSON. */
  once<Value>(step: string, run: () => Promise<Value>): Promise<Value>;
  /** The worker's answer. If there is none yet, it has the loop wait for one, and throws a `Setback`. */
  hear(challenge: SentChallenge): Promise<Heard | Failed | Blocked>;
}

/** A result to be challenged, and the means to do it. */
export interface Hearing extends Omit<Contested<Action, Produced>, 'earlier'> {
  settings: Settings;
  callExecutor: CallExecutor;
  call: Pick<ExecutorCall, 'subject' | 'lease' | 'stop' | 'spending'>;
  executor: Executor;
  /** Who may be asked for an opinion of it. */
  roles: Pick<AgentsConfig['roles'], 'challenger' | 'verifier'>;
  history: EarlierObjections;
  /** Given if the challenger runs on a worker. */
  worker?: WorkerHearing;
}

type Challenging = NonNullable<Executor['challenge']>;

export function runOnce<Value>(
  { worker }: Pick<Hearing, 'worker'>,
  step: string,
  run: () => Promise<Value>,
): Promise<Value> {
  return worker ? worker.once(step, run) : run();
}

/** Whether the challenger is none of this home's own agents, and so can be only a worker's. */
export function isChallengerRemote({ agents, roles }: AgentsConfig): boolean {
  return roles.challenger?.every((name) => !Object.hasOwn(agents, name)) ?? false;
}

const contestedIn = ({ action, result, request, checks, history }: Hearing): Contested<Action, Produced> => ({
  action,
  result,
  request,
  checks,
  earlier: history.objections,
});

/** Anything else that goes wrong is the challenge's own trouble. An interruption has the result verified again. */
function rethrowInterruption(outcome: Failed | Blocked): void {
  if (outcome.kind === 'failed' && outcome.code === INTERRUPTED.code) throw new Setback(outcome);
}

function createChallenger({ agents }: Tools<'agents'>, agent: string, { workspace }: Action): Challenger {
  return async (task) => {
    const run = await agents.run({ ...task, agent, workspace, role: 'challenger' });
    const given = run.objections ?? [];
    const objections = given
      .slice(0, MOST_OBJECTIONS)
      .map(({ claim, command, quote, source }): Objection => ({ claim, command, quote, source }));
    if (run.setback) return { objections, trouble: run.setback.message };
    if (run.reportFault) return { objections, trouble: run.reportFault };
    if (!run.objections) return { objections, trouble: `${agent} wrote no report.` };
    if (given.length === objections.length) return { objections };
    return { objections, trouble: `Only the first ${MOST_OBJECTIONS} of its ${given.length} objections were tried.` };
  };
}

/** Runs the challenger on this machine, which may be a worker. */
export function inviteChallenger(
  { callExecutor, call, executor, action }: Pick<Hearing, 'callExecutor' | 'call' | 'executor' | 'action'>,
  challenging: Challenging,
  { challengers, ...contested }: SentChallenge,
  limit: TimeLimit,
): Promise<Heard | Failed | Blocked> {
  const needs = [...new Set([...executor.needs, 'agents', 'prompts', 'scratch'] as const)];
  // The agent must be here, even if the executor's attempts go to workers. So the executor is not named.
  const caller = { needs, pathFields: executor.pathFields, identifiers: executor.identifiers };
  return callExecutor({ ...call, executor: caller, limit }, async (tools): Promise<Heard> => {
    // If none is available, running the first says why.
    const agent = challengers.find((name) => !tools.agents.unavailable(name)) ?? challengers[0] ?? '';
    const challenge = await challenging.invite({ action, ...contested }, createChallenger(tools, agent, action), tools);
    tools.signal.throwIfAborted();
    return { kind: 'heard', agent, ...challenge };
  });
}

async function askChallenger(hearing: Hearing, challenging: Challenging): Promise<Heard | Failed | Blocked> {
  const { settings, worker, result, request, checks, history, roles } = hearing;
  const { challenger: challengers = [] } = roles;
  const challenge = { challengers, result, request, checks, earlier: history.objections };
  if (worker) return worker.hear(challenge);
  if (isChallengerRemote(settings.config.agents)) {
    const message = `This home has no agent named ${challengers.join(' or ')}, and workers challenge only what workers made.`;
    return needsSetup(message, 'Set up an agent here, and name it in roles.challenger in config/agents.yaml.');
  }
  const heard = await inviteChallenger(hearing, challenging, challenge, challengeLimit(settings.config.policies));
  if (heard.kind !== 'heard') rethrowInterruption(heard);
  return heard;
}

async function hearChallenger(hearing: Hearing, challenging: Challenging): Promise<Heard> {
  const heard = await askChallenger(hearing, challenging);
  if (heard.kind === 'heard') return heard;
  return { kind: 'heard', agent: '', objections: [], trouble: [heard.message, heard.hint].filter(Boolean).join(' ') };
}

async function tryObjections(
  hearing: Hearing,
  challenging: Challenging,
  objections: Objection[],
): Promise<TriedObjection[]> {
  if (!objections.length) return [];
  const { settings, callExecutor, call, executor } = hearing;
  const needs = [...new Set([...executor.needs, 'prompts', 'scratch'] as const)];
  const limit = checkLimit(settings.config.policies, 'Trying the objections');
  const examined = await callExecutor({ ...call, executor: { ...executor, needs }, limit }, async (tools) => {
    return { kind: 'examined' as const, rulings: await challenging.examine(objections, contestedIn(hearing), tools) };
  });
  if (examined.kind !== 'examined') rethrowInterruption(examined);
  return objections.map((objection, index) => {
    const ruling = examined.kind === 'examined' ? examined.rulings[index] : undefined;
    if (ruling) return { objection, ...ruling };
    const cause = examined.kind === 'examined' ? 'The executor gave no ruling.' : examined.message;
    return { objection, outcome: 'undecided', reason: `It could not be tried. ${cause}` };
  });
}

/** If the author has handed in again a result that was objected to, it has had its say, and the owner decides. */
const mayGoBackToAuthor = ({ history, result }: Hearing): boolean => !history.outputs.includes(digestOf(result.output));

/** A command shows by itself whether its fault was mended. */
async function retryEarlierCommands(hearing: Hearing, challenging: Challenging): Promise<Check[]> {
  const withCommands = hearing.history.objections.filter(({ command }) => command);
  const tried = await tryObjections(hearing, challenging, withCommands);
  return tried.map((each) => {
    const reason = each.outcome === 'falls' ? 'That has been mended.' : each.reason;
    return checkOfObjection({ ...each, reason }, mayGoBackToAuthor(hearing));
  });
}

/** A quote is there to be found whatever the author does, so only a new challenge can say that it has been met. */
function keepEarlierQuotes({ history }: Hearing): Check[] {
  const reason = 'That was said of an earlier attempt, and no challenger has looked at this one.';
  const quoted = history.latest.filter(({ command }) => !command);
  return quoted.map((objection) => checkOfObjection({ objection, outcome: 'stands', reason }, false));
}

const anyStands = (objectionChecks: Check[]): boolean => objectionChecks.some(({ outcome }) => outcome === 'review');

function addObjections(checks: Check[], objectionChecks: Check[]): Check[] {
  return [...(anyStands(objectionChecks) ? withoutProof(checks) : checks), ...objectionChecks];
}

/**
 * Returns the result's checks as the challenge leaves them. It throws a `Setback` only if it was interrupted, or
 * must wait for a worker.
 */
export async function challengeResult(hearing: Hearing): Promise<Check[]> {
  const { executor, action, result, roles } = hearing;
  const challenging = executor.challenge;
  if (!challenging || challenging.applies?.(action, result) === false) return hearing.checks;

  const earlier = await runOnce(hearing, 'earlier objections', () => retryEarlierCommands(hearing, challenging));
  const checks = addObjections(hearing.checks, earlier);
  // Another challenge would be paid for, and could not change the outcome.
  if (anyStands(earlier)) return checks;
  if (!roles.challenger) return addObjections(checks, keepEarlierQuotes(hearing));

  const { agent, objections, trouble } = await hearChallenger(hearing, challenging);
  const tried = await tryObjections(hearing, challenging, objections);
  const latest = tried.map((each) => checkOfObjection(each, mayGoBackToAuthor(hearing)));
  if (anyStands(latest)) return addObjections(checks, latest);

  const hasUntried = tried.some(({ outcome }) => outcome === 'untried');
  const cause = trouble ?? (hasUntried ? 'One of its objections gives nothing to try.' : undefined);
  if (!cause) return confirmChecks([...checks, ...latest], agent, objections.length);
  return [...addObjections(checks, [...latest, ...keepEarlierQuotes(hearing)]), checkOfNoChallenge(cause)];
}
