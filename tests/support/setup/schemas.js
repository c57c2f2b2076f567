import { refreshBuild } from '../../../scripts/build/refresh.ts';

/** The quick tests import the source, which needs only the generated schemas. */
export function setup(project) {
  const refresh = () => refreshBuild(['schemas']);
  refresh();
  project.onTestsRerun(refresh);
}
