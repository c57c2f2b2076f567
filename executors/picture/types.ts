import type { Data, PictureOutput } from '../../schemas/index.ts';
import type { ActionOf, Executor, ProducedOf, Tools } from '../contract.ts';

export const NEEDS = ['artifacts', 'model', 'prompts'] as const;

type Needs = (typeof NEEDS)[number];

export type PictureExecutor = Executor<Needs, Data, PictureOutput>;
export type PictureAction = ActionOf<Data, Data>;
export type PictureResult = ProducedOf<PictureOutput>;
export type PictureTools = Tools<Needs>;
