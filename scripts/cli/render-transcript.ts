/** How agents' runs look on a terminal. */

import type { TimedEntry, TranscriptEntry, TranscriptRun, TranscriptView } from '../../schemas/index.ts';
import { describeTokens } from '../../schemas/run-wording.ts';
import { commaList, indent, lines } from './layout.ts';
import { paint } from './terminal.ts';
import { shownTime } from './times.ts';

/** As wide as a time of day and the gap after it. An agent's text never starts left of it, so it cannot pose as ours. */
const MARGIN = ' '.repeat(10);

function renderEntry(entry: TranscriptEntry): string {
  switch (entry.kind) {
    case 'said':
      return `${paint('bold', 'says')} ${entry.text}`;
    case 'reasoning':
      return paint('dim', `thinks ${entry.text}`);
    case 'output':
      return entry.text;
    case 'note':
      return paint('yellow', `[${entry.text}]`);
    case 'tokens':
      return paint('dim', `tokens: ${describeTokens(entry.tokens)}`);
    case 'tool_call':
      return `${paint('cyan', `> ${entry.name}`)} ${entry.input}`;
    case 'tool_result': {
      const text = entry.text.trimEnd() || '(nothing)';
      return indent(entry.failed ? `${paint('red', 'failed:')} ${text}` : text);
    }
  }
}

function renderTimedEntry({ at, entry }: TimedEntry): string {
  const time = `${shownTime(at).slice(-5)}:${at.slice(17, 19)}`;
  const text = renderEntry(entry).trimEnd();
  return `${paint('dim', time)}  ${text.replace(/\n(?=.)/g, `\n${MARGIN}`)}`.trimEnd();
}

function renderHeading({ number, agent, role, action, worker, source, started_at }: TranscriptRun): string {
  const facts = commaList(
    agent,
    role,
    `action ${action}`,
    worker && `on the worker ${worker}`,
    shownTime(started_at),
    source === 'log' && 'from its saved log',
  );
  return paint('bold', `Run ${number}: ${facts}`);
}

const ENDINGS = {
  running: 'is still going',
  ended: 'has ended',
  interrupted: 'was interrupted: the process that ran it has gone',
};

function renderEnding({ number, state, tokens }: TranscriptRun): string {
  return paint('dim', `Run ${number} ${ENDINGS[state]}.${tokens ? ` Tokens: ${describeTokens(tokens)}.` : ''}`);
}

/** Renders views one after another, as `--follow` gets them. A run's heading is repeated when another came between. */
export class TranscriptRenderer {
  private currentRun: number | undefined;

  constructor(private readonly isFollowing: boolean) {}

  render({ runs, notes }: TranscriptView): string {
    return lines(...runs.map((run) => this.renderRun(run)), ...notes);
  }

  private renderRun(run: TranscriptRun): string {
    const gap = this.currentRun === undefined ? '' : '\n';
    const heading = run.number !== this.currentRun && gap + renderHeading(run);
    this.currentRun = run.number;
    const goesOn = this.isFollowing && run.state === 'running';
    return lines(heading, run.entries.map(renderTimedEntry).join('\n'), !goesOn && renderEnding(run));
  }
}
