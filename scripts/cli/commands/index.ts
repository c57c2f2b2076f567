import type { CommandSpec } from '../command.ts';
import { checkCommand } from './check.ts';
import { DECIDE } from './decide.ts';
import { LOOK } from './look.ts';
import { rememberCommand } from './memory.ts';
import { schemaCommand } from './schema.ts';
import { SET_UP } from './set-up.ts';
import { SOURCES } from './sources.ts';
import { timerCommand } from './timer.ts';
import { WORK } from './work.ts';

export const COMMANDS: CommandSpec[] = [
  ...WORK,
  ...SOURCES,
  rememberCommand,
  ...LOOK,
  ...DECIDE,
  ...SET_UP,
  timerCommand,
  checkCommand,
  schemaCommand(() => COMMANDS),
];
