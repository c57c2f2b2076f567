/** An executor made from a manifest: commands in any language, which take and give JSON inside the sandbox. */

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Finished, Sandbox } from '../../executors/capabilities/sandbox.ts';
import type { Effect, Executor } from '../../executors/contract.ts';
import { failed, needsSetup, Setback } from '../../executors/contract.ts';
import { howItFailed } from '../../executors/shared/check.ts';
import type { Action, Data, Manifest, SchemaName, Shapes } from '../../schemas/index.ts';
import { flushFileSystem, readRegular } from '../base/disk.ts';
import { digestOf, sha256 } from '../base/hashing.ts';
import type { Env } from '../base/programs.ts';
import { conform } from '../base/validation.ts';

export interface CommandSource {
  name: string;
  folder: string;
  manifest: Manifest;
  /** Read at each run, since .env may have changed. */
  env(): Env;
}

/** The hosts and secrets that one command gets, and whether it may write in the workspace. */
type Permissions = Pick<Manifest, 'hosts' | 'secrets'> & { writes_workspace?: boolean };

interface CommandRun {
  command: string[];
  action: Action;
  /** What `execute` gave, for the commands that come after it. */
  output?: Data;
  /** By default the manifest's top-level `hosts` and `secrets`, with no writing. */
  permissions?: Permissions;
}

/** EX_TEMPFAIL, by which a perform command says that it did nothing. */
const DID_NOTHING = 75;

function runCommand(source: CommandSource, sandbox: Sandbox, run: CommandRun): Promise<Finished> {
  const { command, action, output } = run;
  const permissions: Permissions = run.permissions ?? source.manifest;
  const { loop, text, brief, input, workspace } = action;
  const paths = workspace ? [workspace.path] : [];
  const secrets = permissions.secrets.map((variable) => [variable, source.env()[variable] ?? '']);
  return sandbox.run({
    command,
    cwd: source.folder,
    stdin: JSON.stringify({ loop, text, brief, input, output, workspace: workspace?.path ?? null }),
    env: Object.fromEntries(secrets),
    hosts: permissions.hosts,
    workspace,
    read: paths,
    write: permissions.writes_workspace ? paths : [],
  });
}

const commandFailed = (message: string): Setback =>
  new Setback(failed({ code: 'command_failed', message, retryable: true }));

/** It throws a `Setback` if the command failed, or printed anything but one JSON value that fits the schema. */
function parseReply<Name extends SchemaName>(schema: Name, finished: Finished): Shapes[Name] {
  if (finished.exitCode) throw commandFailed(howItFailed(finished));
  let reply: Shapes[Name];
  try {
    reply = JSON.parse(finished.stdout);
  } catch {
    throw commandFailed(`Its standard output is not one JSON value: ${finished.stdout.slice(0, 200)}`);
  }
  const fault = conform(schema, reply);
  if (fault) throw commandFailed(`In what it printed, ${fault.message}`);
  return reply;
}

/** This is part of what is approved, so that a change to the executor's files calls for a new approval. */
function digestOfCode(folder: string): string {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const hashes = names.map((name) => {
    const content = readRegular(join(folder, name)) ?? '';
    return [name, sha256(content)];
  });
  return digestOf(hashes);
}

function commandEffect(source: CommandSource, effect: NonNullable<Manifest['effect']>): Effect<'sandbox'> {
  /** A receipt may be written only once the effect is on disk, and which files a command wrote is not known. */
  const flushWorkspace = async ({ workspace }: Action): Promise<void> => {
    if (workspace && effect.writes_workspace) await flushFileSystem(workspace.path);
  };
  return {
    reports: [],
    async describe(action, { output }, { sandbox }) {
      const finished = await runCommand(source, sandbox, { command: effect.describe, action, output });
      const { says } = parseReply('replies-describe', finished);
      if (!says) return null;
      const workspace = action.workspace?.path ?? null;
      const binds = { says, input: action.input, output, workspace, code: digestOfCode(source.folder) };
      return { says, binds, parts: [{}], approval: effect.approval };
    },
    async perform({ action, result: { output } }, { sandbox }) {
      const run = { command: effect.perform, action, output, permissions: effect };
      const finished = await runCommand(source, sandbox, run);
      if (finished.exitCode === DID_NOTHING) return { kind: 'not_done', message: howItFailed(finished) };
      if (finished.exitCode) return { kind: 'unknown', message: howItFailed(finished) };
      await flushWorkspace(action);
      return { kind: 'done', detail: { printed: finished.stdout.slice(-4000) } };
    },
    async happened({ action, result: { output } }, { sandbox }) {
      if (!effect.happened) return { kind: 'unknown' };
      const permissions = { ...effect, writes_workspace: false };
      const finished = await runCommand(source, sandbox, { command: effect.happened, action, output, permissions });
      const { happened } = parseReply('replies-happened', finished);
      if (happened === false) return { kind: 'no' };
      if (!happened) return { kind: 'unknown' };
      await flushWorkspace(action);
      return { kind: 'yes', detail: {} };
    },
  };
}

export function commandExecutor(source: CommandSource): Omit<Executor<'sandbox'>, 'input' | 'output'> {
  const { name, manifest } = source;
  const { description, examples, effect } = manifest;
  const untrusted = manifest.hosts.length > 0;
  return {
    name,
    description,
    examples,
    needs: ['sandbox'],
    takes: [],
    foresee: () => ({ effect: effect?.approval, untrusted }),
    async prepare({ brief }, { sandbox }) {
      const secrets = [...manifest.secrets, ...(effect?.secrets ?? [])];
      const unset = secrets.find((variable) => !source.env()[variable]);
      if (unset)
        return needsSetup(`The ${name} executor needs ${unset}, which is not set.`, 'Put it in the home’s .env.');
      const obstacle = sandbox.unavailable();
      if (obstacle) return obstacle;
      return { kind: 'prepared', brief, checks: [manifest.verify.join(' ')], plan: {} };
    },
    async execute(action, { sandbox }) {
      const finished = await runCommand(source, sandbox, { command: manifest.execute, action });
      const { question, error, output, summary, retryable = false } = parseReply('replies-execute', finished);
      if (question) return { kind: 'question', question };
      if (error || !output)
        return failed({ code: 'command_failed', message: error ?? 'It gave no output.', retryable });
      return {
        kind: 'produced',
        summary: summary ?? JSON.stringify(output, null, 2),
        output,
        evidence: [],
        untrusted,
        local: action.workspace !== null,
      };
    },
    async verify(action, { output }, { sandbox }) {
      const finished = await runCommand(source, sandbox, { command: manifest.verify, action, output });
      return parseReply('replies-verify', finished).checks;
    },
    effect: effect && commandEffect(source, effect),
  };
}
