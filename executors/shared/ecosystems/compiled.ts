/** Projects of Go, cargo, Maven and Gradle. Their checks download and build whatever set-up has not. */

import type { Ecosystem, Project } from './project.ts';
import { readToml, tableAt } from './tables.ts';

export const go: Ecosystem = {
  markers: ['go.mod'],
  testPrograms: ['go', 'ginkgo', 'gotestsum'],
  async setup(project) {
    const needsModules = project.has('go.sum') && !project.has('vendor/modules.txt');
    return needsModules ? [{ command: 'go mod download', readsOnlyManifests: true }] : [];
  },
  checks: async () => ['go test ./...'],
  alsoTests: async () => false,
};

const isCargoWorkspace = async (project: Project): Promise<boolean> =>
  /^\[workspace[.\]]/m.test(await project.read('Cargo.toml'));

export const cargo: Ecosystem = {
  markers: ['Cargo.toml'],
  testPrograms: ['cargo'],
  setup: async () => [{ command: 'cargo fetch', readsOnlyManifests: true }],
  async checks(project) {
    return [`cargo test${(await isCargoWorkspace(project)) ? ' --workspace' : ''} --no-fail-fast`];
  },
  // Cargo refuses a package inside a workspace unless it is a member, is excluded, or is a workspace itself.
  async alsoTests(outer, inner) {
    if (!(await isCargoWorkspace(outer)) || (await isCargoWorkspace(inner))) return false;
    const { exclude } = tableAt(await readToml(outer, 'Cargo.toml'), 'workspace');
    return !Array.isArray(exclude) || !outer.leadsTo(inner, exclude.map(String));
  },
};

/** A wrapper that was committed on Windows may not be executable, so it is given to the shell. */
const mavenOf = (project: Project): string =>
  project.has('mvnw') && project.has('.mvn/wrapper/maven-wrapper.properties') ? 'sh mvnw' : 'mvn';

export const maven: Ecosystem = {
  markers: ['pom.xml'],
  testPrograms: ['mvn', 'mvnw'],
  async setup(project) {
    // This has a wrapper download Maven, which only set-up may be able to do.
    return mavenOf(project) === 'mvn' ? [] : [{ command: 'sh mvnw --version', readsOnlyManifests: true }];
  },
  checks: async (project) => [`${mavenOf(project)} --batch-mode --no-transfer-progress test`],
  async alsoTests(outer, inner) {
    const listed = (await outer.read('pom.xml')).matchAll(/<(?:module|subproject)>([^<]*)</g);
    const modules = [...listed].map(([, folder = '']) => folder.trim());
    return outer.leadsTo(inner, modules);
  },
};

const GRADLE_SETTINGS = ['settings.gradle', 'settings.gradle.kts'];

const hasGradleWrapper = (project: Project): boolean =>
  project.has('gradlew') && project.has('gradle/wrapper/gradle-wrapper.jar');

export const gradle: Ecosystem = {
  markers: [...GRADLE_SETTINGS, 'build.gradle', 'build.gradle.kts'],
  testPrograms: ['gradle', 'gradlew'],
  async setup(project) {
    const isOnlyBuild = !project.has('pom.xml');
    return isOnlyBuild && hasGradleWrapper(project)
      ? [{ command: 'bash gradlew --version', readsOnlyManifests: true }]
      : [];
  },
  async checks(project) {
    // A project that has both builds has one set of tests.
    if (project.has('pom.xml')) return [];
    return [`${hasGradleWrapper(project) ? 'bash gradlew' : 'gradle'} --no-daemon --console=plain test`];
  },
  // A folder with settings of its own is another build.
  alsoTests: async (_, inner) => !GRADLE_SETTINGS.some((name) => inner.has(name)),
};
