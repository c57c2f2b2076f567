import type { Check } from '../../../schemas/index.ts';
import { review } from '../../shared/check.ts';
import { contentsOf } from '../../shared/checkout/contents.ts';
import { detectOtherChecks } from '../../shared/ecosystems/untested.ts';
import { repositoryOf } from '../../shared/repository.ts';
import { projectOf } from '../../shared/survey.ts';
import { workspaceOf } from '../action.ts';
import type { Verification } from './context.ts';

/** Finds a change to a project whose own tests the checks leave out. Checks that the owner chose are not questioned. */
export async function checkOtherProjects({ action, change, tools }: Verification): Promise<Check[]> {
  if (!action.plan.hasDetectedChecks) return [];
  const repository = await repositoryOf(workspaceOf(action), tools);
  const project = projectOf(await contentsOf(change.base, repository, tools.git), tools);
  const paths = change.files.map(({ path }) => path).filter((path) => !path.endsWith('.md'));
  const others = await detectOtherChecks(project, paths);
  if (!others.length) return [];
  const list = others.map((check) => `\`${check}\``).join(', ');
  const remedy =
    'In config/loops.yaml, give the workspace `checks`: the present ones, and any of these that they leave out.';
  return [
    review(
      'other projects',
      `It changes a project whose own tests the checks are not known to run: ${list}. ${remedy}`,
    ),
  ];
}
