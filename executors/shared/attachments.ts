/** The files that came with a request. */
import type { Artifact } from '../../schemas/index.ts';
import type { Artifacts } from '../capabilities/artifacts.ts';
import type { Traits } from '../traits.ts';
import { refuse } from './refusal.ts';

type Reader = Pick<Traits, 'readsAttachments'>;

const PICTURE = /\.(jpe?g|jfif|png|gif|webp|hei[cf]|avif|bmp|tiff?)$/i;

/** By its name. Every other file counts as a document. */
export const isPicture = ({ name }: Pick<Artifact, 'name'>): boolean => PICTURE.test(name);

/** How the name starts of a recording in which the request itself was spoken. It is evidence, and nobody has to read it. */
export const SPOKEN_REQUEST = 'spoken-request';

export const withoutSpokenRequest = (files: Artifact[]): Artifact[] =>
  files.filter(({ name }) => !name.startsWith(SPOKEN_REQUEST));

export function reads({ readsAttachments }: Reader, file: Pick<Artifact, 'name'>): boolean {
  return readsAttachments === 'any' || readsAttachments === (isPicture(file) ? 'pictures' : 'documents');
}

/** The files that an executor with these traits would not look at. */
export const unreadBy = (reader: Reader, files: Artifact[] = []): Artifact[] =>
  withoutSpokenRequest(files).filter((file) => !reads(reader, file));

export const namesOf = (files: Artifact[]): string => files.map(({ name }) => name).join(', ');

/** It throws a `Setback` if the file is gone, as when a follow-up comes after retention has removed it. */
export async function readAttachment(file: Artifact, artifacts: Artifacts): Promise<Buffer> {
  try {
    return await artifacts.read(file);
  } catch {
    throw refuse('missing_source', `The saved copy of ${file.name} is gone or damaged.`, 'Send it again.');
  }
}
