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

const isOwnPackage = ({ ecosystem, project }: Part, workspace: Project): boolean =>
  ecosystem === node && project === workspace;

async function testingByManifests(workspace: Project): Promise<Testing> {
  const parts = await partsOf(workspace);
  const isScript = (part: Part): boolean => isOwnPackage(part, workspace);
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
  return { checks: [...scripts, `${task.runner} ${task.target}`, ...(task.runsTests ? [] : ofLanguages)], parts, task };
}

export async function detectTesting(workspace: Project): Promise<Testing> {
  const testing = await testingByManifests(workspace);
  if (!isBrokenWithTests(await workspace.read('package.json'))) return testing;
  // This check fails with npm's own account of what is wrong with the file.
  if (!testing.checks.length) return { ...testing, checks: ['npm test'] };
  return { ...testing, parts: testing.parts.filter((part) => !isOwnPackage(part, workspace)) };
}

export async function detectChecks(workspace: Project): Promise<string[]> {
  return (await detectTesting(workspace)).checks;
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
