import { browser } from './browser/index.ts';
import { code } from './code/index.ts';
import type { Executor } from './contract.ts';
import { dispatch } from './dispatch/index.ts';
import { messaging } from './messaging/index.ts';
import { planner } from './planner/index.ts';
import { research } from './research/index.ts';
import { workflow } from './workflow/index.ts';

/** Every process loads each `index.ts`, so those stay small and import their working parts on first use. */
export const EXECUTORS = [research, messaging, code, dispatch, browser, planner, workflow] as unknown as Executor[];
