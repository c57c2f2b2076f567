/** The general helpers that the code in scripts/ shares with the core. None of them knows about homes or loops. */

export { shellWord } from '../../executors/shared/shell-word.ts';
export { waitForFirst } from '../base/chores.ts';
export type { Clock } from '../base/clock.ts';
export { createOnce } from '../base/create-once.ts';
export { removeTree, writeThrough } from '../base/disk.ts';
export { asLoopError, LoopError, messageOf, systemCode, usageError } from '../base/errors.ts';
export { digestOf, loopId, randomHex, sha256, shortHash } from '../base/hashing.ts';
export { isPresent, sumOf } from '../base/lists.ts';
export { PACKAGE } from '../base/paths.ts';
export { type Env, findProgram, runProgram, succeeded } from '../base/programs.ts';
export { newScratchFolder } from '../base/scratch.ts';
export { nearest, oneLine, plural, printable } from '../base/text.ts';
export { duration, localTime, MINUTE, roughly, SECOND, uptime, type Zone } from '../base/time.ts';
