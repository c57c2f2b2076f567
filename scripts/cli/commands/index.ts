import type { CommandSpec } from '../command.ts';
import { auditCommand } from './audit.ts';
import { backupCommand, restoreCommand } from './backup.ts';
import { browserCommand } from './browser.ts';
import { chatCommand } from './chat.ts';
import { checkCommand } from './check.ts';
import { completionCommand } from './completion.ts';
import { costCommand } from './cost.ts';
import { DECISION_COMMANDS } from './decide.ts';
import { doctorCommand } from './doctor.ts';
import { drillCommand } from './drill.ts';
import { enqueueCommand } from './enqueue.ts';
import { diffCommand, logCommand } from './history.ts';
import { initCommand } from './init.ts';
import { listCommand } from './list.ts';
import { planCommand, showCommand, statusCommand } from './look.ts';
import { mcpCommand } from './mcp.ts';
import { rememberCommand } from './memory.ts';
import { newCommand } from './new.ts';
import { reportCommand } from './report.ts';
import { scheduleCommand } from './schedule.ts';
import { schemaCommand } from './schema.ts';
import { pollCommand, probeCommand } from './sources.ts';
import { timerCommand } from './timer.ts';
import { transcriptCommand } from './transcript.ts';
import { tryCommand } from './try.ts';
import { verifyCommand } from './verify.ts';
import { dashboardCommand, topCommand } from './watch.ts';
import { cycleCommand, runCommand } from './work.ts';
import { workerCommand } from './worker.ts';

/**
 * Every command, in the order of the help. These files load at every start, so a command that needs heavy code
 * imports it inside its `run`.
 */
export const COMMANDS: CommandSpec[] = [
  enqueueCommand,
  runCommand,
  chatCommand,
  verifyCommand,
  cycleCommand,
  pollCommand,
  scheduleCommand,
  probeCommand,
  rememberCommand,
  workerCommand,
  statusCommand,
  reportCommand,
  listCommand,
  showCommand,
  transcriptCommand,
  planCommand,
  logCommand,
  diffCommand,
  auditCommand,
  costCommand,
  topCommand,
  dashboardCommand,
  ...DECISION_COMMANDS,
  initCommand,
  browserCommand,
  doctorCommand,
  drillCommand,
  backupCommand,
  restoreCommand,
  timerCommand,
  checkCommand,
  newCommand,
  tryCommand,
  mcpCommand,
  schemaCommand(() => COMMANDS),
  completionCommand(() => COMMANDS),
];
