import { failed, needsSetup } from '../contract.ts';
import { asksToAct, findPageUrl, statesGoal } from './request.ts';
import { type BrowserExecutor, NEEDS } from './types.ts';
import { WORDING } from './wording.ts';

export const browser: BrowserExecutor = {
  name: 'browser',
  description: 'Opens a page in Chromium, follows steps, and takes a screenshot. Submitting anything needs approval.',
  needs: NEEDS,
  input: 'browser-input',
  output: 'browser-output',
  takes: [],
  traits: { wording: WORDING, ignoresWorkspace: true, patchName: false },
  identifiers: ['screenshot', 'files'],

  conflictIn({ input: { steps = [] } }) {
    if (steps.some(({ type }) => type?.text !== undefined && type.secret)) {
      return 'a step cannot type both a text and a secret.';
    }
    if (steps.some(({ extract }) => extract?.table && extract.attribute)) {
      return 'a step cannot extract both a table and an attribute.';
    }
    return undefined;
  },

  understand(text) {
    const url = findPageUrl(text);
    return url ? { input: { url } } : undefined;
  },

  foresee({ steps = [] }) {
    const fillsForm = steps.some((step) => step.type ?? step.upload ?? step.select);
    return { untrusted: true, effect: fillsForm ? 'required' : undefined };
  },

  async prepare({ input: { url, steps, expect = [] }, text, brief }, { browser, model }) {
    if (!url) {
      return failed({
        code: 'bad_input',
        message: 'The request names no page.',
        hint: 'Give a URL in its text, or as url in its input.',
        retryable: false,
      });
    }
    const hasGoal = !steps && statesGoal(text);
    const byModel = hasGoal && model.has('browser');
    if (hasGoal && !byModel && asksToAct(text)) {
      return needsSetup(
        'Acting on a page needs steps, or a model.',
        'Give steps in its input, or set roles.browser in config/agents.yaml.',
      );
    }
    const blocked = await browser.unavailable();
    if (blocked) return blocked;
    const checks = ['status', 'screenshot', ...expect.map((expectation) => JSON.stringify(expectation))];
    return { kind: 'prepared', brief, checks, plan: { url, byModel } };
  },

  async execute(action, tools) {
    const { visit } = await import('./visit.ts');
    return visit(action, tools);
  },

  async verify(action, result, tools) {
    const { verify } = await import('./verify.ts');
    return verify(action, result, tools);
  },

  effect: {
    reports: [],

    async describe({ input: { profile = null } }, { output: { submit }, attachment }) {
      if (!submit) return null;
      const { method, url, fields } = submit;
      const asProfile = profile ? `, as profile ${profile}` : '';
      const says = [`Submit ${method} ${url}${asProfile}`, ...fields.map((field) => `  ${field}`)].join('\n');
      return { says, binds: { method, url, fields, profile }, parts: [{}], approval: 'required', attachment };
    },

    async perform(delivery, tools) {
      const { submit } = await import('./submit.ts');
      return submit(delivery, tools);
    },

    // A site cannot be asked whether it took a request.
    happened: async () => ({ kind: 'unknown' }),
  },
};
