/** The home's own executors: a manifest, and commands in any language that take and give JSON inside the sandbox. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Finished } from '../../executors/capabilities/sandbox.ts';
import { type Effect, type Executor, failed, needsSetup, Setback, type Tools } from '../../executors/contract.ts';
import { howItFailed } from '../../executors/shared/check.ts';
import { compileUserSchema } from '../../executors/shared/user-schema.ts';
import type { Action, Data, Manifest, SchemaName, Shapes } from '../../schemas/index.ts';
import { flushFileSystem, namesIn, readRegular } from '../base/disk.ts';
import { asLoopError, type LoopError, messageOf } from '../base/errors.ts';
import { digestOf, sha256 } from '../base/hashing.ts';
import type { Env } from '../base/programs.ts';
import { conform } from '../base/validation.ts';
import { readUserFile, UserDocument } from '../config/document.ts';

type Needs = 'sandbox';
type Reach = Pick<Manifest, 'hosts' | 'secrets'> & { writes_workspace?: boolean };

/** EX_TEMPFAIL, by which a perform command says that it did nothing. */
const DID_NOTHING = 75;

function parsed<Name extends SchemaName>(schema: Name, finished: Finished): Shapes[Name] {
  const setback = (message: string): Setback =>
    new Setback(failed({ code: 'command_failed', message, retryable: true }));
  if (finished.exitCode) throw setback(howItFailed(finished));
  let value: unknown;
  try {
    value = JSON.parse(finished.stdout);
  } catch {
    throw setback(`Its standard output is not one JSON value: ${finished.stdout.slice(0, 200)}`);
  }
  const fault = conform(schema, value);
  if (fault) throw setback(`In what it printed, ${fault.message}`);
  return value as Shapes[Name];
}

/** An approval is for the code that will act on it, too. */
const codeDigest = (folder: string): string =>
  digestOf(
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .sort()
      .map((name) => [name, sha256(readRegular(join(folder, name)) ?? '')]),
  );

type Run = (
  command: string[],
  action: Action,
  output: Data | undefined,
  tools: Tools<Needs>,
  reach?: Reach,
) => Promise<Finished>;

/** A receipt may be written only once the effect is on disk, and which files a command wrote is not known. */
async function flushWorkspace({ workspace }: Action): Promise<void> {
  if (workspace) await flushFileSystem(workspace.path);
}

const effectOf = (effect: NonNullable<Manifest['effect']>, folder: string, run: Run): Effect<Needs> => ({
  reports: [],
  async describe(action, { output }, tools) {
    const { says } = parsed('replies-describe', await run(effect.describe, action, output, tools));
    const binds = {
      says,
      input: action.input,
      output,
      workspace: action.workspace?.path ?? null,
      code: codeDigest(folder),
    };
    return says ? { says, binds, parts: [{}], approval: effect.approval } : null;
  },
  async perform({ action, result }, tools) {
    const finished = await run(effect.perform, action, result.output, tools, effect);
    if (finished.exitCode)
      return { kind: finished.exitCode === DID_NOTHING ? 'not_done' : 'unknown', message: howItFailed(finished) };
    if (effect.writes_workspace) await flushWorkspace(action);
    return { kind: 'done', detail: { printed: finished.stdout.slice(-4000) } };
  },
  async happened({ action, result }, tools) {
    const { happened } = effect.happened
      ? parsed(
          'replies-happened',
          await run(effect.happened, action, result.output, tools, { ...effect, writes_workspace: false }),
        )
      : { happened: null };
    if (happened && effect.writes_workspace) await flushWorkspace(action);
    return happened ? { kind: 'yes', detail: {} } : { kind: happened === false ? 'no' : 'unknown' };
  },
});

function fromManifest(name: string, folder: string, manifest: Manifest, env: () => Env): Executor<Needs> {
  const run: Run = (command, { loop, text, brief, input, workspace }, output, { sandbox }, reach = manifest) => {
    const paths = workspace ? [workspace.path] : [];
    const stdin = JSON.stringify({ loop, text, brief, input, output, workspace: workspace?.path ?? null });
    const secrets = Object.fromEntries(reach.secrets.map((variable) => [variable, env()[variable] ?? '']));
    return sandbox.run({
      command,
      cwd: folder,
      stdin,
      env: secrets,
      hosts: reach.hosts,
      workspace,
      read: paths,
      write: reach.writes_workspace ? paths : [],
    });
  };
  const { description, examples, input, output, effect, hosts } = manifest;
  return {
    name,
    description,
    examples,
    input,
    output,
    needs: ['sandbox'],
    takes: [],
    foresee: () => ({ effect: effect?.approval, untrusted: hosts.length > 0 }),
    async prepare({ brief }, { sandbox }) {
      const unset = [...manifest.secrets, ...(effect?.secrets ?? [])].find((variable) => !env()[variable]);
      if (unset)
        return needsSetup(`The ${name} executor needs ${unset}, which is not set.`, 'Put it in the home’s .env.');
      return sandbox.unavailable() ?? { kind: 'prepared', brief, checks: [manifest.verify.join(' ')], plan: {} };
    },
    async execute(action, tools) {
      const reply = parsed('replies-execute', await run(manifest.execute, action, undefined, tools));
      if (reply.question) return { kind: 'question', question: reply.question };
      if (reply.error || !reply.output)
        return failed({
          code: 'command_failed',
          message: reply.error ?? 'It gave no output.',
          retryable: reply.retryable ?? false,
        });
      const marks = { untrusted: hosts.length > 0, local: action.workspace !== null };
      return {
        kind: 'produced',
        summary: reply.summary ?? JSON.stringify(reply.output, null, 2),
        output: reply.output,
        evidence: [],
        ...marks,
      };
    },
    verify: async (action, result, tools) =>
      parsed('replies-verify', await run(manifest.verify, action, result.output, tools)).checks,
    effect: effect && effectOf(effect, folder, run),
  };
}

/** Undefined if the folder has no manifest. */
function loadExecutor(name: string, folder: string, env: () => Env, taken: string[]): Executor | undefined {
  const file = join(folder, 'executor.yaml');
  const bytes = readUserFile(file);
  if (bytes === undefined) return undefined;
  const document = new UserDocument(file, bytes, 'bad_config');
  if (taken.includes(name))
    throw document.error({
      path: [],
      message: `"${name}" is the name of a built-in executor.`,
      hint: 'Rename its folder.',
    });
  const manifest = document.as('manifest');
  // Compiling a schema is slow, so it waits until the executor is used.
  const checked = (key: 'input' | 'output'): Data => {
    try {
      compileUserSchema(manifest[key]);
      return manifest[key];
    } catch (error) {
      throw document.error({ path: [key], message: `${messageOf(error)}.`, hint: 'Write a JSON Schema.' });
    }
  };
  return Object.defineProperties(fromManifest(name, folder, manifest, env), {
    input: { get: () => checked('input') },
    output: { get: () => checked('output') },
  }) as Executor;
}

/** One that cannot be loaded keeps no other from it. */
export function homeExecutors(
  home: string,
  env: () => Env,
  taken: string[],
): { executors: Executor[]; broken: Map<string, LoopError> } {
  const executors: Executor[] = [];
  const broken = new Map<string, LoopError>();
  for (const name of namesIn(join(home, 'executors'))) {
    try {
      const executor = loadExecutor(name, join(home, 'executors', name), env, taken);
      if (executor) executors.push(executor);
    } catch (error) {
      broken.set(name, asLoopError(error));
    }
  }
  return { executors, broken };
}
