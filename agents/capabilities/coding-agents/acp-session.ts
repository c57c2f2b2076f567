/** Gives a brief to an agent over the Agent Client Protocol. adapters/acp.ts reads what the agent sends back. */

import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type {
  AnyMessage,
  ClientContext,
  InitializeResponse,
  NewSessionResponse,
  RequestPermissionRequest,
  RequestPermissionResponse,
  Stream,
} from '@agentclientprotocol/sdk';
import { client, PROTOCOL_VERSION, RequestError } from '@agentclientprotocol/sdk';
import type { Confined, Running } from '../../../executors/capabilities/sandbox.ts';
import { SECOND } from '../../base/time.ts';
import type { CallContext } from '../context.ts';
import { createSandbox } from '../sandbox/index.ts';
import { forEachLine } from '../sandbox/output.ts';
import { keyVariableIn, objectsIn } from './adapter.ts';
import { isWebTool } from './adapters/acp.ts';
import { type AgentFailure, classify, crashOf } from './failures.ts';
import type { RunObserver } from './observer.ts';
import type { Ending } from './process.ts';
import type { AgentProfile } from './profile.ts';

/** How long an agent has to answer a cancellation, or to exit once its input is closed, before it is killed. */
const GRACE_MS = 2 * SECOND;

const AUTH_REQUIRED = -32_000;
const METHOD_NOT_FOUND = -32_601;

interface Session {
  job: Confined;
  profile: AgentProfile;
  brief: string;
  observer: RunObserver;
}

const hasCode = (error: unknown, code: number): boolean => error instanceof RequestError && error.code === code;

/** Every line goes to the observer first, so the transcript is complete when the reply to the prompt arrives. */
function connectStreams(running: Running, observer: RunObserver): Stream {
  running.stdout.setEncoding('utf8');
  running.stderr.setEncoding('utf8');
  forEachLine(running.stderr, (line) => observer.addLine(line, 'stderr'));
  let isOpen = true;
  const readable = new ReadableStream<AnyMessage>({
    start(controller) {
      forEachLine(running.stdout, (line) => {
        const message = observer.addLine(line, 'stdout');
        if (isOpen && message?.jsonrpc && 'id' in message) controller.enqueue(message as AnyMessage);
      });
      running.stdout.on('close', () => isOpen && controller.close());
    },
    cancel() {
      isOpen = false;
    },
  });
  const writable = new WritableStream<AnyMessage>({
    write(message) {
      running.stdin.write(`${JSON.stringify(message)}\n`);
    },
  });
  return { readable, writable };
}

/** The sandbox bounds what a tool can do, so everything is allowed that does not get round it. */
function decide({ toolCall, options }: RequestPermissionRequest, signal: AbortSignal): RequestPermissionResponse {
  const verb = isWebTool(toolCall) ? 'reject' : 'allow';
  const chosen =
    options.find(({ kind }) => kind === `${verb}_once`) ?? options.find(({ kind }) => kind === `${verb}_always`);
  if (signal.aborted || !chosen) return { outcome: { outcome: 'cancelled' } };
  return { outcome: { outcome: 'selected', optionId: chosen.optionId } };
}

/** Some agents use a key only when told to. Their other ways of logging in need a person. */
async function logInWithKey(agent: ClientContext, { env }: AgentProfile, greeting: InitializeResponse): Promise<void> {
  const variable = keyVariableIn(env);
  const methods = (greeting.authMethods ?? []).filter(({ id, name }) => /api.?key/i.test(`${id} ${name}`));
  const method = methods.find(({ id }) => id.replaceAll('-', '_').toUpperCase() === variable) ?? methods[0];
  if (!variable || !method) return;
  try {
    await agent.request('authenticate', { methodId: method.id });
  } catch (error) {
    // If it is not logged in by other means, it says so when it is asked for a session.
    if (!(error instanceof RequestError)) throw error;
  }
}

async function selectModel(
  agent: ClientContext,
  { sessionId, configOptions }: NewSessionResponse,
  model: string,
  { narrator }: RunObserver,
): Promise<AgentFailure | undefined> {
  const option = configOptions?.find(({ category }) => category === 'model');
  if (option?.type === 'select') {
    const choices = objectsIn(option.options).flatMap((each) => (each.options ? objectsIn(each.options) : [each]));
    const choice = choices.find(({ value, name }) => value === model || name === model);
    if (!choice) return { kind: 'model', message: `It offers ${choices.map(({ value }) => value).join(', ')}.` };
    await agent.request('session/set_config_option', { sessionId, configId: option.id, value: choice.value });
    return undefined;
  }
  try {
    // This came before configuration options, and some agents still have only it.
    await agent.request('session/set_model', { sessionId, modelId: model });
  } catch (error) {
    if (!hasCode(error, METHOD_NOT_FOUND)) throw error;
    narrator.add({ kind: 'note', text: `It cannot be told a model, so ${model} is used only to price its tokens.` });
  }
  return undefined;
}

/** The agent is offered no files and no terminal of ours, so all that it does happens inside its sandbox. */
async function converse(
  agent: ClientContext,
  session: Session,
  signal: AbortSignal,
): Promise<AgentFailure | undefined> {
  const { job, profile, brief, observer } = session;
  const greeting = await agent.request('initialize', { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} });
  if (greeting.protocolVersion !== PROTOCOL_VERSION) {
    const message = `It speaks version ${greeting.protocolVersion} of the protocol, and not ${PROTOCOL_VERSION}.`;
    return { kind: 'version', message };
  }
  await logInWithKey(agent, profile, greeting);
  const opened = await agent.request('session/new', { cwd: job.cwd, mcpServers: [] });
  const { model } = profile.config;
  const failure = model ? await selectModel(agent, opened, model, observer) : undefined;
  if (failure || signal.aborted) return failure;
  const { sessionId } = opened;
  signal.addEventListener('abort', () => agent.notify('session/cancel', { sessionId }).catch(() => {}));
  await agent.request('session/prompt', { sessionId, prompt: [{ type: 'text', text: brief }] });
  return undefined;
}

/** The protocol has no error for a limit. Some agents give the provider's HTTP status as the code. */
function failureOf({ code, message, data }: RequestError, now: number): AgentFailure {
  const text = data ? `${message} ${JSON.stringify(data)}` : message;
  const failure = classify(text, now, { status: code >= 400 && code < 600 ? code : undefined });
  return code === AUTH_REQUIRED && failure.kind === 'crash' ? { ...failure, kind: 'login' } : failure;
}

export async function runAcpSession(context: CallContext, session: Session): Promise<Ending> {
  const { signal, clock } = context;
  const { job, observer } = session;
  signal.throwIfAborted();
  // The sandbox would kill the agent at once on the call's own signal, before it could be asked to stop.
  const running = createSandbox({ ...context, signal: new AbortController().signal }).start(job);
  const stopSoon = (): Promise<void> => sleep(GRACE_MS, undefined, { ref: false }).then(running.stop);
  const hasExited = new AbortController();
  once(signal, 'abort', { signal: hasExited.signal }).then(stopSoon, () => {});
  const exited = running.exited.finally(() => hasExited.abort());

  const conversation = client({ name: 'fileloop' })
    .onRequest('session/request_permission', ({ params }) => decide(params, signal))
    .connectWith(connectStreams(running, observer), (agent) => converse(agent, session, signal))
    .catch((error) => (error instanceof RequestError ? failureOf(error, clock.now()) : ('broken' as const)))
    .finally(() => {
      running.stdin.end();
      stopSoon();
    });
  const [outcome, exitCode] = await Promise.all([conversation, exited]);
  const ending = { exitCode, denied: [], deniedHosts: [...running.deniedHosts] };
  if (outcome !== 'broken') return { ...ending, exitCode: outcome ? 1 : 0, failure: outcome };
  const output = observer.log.toString();
  return { ...ending, failure: crashOf({ ...ending, output, stdout: '', timedOut: false }) };
}
