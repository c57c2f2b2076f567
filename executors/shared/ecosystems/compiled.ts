/** Projects of Go, cargo, Maven and Gradle. Their checks download and build whatever set-up has not. */

import type { Ecosystem, Project } from './project.ts';

export const go: Ecosystem = {
  markers: ['go.mod'],
  async setup(project) {
    const needsModules = project.has('go.sum') && !project.has('vendor/modules.txt');
    return needsModules ? [{ command: 'go mod download', readsOnlyManifests: true }] : [];
  },
  checks: async () => ['go test ./...'],
};

export const cargo: Ecosystem = {
  markers: ['Cargo.toml'],
  setup: async () => [{ command: 'cargo fetch', readsOnlyManifests: true }],
  async checks(project) {
    const isWorkspace = /^\[workspace[.\]]/m.test(await project.read('Cargo.toml'));
    return [`cargo test${isWorkspace ? ' --workspace' : ''} --no-fail-fast`];
  },
};

/** A wrapper that was committed on Windows may not be executable, so it is given to the shell. */
const mavenOf = (project: Project): string =>
  project.has('mvnw') && project.has('.mvn/wrapper/maven-wrapper.properties') ? 'sh mvnw' : 'mvn';

export const maven: Ecosystem = {
  markers: ['pom.xml'],
  async setup(project) {
    // This has a wrapper download Maven, which only set-up may be able to do.
    return mavenOf(project) === 'mvn' ? [] : [{ command: 'sh mvnw --version', readsOnlyManifests: true }];
  },
  checks: async (project) => [`${mavenOf(project)} --batch-mode --no-transfer-progress test`],
};

const hasGradleWrapper = (project: Project): boolean =>
  project.has('gradlew') && project.has('gradle/wrapper/gradle-wrapper.jar');

export const gradle: Ecosystem = {
  markers: ['settings.gradle', 'settings.gradle.kts', 'build.gradle', 'build.gradle.kts'],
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
};
