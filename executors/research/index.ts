import type { ResearchInput, Workspace } from '../../schemas/index.ts';
import { needsSetup, type Task } from '../contract.ts';
import { urlsIn } from '../shared/urls.ts';
import { digestOf } from './digest.ts';
import { isUrl, NEEDS, type Research, SEEN_FILE } from './types.ts';
import { WORDING } from './wording.ts';

const GUIDANCE_DIGEST_LENGTH = 12;

function chooseSources({ sources, search }: ResearchInput, workspace: Workspace | null): string[] {
  if (sources?.length) return sources;
  return workspace && !search ? [workspace.path] : [];
}

function digestOfGuidance({ guided, goal, objections }: Task<ResearchInput>): string | undefined {
  if (!guided && !objections?.length) return undefined;
  return digestOf(JSON.stringify([goal, objections]), GUIDANCE_DIGEST_LENGTH);
}

export const research: Research = {
  name: 'research',
  description: 'Answers a question from files, pages and feeds, with quotations that are checked against them.',
  needs: NEEDS,
  input: 'research-input',
  output: 'research-output',
  takes: [],
  traits: {
    wording: WORDING,
    defaultFor: 'question',
    readsAttachments: 'documents',
    optionalNeeds: ['browser'],
    patchName: false,
  },
  identifiers: ['source', 'sha256'],
  pathFields: ['sources'],

  understand(text) {
    const sources = urlsIn(text);
    return sources.length ? { input: { sources } } : undefined;
  },

  foresee({ sources = [], search }) {
    // In a dry run, a source that an earlier step is yet to supply is empty.
    const mayBeUrl = (source: string): boolean => !source || isUrl(source);
    return { untrusted: search || sources.some(mayBeUrl) };
  },

  async prepare(task, { memory, web }) {
    const { input, workspace, brief, last_run, attachments = [] } = task;
    const sources = chooseSources(input, attachments.length ? null : workspace);
    if (input.search && !web.canSearch) {
      return needsSetup('Searching the web needs a provider.', 'Set search in config/agents.yaml.');
    }
    if (!sources.length && !attachments.length && !web.canSearch && !memory.facts().length) {
      return needsSetup(
        'A question has no workspace and no sources to search.',
        'Set default_workspace in config/loops.yaml.',
      );
    }
    const seen = last_run?.evidence.find(({ name }) => name === SEEN_FILE);
    return {
      kind: 'prepared',
      brief,
      checks: ['Each quote is in its source, where it is said to be.'],
      plan: { sources, seen, guidance: digestOfGuidance(task) },
    };
  },

  async execute(action, tools) {
    const { answerQuestion } = await import('./work.ts');
    return answerQuestion(action, tools);
  },

  async verify(action, result, tools) {
    const { verify } = await import('./work.ts');
    return verify(action, result, tools);
  },

  challenge: {
    // Without a model, the answer is only the quotes.
    applies: (_action, { by_model }) => by_model === true,
    invite: async (...args) => (await import('./work.ts')).invite(...args),
    examine: async (...args) => (await import('./work.ts')).examine(...args),
  },
};
