import { PATCH_NAME } from '../shared/patch-name.ts';
import { understand } from './rounds/requests.ts';
import { watch } from './rounds/watch.ts';
import { type Code, IDENTIFIERS, NEEDS } from './types.ts';
import { WORDING } from './wording.ts';

export const code: Code = {
  name: 'code',
  description: 'Has a coding agent change a git repository. Only a commit that passes the checks lands.',
  needs: NEEDS,
  input: 'code-input',
  output: 'code-output',
  takes: ['checks', 'agent', 'branch', 'measure'],
  traits: {
    wording: WORDING,
    defaultFor: 'code change',
    getsPlanChecks: true,
    keepsWork: true,
    makesCommits: true,
    patchName: PATCH_NAME,
    quotesPatch: true,
  },
  identifiers: IDENTIFIERS,
  understand,
  foresee({ pull, run }, workspace) {
    if (pull ?? run) return { effect: 'required', untrusted: true };
    const land = workspace?.settings.land ?? 'branch';
    return { effect: land === 'branch' ? 'auto' : 'required' };
  },
  preview: async (...args) => (await import('./preview.ts')).preview(...args),
  prepare: async (task, tools) => (await import('./prepare.ts')).prepare(task, tools),
  async execute(action, tools) {
    const { round } = action.plan;
    return round
      ? (await import('./rounds/attempt.ts')).attemptRound(action, round, tools)
      : (await import('./attempt.ts')).attempt(action, tools);
  },
  recheck: async (action, tools) => (await import('./recheck.ts')).recheck(action, tools),
  sign: async (action, result, tools) => (await import('./signing.ts')).sign(action, result, tools),
  verify: async (action, result, tools) => (await import('./verify.ts')).verify(action, result, tools),
  challenge: {
    // Nobody wrote a merge that git made by itself.
    applies: ({ plan }, { output, agent }) => !output.pull?.merged || Boolean(agent ?? plan.from),
    invite: async (...args) => (await import('./challenge/invite.ts')).invite(...args),
    examine: async (...args) => (await import('./challenge/examine.ts')).examine(...args),
  },
  annotate: async (...args) => (await import('./messages/annotate.ts')).annotate(...args),
  hold: async (action, result, tools) => (await import('./hold.ts')).hold(action, result, tools),
  present: async (presented, tools) => (await import('./presentation.ts')).present(presented, tools),
  presentBlob: async (presented, blob, tools) =>
    (await import('./presentation.ts')).presentBlob(presented, blob, tools),
  adopt: async (work, tools) => (await import('./adopt.ts')).adopt(work, tools),
  effect: {
    reports: ['changed'],
    describe: async (action, result, tools) => (await import('./proposal.ts')).describe(action, result, tools),
    perform: async (delivery, tools) => (await import('./landing.ts')).perform(delivery, tools),
    happened: async (delivery, tools) => (await import('./landing.ts')).happened(delivery, tools),
    watch,
  },
};
