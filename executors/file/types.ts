import type { FileEdit, FileInput, FileOutput, Loop } from '../../schemas/index.ts';
import type { ActionOf, Executor, ProducedOf, Tools } from '../contract.ts';

export const NEEDS = ['artifacts', 'files', 'secrets', 'writer'] as const;

type Needs = (typeof NEEDS)[number];

export type Plan = {
  /** The action's own, unless the owner has given other words since a rejection. */
  input: FileInput;
  /** Absent if the owner has to be asked what to write. */
  edit?: FileEdit;
  /** The owner's latest answer to a question about which file is meant. */
  choice?: Loop['answers'][number];
  /** How an earlier attempt found the file. */
  earlier?: Pick<FileOutput, 'path' | 'first_sha256'>;
  /** The owner has just sent the write back, with a reason. */
  isRejected: boolean;
  /** The owner gave the whole file's content. A model, or a request in words, may not know that the file exists. */
  meansToReplace: boolean;
};

export type FileExecutor = Executor<Needs, FileInput, FileOutput, Plan>;
export type FileAction = ActionOf<FileInput, Plan>;
export type FileResult = ProducedOf<FileOutput>;
export type FileTools = Tools<Needs>;
