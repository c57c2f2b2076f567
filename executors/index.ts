import { browser } from './browser/index.ts';
import { backlog } from './code/backlog/index.ts';
import { code } from './code/index.ts';
import { condenser } from './condenser/index.ts';
import type { Executor, Need } from './contract.ts';
import { dispatch } from './dispatch/index.ts';
import { file } from './file/index.ts';
import { messaging } from './messaging/index.ts';
import { observer } from './observer/index.ts';
import { page } from './page/index.ts';
import { picture } from './picture/index.ts';
import { planner } from './planner/index.ts';
import { recaller } from './recaller/index.ts';
import { research } from './research/index.ts';
import { scheduler } from './scheduler/index.ts';
import { workflow } from './workflow/index.ts';

/** Each executor has its own input, output and plan. The core passes those on as JSON, checked by their schemas. */
// biome-ignore lint/suspicious/noExplicitAny: it leaves those three open, and the rest of the contract is checked
type AnyExecutor = Executor<Need, any, any, any>;

/** Every process loads each `index.ts`, so those stay small and import their working parts on first use. */
export const EXECUTORS: readonly AnyExecutor[] = [
  research,
  messaging,
  code,
  dispatch,
  browser,
  picture,
  file,
  page,
  scheduler,
  planner,
  workflow,
  backlog,
  observer,
  recaller,
  condenser,
];

/**
 * The names that a home's own executor cannot have. The list never grows: a home may already use the name of any
 * later built-in executor, and keeps it.
 */
export const RESERVED_NAMES: readonly string[] = [
  research,
  messaging,
  code,
  dispatch,
  browser,
  planner,
  workflow,
  backlog,
].map(({ name }) => name);
