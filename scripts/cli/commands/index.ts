import type { CommandSpec } from '../command.ts';
import { BACKUPS } from './backup.ts';
import { checkCommand } from './check.ts';
import { CHECK_UP } from './check-up.ts';
import { completionCommand } from './completion.ts';
import { costCommand } from './cost.ts';
import { DECIDE } from './decide.ts';
import { EXTEND } from './extend.ts';
import { LOOK } from './look.ts';
import { rememberCommand } from './memory.ts';
import { newCommand } from './new.ts';
import { schemaCommand } from './schema.ts';
import { SET_UP } from './set-up.ts';
import { SOURCES } from './sources.ts';
import { timerCommand } from './timer.ts';
import { WATCH } from './watch.ts';
import { WORK } from './work.ts';
import { workerCommand } from './worker.ts';

export const COMMANDS: CommandSpec[] = [
  ...WORK,
  ...SOURCES,
  rememberCommand,
  workerCommand,
  ...LOOK,
  costCommand,
  ...WATCH,
  ...DECIDE,
  ...SET_UP,
  ...CHECK_UP,
  ...BACKUPS,
  timerCommand,
  checkCommand,
  newCommand,
  ...EXTEND,
  schemaCommand(() => COMMANDS),
  completionCommand(() => COMMANDS),
];
