import { PATCH_NAME } from '../shared/patch-name.ts';
import { isExempt } from './permissions.ts';
import { type FileExecutor, NEEDS } from './types.ts';
import { isWriteRequest, understand } from './understand.ts';

export const file: FileExecutor = {
  name: 'file',
  description: 'Writes given text to one file of a workspace, or adds to a list there. It composes no text itself.',
  needs: NEEDS,
  input: 'file-input',
  output: 'file-output',
  takes: [],
  traits: {
    wording: [{ strength: 'phrase', pattern: { test: isWriteRequest } }],
    yieldsToCode: true,
    needsInput: true,
    quotesRequest: true,
    oneOff: true,
    homeOnly: true,
    patchName: PATCH_NAME,
    quotesPatch: true,
  },
  identifiers: ['path', 'first_sha256', 'before', 'after'],
  understand,
  conflictIn: ({ input }) =>
    input.content !== undefined && input.append !== undefined ? 'the input has both content and append.' : undefined,
  foresee: ({ path }, workspace) => ({ effect: path && isExempt(path, workspace) ? 'auto' : 'required' }),
  prepare: async (task) => (await import('./attempt.ts')).prepare(task),
  execute: async (action, tools) => (await import('./attempt.ts')).execute(action, tools),
  verify: async (action, result, tools) => (await import('./verify.ts')).verify(action, result, tools),
  effect: {
    reports: ['changed'],
    describe: async (action, result, tools) => (await import('./effect.ts')).describe(action, result, tools),
    perform: async (delivery, tools) => (await import('./effect.ts')).perform(delivery, tools),
    happened: async (delivery, tools) => (await import('./effect.ts')).happened(delivery, tools),
  },
};
