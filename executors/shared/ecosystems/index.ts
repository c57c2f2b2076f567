/** Detects how a project is set up and tested, from the files that it has committed. */

import { node } from './node.ts';
import { isBrokenWithTests } from './package-json.ts';
import { checksOf, type Part, partsOf } from './parts.ts';
import type { Project, SetUpStep } from './project.ts';
import { python } from './python.ts';
import { findTestTask, type TestTask } from './task-runners.ts';

export interface Testing {
  checks: string[];
  parts: Part[];
  /** The Makefile's or justfile's target, if it is among the checks. */
  task?: TestTask;
}

export async function detectTesting(workspace: Project): Promise<Testing> {
  const parts = await partsOf(workspace);
  const isScript = ({ ecosystem, project }: Part): boolean => ecosystem === node && project === workspace;
  const scripts = await checksOf(parts.filter(isScript), workspace);
  const others = await checksOf(
    parts.filter((part) => !isScript(part)),
    workspace,
  );
  if (scripts.length && !others.length) return { checks: scripts, parts };
  const task = await findTestTask(workspace);
  // Python's tests need no manifest.
  const ofLanguages = others.length ? others : await python.checks(workspace);
  if (!task) return { checks: [...scripts, ...ofLanguages], parts };
  return { checks: [...scripts, task.command, ...(task.runsTests ? [] : ofLanguages)], parts, task };
}

export async function detectChecks(workspace: Project): Promise<string[]> {
  const { checks } = await detectTesting(workspace);
  // This check fails with npm's own account of what is wrong with the file.
  if (!checks.length && isBrokenWithTests(await workspace.read('package.json'))) return ['npm test'];
  return checks;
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
