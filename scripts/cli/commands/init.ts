import { resolve } from 'node:path';
import { shellWord, usageError } from '../../../agents/api/basics.ts';
import { defaultHome, locateHome, type Runtime } from '../../../agents/api/home.ts';
import { init } from '../../../agents/api/init.ts';
import type { InitView } from '../../../schemas/index.ts';
import { command, type Say } from '../command.ts';
import { indent, lines, paragraphs } from '../layout.ts';
import type { AgentOptions } from '../wizards/agent.ts';

interface InitOptions extends AgentOptions {
  telegram?: boolean;
  agent?: string;
  model?: string;
  baseUrl?: string;
}

/** Runs the wizards that the options ask for, and returns what they have to tell the user. */
async function runWizards(runtime: Runtime, options: InitOptions, say: Say): Promise<string[]> {
  const { closeInput } = await import('../ask.ts');
  const { setUpAgent, suggestAgents } = await import('../wizards/agent.ts');
  const notes: string[] = [];
  try {
    if (options.agent) notes.push(await setUpAgent(runtime, options.agent, options, say));
    else notes.push(...suggestAgents(runtime.settings));
    if (options.model) {
      const { setUpModel } = await import('../wizards/model.ts');
      notes.push(await setUpModel(runtime, options.model, options.baseUrl));
    }
    const provenAgent = options.agent ?? (options.model && 'builtin');
    if (provenAgent) {
      const { setUpChallenger } = await import('../wizards/challenger.ts');
      notes.push(...(await setUpChallenger(runtime.settings, provenAgent)));
    }
    if (options.telegram) {
      const { setUpTelegram } = await import('../wizards/telegram.ts');
      notes.push(await setUpTelegram(runtime.settings, runtime.clock, say));
    }
  } finally {
    closeInput();
  }
  return notes;
}

function renderInit({ home, created, notes }: InitView): string {
  const isFoundByDefault = home === resolve(process.env.LOOP_HOME || defaultHome());
  const outcome = created.length
    ? lines(`Made a home in ${home}:`, indent(created.join('\n')))
    : `${home} is a home. Nothing was overwritten.`;
  const nextSteps = lines(
    'Next:',
    !isFoundByDefault && `  export LOOP_HOME=${shellWord(home)}`,
    '  loop run "a question about the files in this folder"',
  );
  return paragraphs(outcome, lines(...notes), nextSteps);
}

export const initCommand = command<InitView, InitOptions>({
  usage: 'init [dir]',
  summary: 'make a home; safe to repeat',
  group: 'Set up',
  view: 'init',
  options: {
    '--telegram': 'connect a Telegram bot',
    '--agent <name>': 'set up claude, codex, gemini, opencode, aider, hermes, acp or command',
    '--command <line>': 'with --agent, its command line; acp and command need one',
    '--agent-model <model>': 'with --agent, its model',
    '--agent-env <name...>': 'with --agent, the variables to pass to it, such as its key',
    '--allow-host <host...>': 'with --agent, hosts that it may reach',
    '--model <provider[/model]>':
      'set up anthropic, openai, google, ollama, llama.cpp, openrouter, groq, minimax or openai-compatible',
    '--base-url <url>': 'with --model, where its server is',
  },
  examples: [
    'loop init',
    'loop init ~/loop',
    'loop init --telegram',
    'loop init --agent claude',
    'loop init --agent command --command "my-agent --quiet"',
  ],
  async run({ open, args: [dir], options, say }) {
    if (options.baseUrl && !options.model) {
      throw usageError('usage', '--base-url is for --model.', 'For an agent, set its base_url in config/agents.yaml.');
    }
    const { agent, command: line, agentModel, agentEnv, allowHost } = options;
    if (!agent && (line ?? agentModel ?? agentEnv ?? allowHost) !== undefined) {
      const message = '--command, --agent-model, --agent-env and --allow-host are for --agent.';
      throw usageError('usage', message, 'Add --agent NAME.');
    }
    const runtime = await open(dir ? locateHome(dir) : undefined);
    const view = await init(runtime);
    const wizardNotes = await runWizards(runtime, options, say);
    return { ...view, notes: [...view.notes, ...wizardNotes] };
  },
  render: renderInit,
});
