/** A project's GitHub workflows show what its maintainers install before they run its tests. */

import type { Project } from './project.ts';
import { tableAt } from './toml.ts';

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;

/** None if the file is not valid YAML, since GitHub would not run it either. */
async function readJobs(project: Project, file: string): Promise<unknown[]> {
  const text = await project.read(file);
  const { load } = await import('js-yaml');
  try {
    return Object.values(tableAt(load(text), 'jobs'));
  } catch {
    return [];
  }
}

function scriptOf(job: unknown): string {
  const steps = Object.values(tableAt(job, 'steps'));
  return steps.map((step) => tableAt(step).run ?? '').join('\n');
}

/** For each job, the shell commands of all its steps. */
export async function readJobScripts(project: Project): Promise<string[]> {
  const files = project.files.filter((file) => WORKFLOW.test(file));
  const jobs = await Promise.all(files.map((file) => readJobs(project, file)));
  return jobs.flat().map(scriptOf);
}
