/** A call's context for one loop of a real home, for tests that use a capability in their own process. */
import { onTestFinished, vi } from 'vitest';
import { transcript } from '../../agents/api/views.ts';
import { DEFAULT_MODELS } from '../../agents/capabilities/model/providers.ts';
import { createCallContext } from '../../agents/runtime/call-context.ts';
import { createScratchFor } from '../../agents/store/kept-folders.ts';
import { MINUTE, QUESTION } from './home.js';
import { stagedHome } from './stage-by-stage.js';

export const KEY = 'dummy-key-0123456789';

/** The settings of a provider's usual model, at a server of the test's. */
export const modelAt = ({ url }, provider, settings) => ({
  provider,
  model: DEFAULT_MODELS[provider] ?? 'local',
  base_url: `${url}/v1`,
  api_key_env: 'TEST_MODEL_KEY',
  ...(provider === 'openai-compatible' && { price: { input: 1, output: 10 } }),
  ...settings,
});

/** `config` gives files in config/, and `env` variables for this process. */
export async function openCall(config = {}, { env = {}, timeMs = 30 * MINUTE } = {}) {
  const home = await stagedHome({}, config);
  const { store, settings } = home.runtime;
  for (const [name, value] of Object.entries({ TEST_MODEL_KEY: KEY, ...env })) vi.stubEnv(name, value);
  settings.reload();
  const id = await home.add({ text: QUESTION });
  await home.takeIn();

  const stopping = new AbortController();
  const scratch = createScratchFor(store.folder);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    stopping.abort();
    return scratch.release();
  });
  const progress = [];
  const context = createCallContext(store, settings, {
    subject: { loop: id, attempt: 1, input: {}, workspace: null, untrusted: false },
    signal: stopping.signal,
    deadline: store.clock.monotonic() + timeMs,
    scratch,
    progress: (line) => progress.push(line),
    onEnd: () => {},
  });
  const entries = () => transcript(home.runtime, id).runs.flatMap((run) => run.entries.map(({ entry }) => entry));
  return { home, id, context, stopping, progress, entries };
}
