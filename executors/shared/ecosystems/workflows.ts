/** A project's GitHub workflows show what its maintainers install before they run its tests. */

import type { Project } from './project.ts';
import { readYaml, type Table, tableAt } from './tables.ts';

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;

/** The commands of a shell script, up to the first that leaves its folder. */
function commandsOf(script: string): string[] {
  const lines = script.replace(/(^|\s)#.*/g, '').replace(/\\\r?\n/g, ' ');
  const commands = lines.split(/\n|&&|\|\||;/).map((command) => command.trim());
  const leavesAt = commands.findIndex((command) => /^(cd|pushd) /.test(command));
  return leavesAt < 0 ? commands : commands.slice(0, leavesAt);
}

function commandsOfJob(job: unknown, workflow: Table): string[] {
  const defaults = { ...tableAt(workflow, 'defaults', 'run'), ...tableAt(job, 'defaults', 'run') };
  const steps = Object.values(tableAt(job, 'steps')).map((step) => ({ ...defaults, ...tableAt(step) }));
  const isAtTop = (step: Table): boolean => /^\.\/?$/.test(String(step['working-directory'] ?? '.'));
  return steps.filter((step) => isAtTop(step) && !('if' in step)).flatMap((step) => commandsOf(String(step.run ?? '')));
}

/** For each job, the commands that it always runs in the repository's top folder. None for a project further down. */
export async function readJobCommands(project: Project): Promise<string[][]> {
  const files = project.files.filter((file) => WORKFLOW.test(file));
  const workflows = await Promise.all(files.map((file) => readYaml(project, file)));
  return workflows.flatMap((workflow) =>
    Object.values(tableAt(workflow, 'jobs')).map((job) => commandsOfJob(job, workflow)),
  );
}
