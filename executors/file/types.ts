import type { FileEdit, FileInput, FileOutput, Loop } from '../../schemas/index.ts';
import type { ActionOf, Executor, ProducedOf, Tools } from '../contract.ts';

export const NEEDS = ['artifacts', 'files', 'secrets', 'writer'] as const;

type Needs = (typeof NEEDS)[number];

export type Plan = {
  /** Absent if the owner has to be asked what to write. */
  edit?: FileEdit;
  /** The owner's latest answer to a question about which file is meant. */
  choice?: Loop['answers'][number];
  /** How an earlier attempt found the file. */
  earlier?: Pick<FileOutput, 'path' | 'first_sha256'>;
};

export type FileExecutor = Executor<Needs, FileInput, FileOutput, Plan>;
export type FileAction = ActionOf<FileInput, Plan>;
export type FileResult = ProducedOf<FileOutput>;
export type FileTools = Tools<Needs>;
