/** Builds, for one call of an executor, just the capabilities that it declares. The large ones load on first use. */

import type { Chat } from '../../executors/capabilities/messenger.ts';
import type { Capabilities, Need, Tools } from '../../executors/contract.ts';
import { privatePaths } from '../base/paths.ts';
import type { CallContext, Subject } from '../capabilities/context.ts';
import { createPrompts } from '../capabilities/prompts.ts';
import { withoutEffects } from '../capabilities/read-only.ts';
import { createWeb } from '../capabilities/web/index.ts';
import { mainChannel } from '../channels/index.ts';
import { createMessenger } from '../channels/messenger.ts';
import { openIncident } from '../loops/notices.ts';
import { createScratchFor } from '../store/kept-folders.ts';
import { holdsFor, type Memory, readMemories } from '../store/memory.ts';
import type { Store } from '../store/store.ts';
import type { Activity } from './activity.ts';
import { createCallContext } from './call-context.ts';
import type { ExecutorCall } from './caller.ts';
import { createCatalog } from './catalog.ts';
import type { Settings } from './settings.ts';

export interface ToolParts {
  store: Store;
  settings: Settings;
  activity: Activity;
}

type Factory<Name extends Need> = (
  context: CallContext,
  home: ToolParts & Pick<ExecutorCall, 'executor'>,
) => Capabilities[Name] | Promise<Capabilities[Name]>;

/** The workspace, and the absolute paths in the input's `pathFields`. */
function readableRoots({ input, workspace }: Subject, pathFields: readonly string[] = []): string[] {
  const named = pathFields.flatMap((field) => input[field] ?? []);
  const absolute = named.filter((path): path is string => typeof path === 'string' && path.startsWith('/'));
  return workspace ? [workspace.path, ...absolute] : absolute;
}

async function reportMovedChat(store: Store, from: Chat, to: number): Promise<void> {
  const message = `The group ${from} is now ${to}, and messages follow it there.`;
  const hint = `Change its chat_id to ${to} in config/policies.yaml.`;
  await store.transact((tx) => openIncident(tx, { code: 'chat_migrated', subject: String(from), message, hint }));
}

/** For attempts that go to a worker, agents and the browser are reported as available: only the worker needs them. */
const FACTORIES: { [Name in Need]: Factory<Name> } = {
  async agents(context, { settings, executor }) {
    const { createCodingAgents } = await import('../capabilities/coding-agents/index.ts');
    const agents = createCodingAgents(context);
    return settings.goesToWorker(executor.name ?? '') ? { ...agents, unavailable: () => null } : agents;
  },
  artifacts: ({ artifacts }) => artifacts,
  async browser(context, { settings, executor }) {
    const { createBrowser } = await import('../capabilities/browser.ts');
    const browser = createBrowser(context);
    return settings.goesToWorker(executor.name ?? '') ? { ...browser, unavailable: async () => null } : browser;
  },
  async cache(context) {
    const { createCache } = await import('../capabilities/cache/index.ts');
    return createCache(context);
  },
  catalog: ({ clock }, { settings }) => createCatalog(settings, clock),
  async embeddings(context) {
    const { createEmbeddings } = await import('../capabilities/embeddings/index.ts');
    return createEmbeddings(context);
  },
  async files({ home, subject }, { executor }) {
    const { createFiles } = await import('../capabilities/files.ts');
    return createFiles(readableRoots(subject, executor.pathFields), privatePaths(home));
  },
  async forge({ env, signal }) {
    const { createForge } = await import('../capabilities/forge.ts');
    return createForge(env, signal);
  },
  async git({ env }) {
    const { createGit } = await import('../capabilities/git.ts');
    return createGit(env);
  },
  memory({ subject }, { store }) {
    let memories: Memory[] | undefined;
    function read(): Memory[] {
      memories ??= readMemories(store.folder).filter((memory) => holdsFor(memory, subject.workspace));
      return memories;
    }
    return {
      facts: () => read().filter(({ pinned }) => !pinned),
      rules: () => read().filter(({ pinned }) => pinned),
    };
  },
  messenger: ({ config }, { store, settings }) =>
    createMessenger({
      channel: mainChannel(settings.channels),
      recipients: config.policies.recipients,
      onChatMoved: (from, to) => reportMovedChat(store, from, to),
    }),
  model: (context, { store }) => ({
    has: (role) => context.config.agents.roles[role] !== undefined,
    contextTokens(role) {
      const { roles, models } = context.config.agents;
      return Math.min(...(roles[role] ?? []).map((name) => models[name]?.context_tokens ?? Infinity));
    },
    async ask(query) {
      const { ask } = await import('../capabilities/model/index.ts');
      const { reusingReply } = await import('./kept-replies.ts');
      return reusingReply(store.cache, context.subject.loop, query, () => ask(context, query));
    },
    async askAbout(pictures, query) {
      const { askAbout } = await import('../capabilities/model/index.ts');
      return askAbout(context, pictures, query);
    },
    canTranscribe: () => context.config.agents.transcription !== undefined,
    async transcribe(recording) {
      const { transcribe } = await import('../capabilities/model/transcription.ts');
      return transcribe(context, recording);
    },
  }),
  prompts: ({ home }) => createPrompts(home),
  async sandbox(context) {
    const { createSandbox } = await import('../capabilities/sandbox/index.ts');
    return createSandbox(context);
  },
  async schedules({ subject }, { store, settings }) {
    const { createSchedules } = await import('./schedules.ts');
    return createSchedules(store, settings, subject);
  },
  scratch: ({ scratch }) => scratch,
  secrets: ({ secrets }) => ({ find: secrets.find, redact: secrets.redact, mask: secrets.mask }),
  web: createWeb,
  async writer({ home, subject }) {
    const { createWriter } = await import('../capabilities/writer/index.ts');
    return createWriter(home, subject.workspace?.path);
  },
};

/** When `use` ends, whatever the capabilities opened is closed, and the scratch space is removed. */
export async function withTools<Value>(
  parts: ToolParts,
  { executor, subject, limit, spending, mayAct }: ExecutorCall,
  signal: AbortSignal,
  use: (tools: Tools) => Promise<Value>,
): Promise<Value> {
  const { store, settings, activity } = parts;
  const scratch = createScratchFor(store.folder);
  const progress = (line: string): void => activity.report(subject.loop, line);
  const closers: (() => unknown)[] = [];
  const onEnd = (close: () => unknown): void => void closers.push(close);
  try {
    const deadline = store.clock.monotonic() + limit.ms;
    const call = { subject, signal, deadline, scratch, progress, onEnd };
    const context = createCallContext(store, settings, call, spending);
    const capabilities: Partial<Capabilities> = {};
    for (const need of executor.needs)
      Object.assign(capabilities, { [need]: await FACTORIES[need](context, { ...parts, executor }) });
    const limits = mayAct ? {} : withoutEffects(capabilities);
    // The executor's own type lets it use only those that it needs.
    return await use({ ...capabilities, ...limits, signal, progress } as Tools);
  } finally {
    await Promise.allSettled(closers.map(async (close) => close()));
    await scratch.release();
  }
}
