import { printable, usageError, waitForFirst } from '../../../agents/api/basics.ts';
import { type Runtime, refreshSettings } from '../../../agents/api/home.ts';
import { shortenTranscript, TranscriptFeed } from '../../../agents/api/views.ts';
import type { TranscriptView } from '../../../schemas/index.ts';
import { command } from '../command.ts';
import { TranscriptRenderer } from '../render-transcript.ts';
import { stopOnSignals } from '../signals.ts';
import { printableCopy, printLine } from '../terminal.ts';

const FOLLOW_EVERY_MS = 250;

interface Options {
  run?: string;
  full?: boolean;
  follow?: boolean;
}

function runNumber(typed: string | undefined): number | undefined {
  if (typed === undefined) return undefined;
  if (/^[1-9]\d*$/.test(typed)) return Number(typed);
  throw usageError('usage', `--run takes the number of a run, not "${typed}".`, 'For example, --run 1.');
}

const asShown = (view: TranscriptView, { full }: Options): TranscriptView =>
  full ? view : shortenTranscript(view, '--full');

/** Prints what is new until nothing more can come, or the process is asked to end. */
async function follow(runtime: Runtime, feed: TranscriptFeed, options: Options, json: boolean): Promise<void> {
  const renderer = new TranscriptRenderer(true);
  stopOnSignals(runtime.stopping);
  while (!runtime.stopping.signal.aborted) {
    // A value may become a secret while this runs.
    refreshSettings(runtime);
    const view = feed.next();
    if (view.runs.length || view.notes.length) {
      const text = json ? printable(JSON.stringify(view)) : renderer.render(asShown(printableCopy(view), options));
      printLine('stdout', text);
    }
    if (!feed.mayGrow) return;
    await waitForFirst([], FOLLOW_EVERY_MS);
  }
}

export const transcriptCommand = command<TranscriptView | undefined, Options>({
  usage: 'transcript <id>',
  summary: 'what its agents said and did, in words',
  group: 'Look',
  view: 'transcript',
  options: {
    '--run <number>': 'only that run (default: all of them)',
    '--full': 'long tool calls, results and reasoning whole',
    '-f, --follow': 'go on until the loop closes or waits for you; with --json, one value a line',
  },
  examples: ['loop transcript kd7', 'loop transcript kd7 --follow', 'loop transcript kd7 --run 2 --full'],
  async run({ open, args: [id = ''], options, json }) {
    const run = runNumber(options.run);
    const runtime = await open();
    const feed = new TranscriptFeed(runtime, id, run);
    if (!options.follow) return feed.next();
    await follow(runtime, feed, options, json);
    return undefined;
  },
  render: (view, { options }) => (view ? new TranscriptRenderer(false).render(asShown(view, options)) : ''),
});
