import { failed, needsSetup } from '../contract.ts';
import { urlsIn } from '../shared/urls.ts';
import { type BrowserExecutor, NEEDS } from './types.ts';
import { WORDING } from './wording.ts';

/** With its URL taken out, a request that only asks to look. */
const ONLY_LOOKS =
  /^(\W|\b(please|take|grab|get|capture|a|an|the|of|me|show|give|screenshot|page|site|at|open|visit|browse|go|to|and|it)\b)*$/i;

export const browser: BrowserExecutor = {
  name: 'browser',
  description: 'Opens a page in Chromium, follows steps, and takes a screenshot. Submitting anything needs approval.',
  needs: NEEDS,
  input: 'browser-input',
  output: 'browser-output',
  takes: [],
  traits: { wording: WORDING, ignoresWorkspace: true },
  identifiers: ['screenshot', 'files'],
  conflictIn({ input: { steps = [] } }) {
    if (steps.some(({ type }) => type?.text !== undefined && type.secret))
      return 'a step cannot type both a text and a secret.';
    if (steps.some(({ extract }) => extract?.table && extract.attribute))
      return 'a step cannot extract both a table and an attribute.';
    return undefined;
  },
  understand(text) {
    const url = urlsIn(text)[0] ?? /\bwww\.\S*\w/.exec(text)?.[0].replace(/^/, 'https://');
    return url ? { input: { url } } : undefined;
  },
  foresee: ({ steps = [] }) => ({
    untrusted: true,
    effect: steps.some(({ type, upload, select }) => type ?? upload ?? select) ? 'required' : undefined,
  }),

  async prepare({ input: { url, steps, expect = [] }, text, brief }, { browser, model }) {
    if (!url)
      return failed({
        code: 'bad_input',
        message: 'The request names no page.',
        hint: 'Give a URL in its text, or as url in its input.',
        retryable: false,
      });
    const hasGoal =
      !steps && !text.startsWith('browser: {') && !ONLY_LOOKS.test(text.replace(/(?<!\S)\S*(:\/\/|www\.)\S+/, ''));
    if (
      hasGoal &&
      !model.has('browser') &&
      /\b(click|fill|submit|log ?in|sign ?(in|up)|type|buy|order|book)\b/i.test(text.replace(/(?<!\S)\S+:\/\/\S+/g, ''))
    ) {
      return needsSetup(
        'Acting on a page needs steps, or a model.',
        'Give steps in its input, or set roles.browser in config/agents.yaml.',
      );
    }
    const checks = ['status', 'screenshot', ...expect.map((each) => JSON.stringify(each))];
    return (
      (await browser.unavailable()) ?? {
        kind: 'prepared',
        brief,
        checks,
        plan: { url, byModel: hasGoal && model.has('browser') },
      }
    );
  },
  execute: async (action, tools) => (await import('./visit.ts')).visit(action, tools),
  verify: async (action, result, tools) => (await import('./verify.ts')).verify(action, result, tools),

  effect: {
    reports: [],
    async describe({ input: { profile = null } }, { output: { submit }, attachment }) {
      if (!submit) return null;
      const { method, url, fields } = submit;
      const says = [
        `Submit ${method} ${url}${profile ? `, as profile ${profile}` : ''}`,
        ...fields.map((field) => `  ${field}`),
      ].join('\n');
      return { says, binds: { method, url, fields, profile }, parts: [{}], approval: 'required', attachment };
    },
    perform: async (delivery, tools) => (await import('./submit.ts')).submit(delivery, tools),
    // A site cannot be asked whether it took a request.
    happened: async () => ({ kind: 'unknown' }),
  },
};
