import { oneLine, usageError } from '../../../agents/api/basics.ts';
import type { Runtime } from '../../../agents/api/home.ts';
import { dollars, GRADE_MEANINGS } from '../../../agents/api/views.ts';
import type { VerifyView } from '../../../schemas/index.ts';
import { command } from '../command.ts';
import { lines, paragraphs, section, table } from '../layout.ts';
import { progressLine } from '../progress.ts';
import { renderHeldChecks } from '../render.ts';
import { INTERRUPTED, stopOnSignals } from '../signals.ts';
import { paint, type Style } from '../terminal.ts';

interface VerifyOptions {
  base?: string;
  check?: string[];
  request?: string;
  workspace?: string;
  model: boolean;
}

const OUTCOMES: Record<VerifyView['outcome'], { words: string; style: Style; exitCode: number }> = {
  pass: { words: 'Passes', style: 'green', exitCode: 0 },
  fail: { words: 'Fails', style: 'red', exitCode: 1 },
  review: { words: 'Needs review', style: 'yellow', exitCode: 3 },
};

function renderHeadline({ outcome, grade }: VerifyView): string {
  const { words, style } = OUTCOMES[outcome];
  if (outcome !== 'pass') return paint(style, `${words}, ${grade}.`);
  return `${paint(grade === 'unproven' ? 'yellow' : style, `${words}, ${grade}.`)} ${GRADE_MEANINGS[grade]}`;
}

function renderVerdict(view: VerifyView): string {
  const { workspace, base, commit, request, checks, evidence, notes, cost_usd } = view;
  const { reviews, others } = renderHeldChecks(checks);
  return paragraphs(
    lines(
      renderHeadline(view),
      paint('dim', `${base.slice(0, 10)}..${commit.slice(0, 10)} in ${workspace}: ${oneLine(request, 200)}`),
    ),
    lines(...notes.map((note) => paint('yellow', note))),
    reviews,
    others,
    section('The challenger’s tests', table(evidence.map(({ name, path }) => [name, path]))),
    cost_usd > 0 && `It cost ${dollars(cost_usd)}.`,
  );
}

/** An empty value is most often a variable that a script has not set, so it must not stand for the default. */
function refuseBlanks({ base, request, workspace, check = [] }: VerifyOptions, ref: string): void {
  const values = { REF: [ref], '--base': [base], '--request': [request], '--workspace': [workspace], '--check': check };
  for (const [name, given] of Object.entries(values)) {
    if (given.some((value) => value?.trim() === ''))
      throw usageError('usage', `${name} is empty.`, 'Give it a value, or leave it out.');
  }
}

export const verifyCommand = command<VerifyView, VerifyOptions>({
  usage: 'verify [ref]',
  summary: 'give the verdict on any branch or commit: exit 0 passes, 1 fails, 3 needs review',
  group: 'Work',
  view: 'verify',
  options: {
    '--base <ref>': 'what it would be merged into (default: the main branch, or on that the commit’s parent)',
    '--check <command...>': 'commands that must pass (default: the workspace’s, or those that are detected)',
    '--request <text>': 'what the change should do (default: its commits’ messages)',
    '--workspace <name|path>': 'where (default: the current folder)',
    '--no-model': 'ask no challenger or model, and spend nothing',
  },
  examples: ['loop verify', 'loop verify my-branch --base main --check "npm test"'],
  async run({ home, args: [ref = 'HEAD'], options }) {
    refuseBlanks(options, ref);
    const { base, check: checks = [], request, workspace, model: usesModels } = options;
    const { verifyCommit } = await import('../../../agents/api/verifying.ts');
    let isStopped = false;
    const watch = ({ activity, stopping }: Runtime): void => {
      activity.onProgress = (_, line) => progressLine.set(line);
      stopping.signal.addEventListener('abort', () => {
        isStopped = true;
      });
      stopOnSignals(stopping);
    };
    try {
      return await verifyCommit(home(), { ref, base, checks, request, workspace, usesModels }, watch);
    } catch (error) {
      // No exit code of a verdict may stand for one that was never reached.
      if (isStopped) process.exit(INTERRUPTED);
      throw error;
    }
  },
  render: renderVerdict,
  exitCode: ({ outcome }) => OUTCOMES[outcome].exitCode,
});
