import { badInput } from '../shared/refusal.ts';
import { NEEDS, type PageExecutor } from './types.ts';

export const page: PageExecutor = {
  name: 'page',
  description:
    'Reads one value from a web page, with no model or browser: its price, its text, or whether it has some words.',
  needs: NEEDS,
  input: 'page-input',
  output: 'page-output',
  takes: [],
  traits: { defaultFor: 'page to watch', needsInput: true, ignoresWorkspace: true, patchName: false },
  conflictIn: ({ input }) => (input.read && input.find ? 'the input has both read and find.' : undefined),
  foresee: () => ({ untrusted: true }),

  async prepare({ input: { url }, brief }) {
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
      throw badInput(`${url} is not a web address.`, 'Give one that starts with https:// or http://.');
    return { kind: 'prepared', brief, checks: ['The saved page gives the same value.'], plan: {} };
  },

  execute: async (action, tools) => (await import('./attempt.ts')).execute(action, tools),
  verify: async (action, result, tools) => (await import('./attempt.ts')).verify(action, result, tools),
};
