/** `loop init --agent`: configures an agent with a login that works unattended, and proves it with one call. */
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { LoopError, usageError } from '../../../agents/base/errors.ts';
import { findProgram } from '../../../agents/base/programs.ts';
import { ADAPTERS } from '../../../agents/capabilities/coding-agents/adapters/index.ts';
import { setConfig, setEnv } from '../../../agents/config/writing.ts';
import type { Runtime } from '../../../agents/runtime/runtime.ts';
import { ask } from '../ask.ts';
import { oneOf } from '../command.ts';
import { prove } from './proof.ts';

type Kind = Exclude<keyof typeof ADAPTERS, 'command'>;

const KINDS = Object.keys(ADAPTERS).filter((kind) => kind !== 'command') as Kind[];
const CLAUDE_TOKEN = 'CLAUDE_CODE_OAUTH_TOKEN';

export function agentsOnPath({ config }: Runtime): string[] {
  const configured = Object.values(config.agents.agents).map(({ kind }) => kind);
  const found = KINDS.filter(
    (kind) => !configured.includes(kind) && findProgram(ADAPTERS[kind].program, process.env.PATH),
  );
  return found.length
    ? [`Agents on PATH: ${found.join(', ')}. None is used until you run \`loop init --agent NAME\`.`]
    : [];
}

/** The variables that it will be given. A subscription is preferred, so that set-up never starts paid billing unasked. */
async function chooseLogin({ env, home }: Runtime, kind: Kind, say: (text: string) => void): Promise<string[]> {
  const { keyVariable = 'OPENAI_API_KEY', urlVariable, loginFile, loginHint } = ADAPTERS[kind];
  const names = urlVariable && env[urlVariable] ? [urlVariable] : [];
  const values = { ...env };
  // Claude Code's own login expires, and on macOS it is in the keychain.
  const hasLoginFile = kind !== 'claude' && loginFile && existsSync(join(homedir(), loginFile));
  if (kind === 'claude' && env[CLAUDE_TOKEN]) names.push(CLAUDE_TOKEN);
  else if (!hasLoginFile && env[keyVariable]) names.push(keyVariable);
  else if (!hasLoginFile) {
    say(
      kind === 'claude'
        ? 'For a subscription, run `claude setup-token` and paste its token here. Or paste an API key.'
        : `${loginHint} Or paste the key here.`,
    );
    const secret = await ask('Token or key:', { secret: true });
    if (!secret) throw new LoopError('no_login', `${kind} has no login.`, loginHint);
    const name = kind === 'claude' && !secret.startsWith('sk-ant-api') ? CLAUDE_TOKEN : keyVariable;
    values[name] = secret;
    names.push(name);
  }
  for (const name of names) setEnv(home, name, values[name] ?? '');
  return names;
}

export async function setUpAgent(runtime: Runtime, name: string, say: (text: string) => void): Promise<string> {
  if (!Object.hasOwn(runtime.config.agents.agents, name)) {
    const kind = oneOf('--agent', name, KINDS);
    if (!findProgram(ADAPTERS[kind].program, process.env.PATH))
      throw usageError('no_agent', `${kind} is not on PATH.`, 'Install it, and run this again.');
    await setConfig(runtime.home, 'agents', ['agents', name], { kind, env: await chooseLogin(runtime, kind, say) });
  }
  say(`Asking ${name} for one word, inside the sandbox…`);
  await prove(runtime, name);
  const billed = runtime.config.agents.agents[name]?.env.find((variable) => variable.endsWith('_KEY'));
  return `The agent ${name} works unattended${billed ? `, and is billed to ${billed} within the budget` : ''}.`;
}
