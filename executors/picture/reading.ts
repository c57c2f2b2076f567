/** Shows the pictures to a model, and passes its answer on as unchecked. */
import type { Artifact, Check, PictureReply } from '../../schemas/index.ts';
import type { Picture } from '../capabilities/model.ts';
import { isPicture, readAttachment } from '../shared/attachments.ts';
import { fail, pass } from '../shared/check.ts';
import { refuse } from '../shared/refusal.ts';
import type { PictureAction, PictureResult, PictureTools } from './types.ts';

/** How a file of each kind begins. */
const SIGNATURES = {
  'image/jpeg': /^\xff\xd8\xff/,
  'image/png': /^\x89PNG/,
  'image/gif': /^GIF8/,
  'image/webp': /^RIFF.{4}WEBP/s,
};

const UNCHECKED = 'This is a model’s reading of the picture, and nothing has checked it.';
const KINDS = 'JPEG, PNG, GIF or WebP';

/** Undefined if it is of a kind that models do not take, whatever its name says. */
async function loadPicture(file: Artifact, { artifacts }: PictureTools): Promise<Picture | undefined> {
  const bytes = await readAttachment(file, artifacts);
  const start = bytes.toString('latin1', 0, 12);
  const [mediaType] = Object.entries(SIGNATURES).find(([, signature]) => signature.test(start)) ?? [];
  return mediaType ? { name: file.name, bytes, mediaType } : undefined;
}

function objectToReply({ answer, problem }: PictureReply): string[] {
  return Boolean(answer?.trim()) === Boolean(problem?.trim()) ? ['Give either an answer or a problem.'] : [];
}

export async function readPictures(
  { attachments = [], brief }: PictureAction,
  tools: PictureTools,
): Promise<PictureResult> {
  const files = attachments.filter(isPicture);
  const pictures: Picture[] = [];
  for (const file of files) {
    const picture = await loadPicture(file, tools);
    if (!picture) {
      throw refuse('unreadable', `${file.name} cannot be read: a picture must be ${KINDS}.`, 'Send it as a photo.');
    }
    pictures.push(picture);
  }
  const query = { role: 'vision', prompt: brief, schema: 'picture-reply', objections: objectToReply } as const;
  const { answer = '', problem } = await tools.model.askAbout(pictures, query);
  if (!answer.trim()) throw refuse('no_evidence', `The model could not answer from the picture: ${problem}`);

  const others = attachments.filter((file) => !isPicture(file));
  const notes = others.map(({ name }) => `Note: ${name} is no picture, and was not read. Send it by itself.`);
  const summary = [answer.trim(), UNCHECKED, ...notes].join('\n\n');
  const output = { answer: summary, pictures: files.map(({ sha256 }) => sha256) };
  return { kind: 'produced', summary, output, evidence: [], untrusted: true, local: true, by_model: true };
}

/** It earns nothing, so the verdict is at best `unproven`. */
export function checkReading({ attachments = [] }: PictureAction, { output }: PictureResult): Check {
  const missed = attachments.filter(isPicture).find(({ sha256 }) => !output.pictures.includes(sha256));
  if (missed) return fail('pictures', `The model was not shown ${missed.name}.`);
  return pass('pictures', 'The model was shown each picture. Nothing can check what it says of them.');
}
