import { sumOf } from '../../../base/lists.ts';
import { type Adapter, flag, tokensOf } from '../adapter.ts';
import { classify, crashIfFailed } from '../failures.ts';

const DISABLED_FEATURES = [
  'auto-commits',
  'dirty-commits',
  'gitignore',
  'analytics',
  'check-update',
  'show-release-notes',
  'show-model-warnings',
  'detect-urls',
  'pretty',
  'stream',
];

const TOKENS_LINE = /^Tokens: ([\d.,]+k?) sent.*?(?<![\d.,])([\d.,]+k?) received/gm;
const ERROR_LINE = /^litellm\.\w+Error: .*/m;
const STATUS_LINE = /^(Tokens|Cost|Aider v|Model|Main model|Weak model|Git repo|Repo-map)\b.*\n/gm;

/** Reads counts such as `1,234` and `2.5k`. */
function parseCount(text = '0'): number {
  const count = Number.parseFloat(text.replace(',', ''));
  return text.endsWith('k') ? count * 1000 : count;
}

/** Each report gives the session's cost so far, so the last one is the total. */
function sessionCost(stdout: string): number | undefined {
  const reports = stdout.match(/\bCost: .*/g) ?? [];
  const totals = [...reports.join('\n').matchAll(/\$([\d.]+) session/g)];
  const total = totals.at(-1)?.[1];
  return total ? Number(total) : undefined;
}

/** Aider prints no JSON, and exits 0 after an API error, so its usage and its errors are read from its lines of text. */
export const aider: Adapter = {
  program: 'aider',
  hosts: [
    'api.anthropic.com',
    'api.openai.com',
    'generativelanguage.googleapis.com',
    'openrouter.ai',
    'api.deepseek.com',
  ],
  keyVariable: 'OPENAI_API_KEY',
  urlVariable: 'OPENAI_API_BASE',
  loginHint: 'Put its provider’s key in the home’s .env, and name it in its env.',
  launch: ({ config, briefFile }) => ({
    args: [
      '--message-file',
      briefFile,
      '--yes-always',
      ...DISABLED_FEATURES.map((feature) => `--no-${feature}`),
      ...flag('--model', config.model),
    ],
  }),
  read(_, finished) {
    const { stdout } = finished;
    const reports = [...stdout.matchAll(TOKENS_LINE)];
    const sent = sumOf(reports.map((report) => parseCount(report[1])));
    const received = sumOf(reports.map((report) => parseCount(report[2])));
    // An error that is followed by a report of usage was retried with success.
    const sinceLastReport = stdout.slice(reports.at(-1)?.index ?? 0);
    const error = ERROR_LINE.exec(sinceLastReport)?.[0];
    return {
      answer: stdout.replace(STATUS_LINE, '').trim(),
      tokens: reports.length ? tokensOf(sent, received) : undefined,
      usd: sessionCost(stdout),
      failure: error ? classify(error) : crashIfFailed(finished),
    };
  },
};
