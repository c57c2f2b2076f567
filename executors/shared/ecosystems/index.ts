/** Detects how a project is set up and tested, from the files that it has committed. */

import { node } from './node.ts';
import { checksOf, type Part, partsOf } from './parts.ts';
import type { Project, SetUpStep } from './project.ts';
import { python } from './python.ts';
import { findTestTask } from './task-runners.ts';

export async function detectChecks(workspace: Project): Promise<string[]> {
  const parts = await partsOf(workspace);
  const isScript = ({ ecosystem, project }: Part): boolean => ecosystem === node && project === workspace;
  const scripts = await checksOf(parts.filter(isScript), workspace);
  const others = await checksOf(
    parts.filter((part) => !isScript(part)),
    workspace,
  );
  if (scripts.length && !others.length) return scripts;
  const task = await findTestTask(workspace);
  // Python's tests need no manifest.
  const ofLanguages = others.length ? others : await python.checks(workspace);
  if (!task) return [...scripts, ...ofLanguages];
  return [...scripts, task.command, ...(task.runsTests ? [] : ofLanguages)];
}

export async function detectSetup(workspace: Project): Promise<SetUpStep[]> {
  const steps = new Map<string, SetUpStep>();
  for (const { ecosystem, project } of await partsOf(workspace)) {
    for (const step of await ecosystem.setup(project)) {
      const command = workspace.runIn(project, step.command);
      steps.set(command, { ...step, command });
    }
  }
  return [...steps.values()];
}
