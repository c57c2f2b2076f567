import type { CommandSpec } from '../command.ts';
import { DECIDE } from './decide.ts';
import { LOOK } from './look.ts';
import { schemaCommand } from './schema.ts';
import { SET_UP } from './set-up.ts';
import { WORK } from './work.ts';

export const COMMANDS: CommandSpec[] = [...WORK, ...LOOK, ...DECIDE, ...SET_UP, schemaCommand(() => COMMANDS)];
