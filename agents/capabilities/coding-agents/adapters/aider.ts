import { type Adapter, classify, crashOf, flag, tokensOf } from '../adapter.ts';

const OFF = [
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

const amount = (text = '0'): number => Number.parseFloat(text.replace(',', '')) * (text.endsWith('k') ? 1000 : 1);

/** It prints only text, and exits 0 after an API error, so its own line formats stand in for events. */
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
      ...OFF.map((feature) => `--no-${feature}`),
      ...flag('--model', config.model),
    ],
  }),
  read(_, finished) {
    const { stdout, exitCode } = finished;
    const reports = [...stdout.matchAll(/^Tokens: ([\d.,]+k?) sent.*?(?<![\d.,])([\d.,]+k?) received/gm)];
    const total = (group: number): number => reports.reduce((sum, report) => sum + amount(report[group]), 0);
    const costReports = stdout.match(/\bCost: .*/g) ?? [];
    const cost = [...costReports.join('\n').matchAll(/\$([\d.]+) session/g)].at(-1)?.[1];
    const error = /^litellm\.\w+Error: .*/m.exec(stdout.slice(reports.at(-1)?.index ?? 0))?.[0];
    return {
      answer: stdout.replace(/^(Tokens|Cost|Aider v|Model|Main model|Weak model|Git repo|Repo-map)\b.*\n/gm, '').trim(),
      tokens: reports.length ? tokensOf(total(1), total(2)) : undefined,
      usd: cost ? Number(cost) : undefined,
      failure: error ? classify(error) : exitCode ? crashOf(finished) : undefined,
    };
  },
};
