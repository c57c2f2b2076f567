import { createInterface } from 'node:readline';
import { printable, usageError } from '../../../agents/api/basics.ts';
import type { ChatView } from '../../../schemas/index.ts';
import { command } from '../command.ts';
import { progressLine } from '../progress.ts';
import { attachTerminal } from './work.ts';

/** Each line of standard input that has words, until it ends or the process is asked to. */
async function* typedLines(signal: AbortSignal): AsyncIterable<string> {
  const isTerminal = process.stdin.isTTY;
  const reader = createInterface({ input: process.stdin, output: isTerminal ? process.stderr : undefined, signal });
  reader.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  if (isTerminal) reader.prompt();
  for await (const line of reader) {
    if (line.trim()) yield line;
    if (isTerminal) reader.prompt();
  }
}

export const chatCommand = command<ChatView>({
  usage: 'chat [text...]',
  summary: 'talk to it as you would from a phone',
  group: 'Work',
  view: 'chat',
  examples: ['loop chat "remind me on Friday at 5 to call the bank"', 'loop chat "what is waiting?"', 'loop chat'],
  async run({ open, args, json, say }) {
    if (args.length && !args.join('').trim())
      throw usageError('usage', 'The message is empty.', 'Give its words, or none to type several.');
    const { chat } = await import('../../../agents/api/chat.ts');
    const runtime = await open();
    attachTerminal(runtime);
    const onReply = (reply: string): void => {
      progressLine.clear();
      if (!json) say(printable(runtime.settings.secrets.redact(reply)));
    };
    const view: ChatView = { replies: [], loops: [] };
    for await (const text of args.length ? [args.join(' ')] : typedLines(runtime.stopping.signal)) {
      const { replies, loops } = await chat(runtime, text.trim(), process.cwd(), onReply);
      view.replies.push(...replies);
      view.loops.push(...loops.filter((id) => !view.loops.includes(id)));
    }
    return view;
  },
  // The replies have been printed as they came.
  render: () => '',
});
