/** Builds, for one call of an executor, just the capabilities that it declares. */

import type { Capabilities, Need, Tools } from '../../executors/contract.ts';
import { privatePaths } from '../base/paths.ts';
import { createScratch } from '../base/scratch.ts';
import { createCatalog } from '../capabilities/catalog.ts';
import type { CallContext } from '../capabilities/context.ts';
import { createPrompts } from '../capabilities/prompts.ts';
import { withoutEffects } from '../capabilities/read-only.ts';
import { createWeb } from '../capabilities/web/index.ts';
import { createMessenger } from '../channels/messenger.ts';
import { goesToWorker } from '../remote/handover.ts';
import { createArtifacts } from '../store/artifacts.ts';

function readableRoots({ executor, subject: { input, workspace } }: CallContext): string[] {
  const named = (executor.pathFields ?? []).flatMap((field) => (input[field] ?? []) as string[]);
  return [...(workspace ? [workspace.path] : []), ...named.filter((path) => path.startsWith('/'))];
}

/** What only the attempt needs is then the worker's to have. */
const isRemote = ({ runtime, executor }: CallContext): boolean => goesToWorker(runtime, executor.name ?? '');

const FACTORIES: { [Name in Need]: (setting: CallContext) => Capabilities[Name] | Promise<Capabilities[Name]> } = {
  agents: async (setting) => {
    const agents = (await import('../capabilities/coding-agents/index.ts')).createCodingAgents(setting);
    return isRemote(setting) ? { ...agents, unavailable: () => null } : agents;
  },
  artifacts: ({ runtime }) => createArtifacts(runtime.store.folder, runtime.secrets.redact),
  files: async (setting) =>
    (await import('../capabilities/files.ts')).createFiles(readableRoots(setting), privatePaths(setting.runtime.home)),
  browser: async (setting) => {
    const browser = (await import('../capabilities/browser.ts')).createBrowser(setting);
    return isRemote(setting) ? { ...browser, unavailable: async () => null } : browser;
  },
  catalog: ({ runtime }) => createCatalog(runtime),
  model: (setting) => ({
    has: (role) => setting.runtime.config.agents.roles[role] !== undefined,
    ask: async (query) => (await import('../capabilities/model/index.ts')).ask(setting, query),
  }),
  web: createWeb,
  forge: async ({ runtime }) => (await import('../capabilities/forge.ts')).createForge(runtime.env),
  git: async () => (await import('../capabilities/git.ts')).createGit(),
  messenger: ({ runtime }) => createMessenger(runtime),
  prompts: ({ runtime }) => createPrompts(runtime.home),
  sandbox: async ({ runtime, scratch, signal }) =>
    (await import('../capabilities/sandbox/index.ts')).createSandbox(runtime, scratch, signal),
  scratch: ({ scratch }) => scratch,
  secrets: ({ runtime: { secrets } }) => ({ find: secrets.find, redact: secrets.redact }),
};

export async function withTools<Value>(
  base: Omit<CallContext, 'scratch' | 'onEnd'>,
  use: (tools: Tools) => Promise<Value>,
): Promise<Value> {
  const scratch = createScratch(base.runtime.store.folder);
  const { runtime, executor, subject, signal } = base;
  const tools: Record<string, unknown> = { signal, progress: (line: string) => runtime.progress(subject.loop, line) };
  const closers: (() => unknown)[] = [];
  try {
    for (const need of executor.needs)
      tools[need] = await FACTORIES[need]({ ...base, scratch, onEnd: (close) => closers.push(close) });
    if (!base.mayAct) Object.assign(tools, withoutEffects(tools));
    return await use(tools as Tools);
  } finally {
    await Promise.allSettled(closers.map(async (close) => close()));
    await scratch.release();
  }
}
