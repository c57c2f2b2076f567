import { refreshBuild } from '../../../scripts/build/refresh.ts';
import { PARTS } from '../../../scripts/build/stamps.ts';

/** The system tests run what is in dist/, so it must match the source however vitest was started. */
export function setup(project) {
  const refresh = () => refreshBuild(PARTS);
  refresh();
  project.onTestsRerun(refresh);
  project.provide('isBuilt', true);
}
