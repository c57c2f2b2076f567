import { needsSetup } from '../contract.ts';
import { urlsIn } from '../shared/urls.ts';
import { isUrl, NEEDS, type Research, SEEN } from './types.ts';
import { WORDING } from './wording.ts';

export const research: Research = {
  name: 'research',
  description: 'Answers a question from files, pages and feeds, with quotations that are checked against them.',
  needs: NEEDS,
  input: 'research-input',
  output: 'research-output',
  takes: [],
  traits: { wording: WORDING, defaultFor: 'question' },
  identifiers: ['source', 'sha256'],
  pathFields: ['sources'],
  understand: (text) => (urlsIn(text).length ? { input: { sources: urlsIn(text) } } : undefined),
  foresee: ({ sources = [], search }) => ({ untrusted: search || sources.some((source) => !source || isUrl(source)) }),

  async prepare({ input, workspace, brief, last_run }, { web }) {
    const sources = input.sources?.length ? input.sources : workspace && !input.search ? [workspace.path] : [];
    if (input.search && !web.canSearch)
      return needsSetup('Searching the web needs a provider.', 'Set search in config/agents.yaml.');
    if (!sources.length && !web.canSearch) {
      return needsSetup(
        'A question has no workspace and no sources to search.',
        'Set default_workspace in config/loops.yaml.',
      );
    }
    const seen = last_run?.evidence.find(({ name }) => name === SEEN);
    return {
      kind: 'prepared',
      brief,
      checks: ['Each quote is in its source, where it is said to be.'],
      plan: { sources, seen },
    };
  },
  execute: async (action, tools) => (await import('./answer.ts')).answer(action, tools),
  verify: async (action, result, tools) => (await import('./verify.ts')).verify(action, result, tools),
};
