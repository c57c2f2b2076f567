import { expect, test } from 'vitest';
import { detectChecks, detectSetup } from '../../../executors/shared/ecosystems/index.ts';
import { Project } from '../../../executors/shared/ecosystems/project.ts';
import { detectOtherChecks } from '../../../executors/shared/ecosystems/untested.ts';

function projectOf(files, prefix = '') {
  const read = (path) => (typeof files[path] === 'string' ? files[path] : JSON.stringify(files[path]));
  const mentions = async (pattern, paths) => paths.some((path) => new RegExp(pattern).test(read(path)));
  return new Project({ files: Object.keys(files), read: async (path) => read(path), mentions }, prefix);
}

const setUpOf = async (...args) => (await detectSetup(projectOf(...args))).map(({ command }) => command);

const TESTED = { scripts: { test: 'jest' }, devDependencies: { jest: '1' } };
const BUILT = { name: 'lib', main: 'dist/index.js', scripts: { build: 'tsc', test: 'jest' } };
const BROKEN = '{"scripts": {"test": "jest",}}';
const PYTEST = { 'tests/test_a.py': '' };

const turboMonorepo = (script, testTask) => ({
  'package.json': { workspaces: ['packages/*'], scripts: { build: 'turbo run build', test: script } },
  'turbo.json': { tasks: { build: { dependsOn: ['^build'] }, 'test:e2e': { dependsOn: ['build'] }, test: testTask } },
  'packages/lib/package.json': BUILT,
});

test.each([
  [
    'nothing to test',
    { 'README.md': '', 'package.json': { scripts: { test: 'echo "Error: no test specified"' } } },
    [],
  ],
  ['a broken package.json, so that npm says what is wrong', { 'package.json': BROKEN }, ['npm test']],
  [
    'a broken package.json beside other tests',
    { 'package.json': BROKEN, 'api/go.mod': '' },
    ['cd api && go test ./...'],
  ],
  ['a broken package.json with no test script', { 'package.json': '{' }, []],
  ['a broken pyproject.toml, and no tests', { 'pyproject.toml': '[' }, []],
  [
    'packageManager, over a stray lockfile',
    { 'package.json': { ...TESTED, packageManager: 'yarn@4.1.0+sha.1' }, 'pnpm-lock.yaml': '' },
    ['yarn test'],
  ],
  ['tests that load the source', { 'package.json': BUILT, 'test/a.js': "require('../src')" }, ['npm test']],
  ['tests that load the build', { 'package.json': BUILT, 'test/a.js': "require('..')" }, ['npm run build && npm test']],
  [
    'tests that load the package by name',
    { 'package.json': BUILT, 'a.test.ts': "import a from 'lib';" },
    ['npm run build && npm test'],
  ],
  [
    'a build that is committed',
    { 'package.json': BUILT, 'dist/index.js': '', 'test/a.js': "require('..')" },
    ['npm test'],
  ],
  ['a task graph that builds first', turboMonorepo('turbo run test', { dependsOn: ['^build'] }), ['npm test']],
  [
    'a task graph whose tests take a flag',
    turboMonorepo('turbo test -- --parallel', { outputs: [{}], dependsOn: ['^compile'] }),
    ['npm test'],
  ],
  ['a task graph that does not', turboMonorepo('turbo run test', {}), ['npm run build && npm test']],
  [
    'a task graph that is ignored',
    turboMonorepo('turbo run test --parallel', { dependsOn: ['^build'] }),
    ['npm run build && npm test'],
  ],
  ['a Makefile beside a test script', { 'package.json': TESTED, Makefile: 'test:\n\tnpm test' }, ['npm test']],
  ['a Makefile beside go.mod', { 'go.mod': '', Makefile: 'check: lint\ntest: build' }, ['make test']],
  ['a program named tests', { Makefile: 'check: tests\n\t./tests\ntests: a.c' }, ['make check']],
  [
    'a script’s test in Python',
    { 'package.json': TESTED, 'requirements.txt': '', 'tools/test_a.py': '' },
    ['npm test'],
  ],
  [
    'a `check` that only lints',
    { ...PYTEST, Makefile: 'check:\n\tflake8\nunit:\n\tpytest' },
    ['make check', 'python3 -m pytest'],
  ],
  [
    'a `check` that lints the tests',
    { 'go.mod': '', Makefile: 'check: fmt # before test\n\tgo run lint@latest src tests' },
    ['make check', 'go test ./...'],
  ],
  ['a `check` that runs the tests', { 'go.mod': '', Makefile: 'check:\n\t$(GO) test -race ./...' }, ['make check']],
  [
    'pytest set up for a folder of helpers',
    { 'package.json': TESTED, 'pyproject.toml': '[tool.pytest.ini_options]', 'tools/test_a.py': '' },
    ['npm test', 'python3 -m pytest'],
  ],
  ['a variable named test', { 'go.mod': '', Makefile: 'test := 1' }, ['go test ./...']],
  ['two languages', { 'package.json': TESTED, 'go.mod': '' }, ['npm test', 'go test ./...']],
  [
    'a helper’s test in Python',
    { 'Cargo.toml': '[workspace]', 'tools/test_a.py': '' },
    ['cargo test --workspace --no-fail-fast'],
  ],
  ['Python with no manifest', PYTEST, ['python3 -m pytest']],
  ['Django', { 'manage.py': '', 'requirements.txt': '', 'shop/tests.py': '' }, ['python3 manage.py test']],
  ['both Java builds', { 'pom.xml': '', 'build.gradle': '' }, ['mvn --batch-mode --no-transfer-progress test']],
  [
    'Gradle’s wrapper',
    { 'build.gradle.kts': '', gradlew: '', 'gradle/wrapper/gradle-wrapper.jar': '' },
    ['bash gradlew --no-daemon --console=plain test'],
  ],
  [
    'projects in folders',
    {
      'my api/go.mod': '',
      'my api/sub/go.mod': '',
      'apps/web/package.json': TESTED,
      'examples/a/package.json': TESTED,
    },
    ["cd 'my api' && go test ./...", 'cd apps/web && npm test'],
  ],
])('the checks are found with %s', async (_, files, checks) => {
  expect(await detectChecks(projectOf(files))).toEqual(checks);
});

test('a package of a monorepo is installed from its top, by the pnpm that wrote the lockfile', async () => {
  const files = {
    'package.json': {},
    'pnpm-workspace.yaml': 'packages:\n  - apps/*',
    'pnpm-lock.yaml': "lockfileVersion: '6.0'",
    'apps/web/package.json': TESTED,
  };
  expect(await setUpOf(files, 'apps/web/')).toEqual([
    'npm install --global --prefix "$HOME/.local" pnpm@8',
    'cd ../.. && pnpm install --frozen-lockfile',
  ]);
  expect(await detectChecks(projectOf(files, 'apps/web/'))).toEqual(['pnpm test']);
});

test('a version in packageManager cannot become a command', async () => {
  const [provision] = await setUpOf({ 'package.json': { ...TESTED, packageManager: 'pnpm@9; touch x' } });
  expect(provision).toMatch(/ pnpm@9$/);
});

test.each([
  [{ prepare: 'husky' }, [['npm ci', true]]],
  [
    { prepare: 'tsc' },
    [
      ['npm ci --ignore-scripts', true],
      ['npm rebuild', undefined],
      ['npm run prepare', undefined],
    ],
  ],
])('with the scripts %j, only an install that builds nothing is known to read no source', async (scripts, steps) => {
  const project = projectOf({ 'package.json': { ...TESTED, scripts }, 'package-lock.json': '' });
  expect((await detectSetup(project)).map(({ command, readsOnlyManifests }) => [command, readsOnlyManifests])).toEqual(
    steps,
  );
});

test('pip installs what is declared for tests, and never a release of the project itself', async () => {
  const pyproject = `[build-system]
[project]
name = "My_Lib"
dependencies = ["six>=1; python_version>'3'"]
optional-dependencies = { test = ["my-lib[fast]", "mock"], dev = ["ipython"], test-integration = ["docker"] }
[dependency-groups]
tests = [{ include-group = "base" }]
base = ["freezegun", { include-group = "tests" }]`;
  const tox = '[testenv]\ndeps =\n    hypothesis  # why\n    py27: old\n    -r{toxinidir}/a.txt\ncommands = pytest\n';
  const files = {
    ...PYTEST,
    'pyproject.toml': pyproject,
    'tox.ini': tox,
    'requirements/docs.txt': '',
    'requirements/test.txt': '',
  };
  expect((await setUpOf(files)).slice(1)).toEqual([
    String.raw`pip install pytest 'six>=1; python_version>'\''3'\''' mock freezegun hypothesis -r requirements/test.txt`,
    "pip install --editable '.[test]'",
  ]);
});

test('requirements for a project’s documentation are not installed for its tests in another language', async () => {
  expect(await setUpOf({ 'go.mod': '', 'go.sum': '', 'requirements.txt': 'mkdocs' })).toEqual(['go mod download']);
});

test.each([
  ['', 'src/a.js', []],
  ['', 'packages/core/a.js', []],
  ['', 'backend/app/a.py', ['cd backend && python3 -m pytest']],
  ['', 'examples/go/a.go', []],
  ['packages/app/', 'packages/core/a.js', ['cd ../core && npm test']],
  ['packages/app/', 'package-lock.json', []],
])('from the workspace "%s", a change to %s leaves out the checks %j', async (prefix, path, checks) => {
  const files = {
    'package.json': { ...TESTED, workspaces: ['packages/*'] },
    'packages/app/package.json': TESTED,
    'packages/core/package.json': TESTED,
    'backend/pyproject.toml': '',
    'backend/test_a.py': '',
    'examples/go/go.mod': '',
  };
  expect(await detectOtherChecks(projectOf(files, prefix), [path])).toEqual(checks);
});

const NPM_INSIDE = { 'libs/a/package.json': TESTED, 'libs/a/Makefile': 'test:\n\tnpm test\ntest-deps:\n\tnpm ci' };
const CRATE_INSIDE = { 'libs/a/Cargo.toml': '' };
const PYTHON_INSIDE = { ...PYTEST, 'libs/a/setup.py': '', 'libs/a/test_a.py': '' };
const withWorkspaces = (workspaces) => ({ ...NPM_INSIDE, 'package.json': { ...TESTED, workspaces } });
const withPnpm = (text) => ({ ...withWorkspaces(), 'pnpm-workspace.yaml': text });
const withScripts = (scripts) => ({ ...NPM_INSIDE, 'package.json': { scripts } });
const withJustfile = (text) => ({ ...NPM_INSIDE, 'go.mod': '', justfile: text });
const withMakefile = (text) => ({ ...NPM_INSIDE, 'go.mod': '', Makefile: text });

test.each([
  ['npm with no workspaces', withWorkspaces(), false],
  ['npm with other workspaces', withWorkspaces(['apps/*']), false],
  ['npm’s workspaces', withWorkspaces(['./libs/*/']), true],
  ['Yarn’s workspaces', withWorkspaces({ packages: ['libs/**'] }), true],
  ['a script that names it', withScripts({ test: 'npm -C libs/a test' }), true],
  ['a script that another runs', withScripts({ test: 'npm run a', a: 'cd ./libs/a && jest' }), true],
  ['one of several scripts', withScripts({ test: 'run-s test:*', 'test:a': 'mocha libs/a/test' }), true],
  ['a deeper script', withScripts({ test: 'run-s test:*', 'test:a:slow': 'npm -C libs/a test' }), false],
  ['a script that is not run', withScripts({ test: 'jest src', 'test:a': 'npm -C libs/a test' }), false],
  ['a script that names a longer folder', withScripts({ test: 'jest libs/api old/libs/a' }), false],
  ['a script that lints it', withScripts({ test: 'eslint libs/a/test && jest src' }), false],
  ['a script that builds it', withScripts({ test: 'cd libs/a && tsc && cd ../.. && jest src' }), false],
  ['a script that leaves it out', withScripts({ test: 'jest --testPathIgnorePatterns dist libs/a' }), false],
  ['a quiet call', withScripts({ test: 'npm run -s a 2>&1', a: 'npm -C libs/a test' }), true],
  ['scripts side by side', withScripts({ test: 'npm-run-all --parallel test:*', 'test:a': 'jest libs/a' }), true],
  ['a script named as an argument', withScripts({ test: 'npm run lint a', a: 'npm -C libs/a test' }), false],
  ['pnpm’s packages', withPnpm('packages:\r\n  # all\r\n\r\n  - "libs/*"\r\n'), true],
  ['pnpm’s exclusion', withPnpm("packages: ['libs/*', '!libs/a']"), false],
  ['a crate with no workspace', { ...CRATE_INSIDE, 'Cargo.toml': '[package]' }, false],
  ['cargo’s workspace', { ...CRATE_INSIDE, 'Cargo.toml': '[workspace]\nmembers = ["libs/*"]' }, true],
  ['cargo’s exclusion', { ...CRATE_INSIDE, 'Cargo.toml': '[workspace]\nexclude = ["libs"]' }, false],
  ['Maven with no modules', { 'pom.xml': '', 'libs/a/pom.xml': '' }, false],
  ['Maven’s modules', { 'pom.xml': '<module>libs</module>', 'libs/a/pom.xml': '' }, true],
  ['Gradle’s subproject', { 'settings.gradle': '', 'libs/a/build.gradle': '' }, true],
  ['another Gradle build', { 'settings.gradle': '', 'libs/a/settings.gradle': '' }, false],
  ['pytest', { ...PYTHON_INSIDE, 'setup.py': '' }, true],
  ['pytest’s other paths', { ...PYTHON_INSIDE, 'pyproject.toml': 'testpaths = ["tests"]\nb = "libs"' }, false],
  ['pytest’s paths', { ...PYTHON_INSIDE, 'setup.py': '', 'tox.ini': 'testpaths =\n  tests\n  libs/*/tests' }, true],
  ['a Makefile that names it', withMakefile('test:\n\tcd libs/a && npm test'), true],
  ['a prerequisite', withMakefile('test: go js\r\ngo:\r\n\tgo test\r\njs:\r\n\t$(MAKE) -C libs/a test'), true],
  ['a justfile', withJustfile('lib := "libs/a"\ntest *args:\n  cd {{lib}} && npm test'), true],
  ['a recipe named as an argument', withJustfile('test:\n  just lint a\na:\n  cd libs/a && npm test'), false],
  ['a justfile that runs elsewhere', withJustfile('set working-directory := "b"\ntest:\n  jest libs/a'), false],
  ['another target', withMakefile('test:\n\tgo test\n\njs:\n\tcd libs/a && npm test'), false],
  ['a comment', withMakefile('test:\n\tgo test # not libs/a'), false],
  ['a prerequisite that builds it', withMakefile('test: js\n\tgo test\njs:\n\tcd libs/a && npm run build'), false],
  ['a Makefile that does not', withMakefile('test:\n\tgo test ./...'), false],
  ['a Makefile that lints it', withMakefile('check:\n\teslint libs/a'), false],
])('whether a project inside another is tested by %s', async (_, files, isTested) => {
  expect(await detectOtherChecks(projectOf(files), ['libs/a/code'])).toHaveLength(isTested ? 0 : 1);
});

const isTestedByRecipe = async (recipe) =>
  !(await detectOtherChecks(projectOf(withMakefile(`test:\n\t${recipe}`)), ['libs/a/code'])).length;

test.each([
  'go test\n\n# the rest\n\t@cd $(CURDIR)/libs/a && CI=1 ./node_modules/.bin/jest --ci',
  'cd libs/b && npm test && cd ../a/ && npm run test-unit',
  '(cd libs/b && npm ci) && (cd libs/a && node --test)',
  'npm --prefix "libs/a" test',
  'go test\n.PHONY: libs\ntest: libs\nlibs:\n\tcd libs/a && npm test',
  'npx vitest run libs/a/test',
  'cd libs/a && mocha --recursive --exit test',
  'npx jest --coverage --maxWorkers 2 libs/a',
  'cd libs/a && npm ci >/dev/null && npm test -- --ci 2>&1',
  '$(MAKE) --no-print-directory -j2 -C libs/a test',
  '$(MAKE) -s js\njs::\n\tcd libs/a && npm test\njs::\n\ttrue',
  'go test\ntest: js\n  # the rest\njs:\n\tcd libs/a && npm test\nMAKEFLAGS += --no-print-directory -r',
  '$(MAKE) js\njs:\n\t$(MAKE) -C $(LIB) test\nexport LIB := libs/a',
  'go test\nALL = libs/b libs/a\n.PHONY: $(ALL)\ntest: $(ALL)\n$(ALL):\n\t$(MAKE) -C $@ test',
])('a recipe is seen to test the project inside: %j', async (recipe) => {
  expect(await isTestedByRecipe(recipe)).toBe(true);
});

test.each([
  'eslint libs/a test',
  'jest src> libs/a/out.log',
  'cd libs/a && pnpm --recursive test',
  'cd libs/a && vitest bench',
  'LIB=libs/b $(MAKE) js\nLIB ?= libs/a\njs:\n\tcd $(LIB) && npm test',
  'cd libs/a && npm test\ntest:\n\t# nothing',
  'go test\ntest: SUITE = js\njs:\n\tcd libs/a && npm test',
  'cd libs/a && npm test\nMAKEFLAGS += --dry-run',
  '(cd libs/a && (npm ci)) && npm test',
  'exit 0 && cd libs/a && npm test',
  'cd libs/a && npm run build && cd - && jest src',
  'cd libs/a && npm run build && cd $(ROOT) && jest src\nROOT := $(shell pwd)',
  'cd libs/a && jest $(ROOT)/src',
  'cd libs/a && jest --ci ../b',
  'cd libs/a && jest --rootDir=..',
  'cd libs/a && npm test -w other',
  'jest libs/a --listTests',
  'cd libs/a && npm test &>/dev/null',
  '$(MAKE) js -n\njs:\n\tcd libs/a && npm test',
  'cd libs/a && npm test\nMAKEFLAGS += -si',
  '$(MAKE) js LIB=libs/b\nLIB = libs/a\njs:\n\tcd $(LIB) && npm test',
  'cd $(LIB) && npm test\nLIB = libs/a\ntest: LIB = libs/b',
  'go test\ndefine RULES\ntest: js\nendef\njs:\n\tcd libs/a && npm test',
  'cd libs/a && npm test\nifndef ALL\ntest:\n\tgo test\nendif',
  'go test\ntest: libs/a\nlibs/a:\n\tcd libs/a && npm test',
  'pytest libs/a/tests',
  'jest -c libs/a/jest.config.js src',
  'cd libs/a && jest ../b',
  'cd libs/a && npm run build && cd $(CURDIR) && npm test',
  '(cd libs/a && npm run build) > /dev/null && npm test',
  'cd libs/a && npm test &',
  '$(MAKE) -C libs/a test-deps',
  '$(MAKE) -i js\njs:\n\tcd libs/a && npm test',
  'echo "For the UI: true && make js"\njs:\n\tcd libs/a && npm test',
  'go test\nifdef ALL\ntest: js\nendif\njs:\n\tcd libs/a && npm test',
  'go test\ntest: libs\nlibs:\n\tcd libs/a && npm test',
  'cd libs/a && npm test\ntest:\n\tgo test',
  'cd libs/a && npm test\n.IGNORE:',
  '#!/bin/sh\n\tcd libs/a && npm test\n\ttrue',
  'cd libs/a && npm run test:types',
  '(cd libs/a && npm run build) && go test ./...',
  'test -d libs/a/node_modules',
  'echo "Skipping libs/a tests: run make js"\njs:\n\tcd libs/a && npm test',
  'npm install\ninstall:\n\tcd libs/a && npm test',
  'cd libs/a && npm install --tag latest',
  'cd libs/a\n\tgo test ./...',
  'STATIC=libs/a go test -tags libs/a ./...',
  'cd libs/a/v2 && npm test',
  'cd libs/a && npm test || true',
  '-cd libs/a && npm test',
  'for d in libs/a libs/b; do (cd $$d && npm test); done',
  'go test\nifdef ALL\n\tcd libs/a && npm test\nendif',
  'cd $(LIB) && npm test\nLIB = libs/b\nifdef A\nLIB = libs/a\nendif',
])('a recipe is not taken to test the project inside: %j', async (recipe) => {
  expect(await isTestedByRecipe(recipe)).toBe(false);
});

test.each([
  ['runs them', { 'libs/a/Makefile': 'test: js\njs:\n\tjest test' }, true],
  ['tests another language', { 'libs/a/Makefile': 'test:\n\tgo test ./...' }, false],
  ['ignores their failure', { 'libs/a/Makefile': 'test:\n\t-npm test' }, false],
  ['finds its target up to date', { 'libs/a/test/a.js': '' }, false],
  ['calls the outer one again', { 'libs/a/Makefile': 'test:\n\t$(MAKE) -C ../.. test' }, false],
  ['tests a project further in', { 'libs/a/Makefile': 'test:\n\tjest b/src', 'libs/a/b/package.json': TESTED }, false],
])('whether a project is tested through its own Makefile, which %s', async (_, inner, isTested) => {
  const files = { ...withMakefile('test:\n\t$(MAKE) -C libs/a test'), ...inner };
  expect(await detectOtherChecks(projectOf(files), ['libs/a/code'])).toHaveLength(isTested ? 0 : 1);
});

test.each([
  ['setup.py', 'pytest -s -ra -n auto --cov=app tests', true],
  ['setup.py', 'python -m pytest --collect-only', false],
  ['setup.py', 'pytest --cov-branch ../tests', false],
  ['go.mod', 'go test -race -count=1 ./...', true],
  ['go.mod', "go test -run '^$$' ./...", false],
  ['go.mod', 'go test ../...', false],
  ['Cargo.toml', 'cargo --locked test --all-features', true],
  ['Cargo.toml', 'cargo test --no-run', false],
  ['pom.xml', 'mvn -B -ntp clean verify', true],
  ['pom.xml', 'mvn verify -DskipTests', false],
  ['settings.gradle', './gradlew --no-daemon test', true],
  ['settings.gradle', './gradlew test -x test', false],
])('whether a project with %s is tested by `%s` in its folder', async (marker, command, isTested) => {
  const files = { Makefile: `test:\n\tcd app && ${command}`, [`app/${marker}`]: '', 'app/tests/test_a.py': '' };
  const others = await detectOtherChecks(projectOf({ ...files, 'go.mod': '' }), ['app/code.py']);
  expect(others).toHaveLength(isTested ? 0 : 1);
});

test.each([
  [{ 'go.mod': '', 'web/package.json': BROKEN }, 'web/package.json', ['cd web && npm test']],
  [{ 'go.mod': '', 'web/package.json': '{"scripts": {"test" "jest"}}' }, 'web/a.js', ['cd web && npm test']],
  [{ 'api/go.mod': '', 'package.json': BROKEN }, 'src/a.js', ['npm test']],
  [{ 'package.json': BROKEN }, 'package.json', []],
])('with a broken package.json among %j, a change to %s leaves out %j', async (files, path, checks) => {
  expect(await detectOtherChecks(projectOf(files), [path])).toEqual(checks);
});

test.each([
  ['cd ../../.. && npm test', false],
  ['cd ../../../libs/a && npm test', true],
])('from a Makefile three folders down, %j leads to the right project', async (recipe, isTested) => {
  const files = { ...withMakefile('test:\n\tmake -C libs/a/b test'), 'libs/a/b/Makefile': `test:\n\t${recipe}` };
  expect(await detectOtherChecks(projectOf(files), ['libs/a/code'])).toHaveLength(isTested ? 0 : 1);
});

test.each([TESTED, BROKEN])('a fixture with the package.json %j belongs to the project around it', async (manifest) => {
  const files = { 'go.mod': '', 'web/package.json': TESTED, 'web/fixtures/a/package.json': manifest };
  expect(await detectOtherChecks(projectOf(files), ['web/fixtures/a/b.js'])).toEqual(['cd web && npm test']);
});

test.each([
  ['src/a.js', []],
  ['scripts/a.py', ['python3 -m pytest']],
])('where Python’s tests are left out beside npm’s, a change to %s leaves out %j', async (path, checks) => {
  const files = { 'package.json': TESTED, 'requirements.txt': '', 'scripts/test_a.py': '' };
  expect(await detectOtherChecks(projectOf(files), [path])).toEqual(checks);
});

const jobThatRuns = (...commands) => ({ steps: [{ uses: 'actions/checkout' }, ...commands.map((run) => ({ run }))] });

test.each([
  ['all of them', [jobThatRuns('uv sync --all-extras', 'make test')], ['yaml', 'aws-s3', 'gpu']],
  ['some, by uv’s flag', [jobThatRuns('uv run --extra=yaml --extra aws-s3 pytest -m gpu')], ['yaml', 'aws-s3']],
  ['some, by Poetry’s flag', [jobThatRuns('poetry install -E "yaml aws-s3"\npoetry run pytest')], ['yaml', 'aws-s3']],
  ['some, for pip', [jobThatRuns('pip install -e ".[yaml, other]"', 'python -m unittest')], ['yaml']],
  ['them in a job with no tests', [jobThatRuns('uv sync --all-extras', 'pip install pytest')], []],
  ['all but one', [jobThatRuns('uv sync --all-extras --no-extra gpu', 'pytest')], ['yaml', 'aws-s3']],
  ['one, beside a comment', [jobThatRuns('# not --all-extras\nuv sync --extra yaml', 'pytest')], ['yaml']],
  ['one, on the line of its tests', [jobThatRuns('pip install -e ."[yaml]" && pytest')], ['yaml']],
  ['pytest on a continued line', [jobThatRuns('pip install -e .[gpu] \\\n  pytest-cov')], []],
  ['none for tox', [jobThatRuns('tox'), jobThatRuns('uv run --extra gpu pytest')], []],
  [
    'one for a part of its matrix',
    [{ steps: [{ if: 'matrix.gpu', run: 'uv sync --extra gpu' }, { run: 'pytest' }] }],
    [],
  ],
  [
    'those of another folder',
    [{ defaults: { run: { 'working-directory': 'plugin' } }, ...jobThatRuns('uv run --all-extras pytest') }],
    [],
  ],
  [
    'none for the tests of another folder',
    [jobThatRuns('cd web && make test'), jobThatRuns('uv run --extra yaml pytest')],
    ['yaml'],
  ],
  [
    'more in one job than in another',
    [jobThatRuns('uv run --all-extras pytest'), jobThatRuns('uv run --extra yaml pytest')],
    ['yaml'],
  ],
])('the extras of a project whose workflow installs %s', async (_, jobs, extras) => {
  const commands = await setUpOf({
    ...PYTEST,
    'uv.lock': 'version = 1',
    'pyproject.toml': '[project.optional-dependencies]\nyaml = []\naws-s3 = []\ngpu = []',
    '.github/workflows/broken.yml': 'jobs: [',
    '.github/workflows/ci.yaml': { jobs: { ...jobs } },
  });
  expect(commands).toContain(`uv sync --frozen${extras.map((name) => ` --extra ${name}`).join('')}`);
});
