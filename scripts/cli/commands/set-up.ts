import { resolve } from 'node:path';
import { init } from '../../../agents/api/init.ts';
import { usageError } from '../../../agents/base/errors.ts';
import { defaultHome, locateHome } from '../../../agents/base/paths.ts';
import { shellWord } from '../../../agents/base/text.ts';
import type { InitView, NewView } from '../../../schemas/index.ts';
import { command, oneOf } from '../command.ts';
import { indent, lines, paragraphs } from '../terminal.ts';
import { renderNew, requireName } from './new.ts';

function renderInit({ home, created, notes }: InitView): string {
  const isUsual = home === resolve(process.env.LOOP_HOME || defaultHome());
  return paragraphs(
    created.length
      ? lines(`Made a home in ${home}:`, indent(created.join('\n')))
      : `${home} is a home. Nothing was overwritten.`,
    lines(...notes),
    lines(
      'Next:',
      !isUsual && `  export LOOP_HOME=${shellWord(home)}`,
      '  loop run "a question about the files in this folder"',
    ),
  );
}

export const SET_UP = [
  command<InitView, { telegram?: boolean; agent?: string; model?: string; baseUrl?: string }>({
    usage: 'init [dir]',
    summary: 'make a home; safe to repeat',
    group: 'Set up',
    view: 'init',
    options: {
      '--telegram': 'connect a Telegram bot',
      '--agent <name>': 'set up claude, codex, gemini, opencode, aider or hermes',
      '--model <provider[/model]>':
        'set up anthropic, openai, google, ollama, llama.cpp, openrouter, groq, minimax or openai-compatible',
      '--base-url <url>': 'with --model, where its server is',
    },
    examples: ['loop init', 'loop init ~/loop', 'loop init --telegram', 'loop init --agent claude'],
    async run({ open, args: [dir], options, say }) {
      if (options.baseUrl && !options.model)
        throw usageError(
          'usage',
          '--base-url is for --model.',
          'For an agent, set its base_url in config/agents.yaml.',
        );
      const runtime = await open(dir ? locateHome(dir) : undefined);
      const view = await init(runtime);
      const { doneAsking } = await import('../ask.ts');
      const { agentsOnPath, setUpAgent } = await import('../wizards/agent.ts');
      try {
        view.notes.push(...(options.agent ? [await setUpAgent(runtime, options.agent, say)] : agentsOnPath(runtime)));
        if (options.model)
          view.notes.push(
            await (await import('../wizards/model.ts')).setUpModel(runtime, options.model, options.baseUrl),
          );
        if (options.telegram)
          view.notes.push(await (await import('../wizards/telegram.ts')).setUpTelegram(runtime, say));
      } finally {
        doneAsking();
      }
      return view;
    },
    render: renderInit,
  }),
  command<NewView>({
    usage: 'browser <login> <profile> [url]',
    summary: 'log in by hand, and keep the session as a profile',
    group: 'Set up',
    view: 'new',
    examples: ['loop browser login shop https://shop.example.com'],
    async run({ open, args: [verb = '', profile, url] }) {
      oneOf('browser', verb, ['login']);
      return (await import('../wizards/browser-login.ts')).logIn(await open(), requireName(profile), url);
    },
    render: renderNew,
  }),
];
