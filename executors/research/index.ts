import { needsSetup } from '../contract.ts';
import type { Research } from './types.ts';

export const research: Research = {
  name: 'research',
  description: 'Answers a question with quotations from files, each checked against its source.',
  needs: ['files', 'artifacts', 'secrets'],
  input: 'research-input',
  output: 'research-output',
  pathFields: ['sources'],

  async prepare({ input, workspace, brief }) {
    const sources = input.sources?.length ? input.sources : workspace ? [workspace.path] : [];
    if (!sources.length) {
      return needsSetup(
        'A question has no workspace and no sources to search.',
        'Set default_workspace in config/loops.yaml.',
      );
    }
    return {
      kind: 'prepared',
      brief,
      checks: ['Each quote is in its source, where it is said to be.'],
      plan: { sources },
    };
  },
  execute: async (action, tools) => (await import('./answer.ts')).answer(action, tools),
  verify: async (action, result, tools) => (await import('./verify.ts')).verify(action, result, tools),
};
