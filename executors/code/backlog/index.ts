import { PATCH_NAME } from '../../shared/patch-name.ts';
import { code } from '../index.ts';
import { IDENTIFIERS } from '../types.ts';
import { type BacklogExecutor, NEEDS } from './types.ts';

/** It is in the code executor's folder because it delivers commits in the same way. */
export const backlog: BacklogExecutor = {
  name: 'backlog',
  description: 'Works through a list of code changes, each on top of the one before, on one branch.',
  needs: NEEDS,
  input: 'backlog-input',
  output: 'code-output',
  takes: ['checks', 'agent', 'branch'],
  traits: {
    defaultFor: 'list of changes',
    stacks: true,
    makesCommits: true,
    patchName: PATCH_NAME,
    quotesPatch: true,
    keepsWork: true,
    oneOff: true,
    homeOnly: true,
  },
  identifiers: IDENTIFIERS,
  foresee: code.foresee,
  preview: code.preview,
  outline: async (request, tools) => (await import('./opening.ts')).outline(request, tools),
  prepare: async (task, tools) => (await import('./prepare.ts')).prepare(task, tools),
  async execute(action, tools) {
    const { tip } = action.plan;
    return tip
      ? (await import('./closing.ts')).close(action, tip, tools)
      : (await import('./opening.ts')).open(action, tools);
  },
  sign: code.sign,
  verify: async (action, result, tools) => (await import('./verify.ts')).verify(action, result, tools),
  hold: code.hold,
  present: code.present,
  presentBlob: code.presentBlob,
  effect: {
    reports: ['changed'],
    describe: async (action, result, tools) => (await import('./closing.ts')).describe(action, result, tools),
    perform: async (delivery, tools) => (await import('../landing.ts')).perform(delivery, tools),
    happened: async (delivery, tools) => (await import('../landing.ts')).happened(delivery, tools),
    watch: code.effect?.watch,
  },
};
