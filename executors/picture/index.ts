import { needsSetup } from '../contract.ts';
import { isPicture, namesOf } from '../shared/attachments.ts';
import { badInput } from '../shared/refusal.ts';
import { NEEDS, type PictureExecutor } from './types.ts';

/** Claude takes more only if each is small. */
const MOST_PICTURES = 20;

export const picture: PictureExecutor = {
  name: 'picture',
  description: 'Has a model answer from the pictures that came with the request. Nothing can check its answer.',
  needs: NEEDS,
  input: 'picture-input',
  output: 'picture-output',
  takes: [],
  traits: {
    defaultFor: 'question about a picture',
    needsRole: 'vision',
    readsAttachments: 'pictures',
    ignoresWorkspace: true,
  },
  identifiers: ['pictures', 'sha256'],

  foresee: () => ({ untrusted: true }),

  async prepare({ attachments = [], brief }, { model, prompts }) {
    const pictures = attachments.filter(isPicture);
    if (!pictures.length)
      throw badInput('No picture came with the request.', 'Send one, with the question as its caption.');
    if (pictures.length > MOST_PICTURES) {
      throw badInput(
        `There are ${pictures.length} pictures, and at most ${MOST_PICTURES} can be read at once.`,
        'Send fewer.',
      );
    }
    if (!model.has('vision')) {
      return needsSetup('Reading a picture needs a model that can see.', 'Set roles.vision in config/agents.yaml.');
    }
    const prompt = prompts.render('vision', { brief, pictures: namesOf(pictures) });
    return { kind: 'prepared', brief: prompt, checks: ['The answer is about the pictures that were sent.'], plan: {} };
  },

  async execute(action, tools) {
    const { readPictures } = await import('./reading.ts');
    return readPictures(action, tools);
  },

  async verify(action, result) {
    const { checkReading } = await import('./reading.ts');
    return [checkReading(action, result)];
  },
};
