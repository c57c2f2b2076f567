import type { AgentConfig } from '../../../../schemas/index.ts';
import type { Adapter } from '../adapter.ts';
import { crashIfFailed } from '../failures.ts';
import { acp } from './acp.ts';
import { aider } from './aider.ts';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { gemini } from './gemini.ts';
import { hermes } from './hermes.ts';
import { opencode } from './opencode.ts';

/** Any other program: the brief on standard input, the answer on standard output. */
const command: Adapter = {
  program: '',
  hosts: [],
  loginHint: 'Put it in the home’s .env.',
  printsText: true,
  launch: () => ({ args: [] }),
  read: (_, finished) => ({
    answer: finished.stdout.trim(),
    failure: crashIfFailed(finished),
  }),
};

export const ADAPTERS: Record<Exclude<AgentConfig['kind'], 'builtin'>, Adapter> = {
  claude,
  codex,
  gemini,
  opencode,
  aider,
  hermes,
  acp,
  command,
};
