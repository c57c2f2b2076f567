/**
 * A small project for each ecosystem, with real dependencies. Each has `a - b` where its test wants a sum. `lock` is how
 * its author made its lockfile, and `extend` is an agent that adds a dependency, with code and a test that need it.
 */

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

const NODE_TEST = `const assert = require('node:assert');
const { test } = require('node:test');
const { sum } = require('../sum.js');

test('adds', () => assert.strictEqual(sum(2, 3), 5));
`;

const nodeFiles = (manifest = {}) => ({
  'package.json': json({
    name: 'sums',
    version: '1.0.0',
    scripts: { test: 'node --test' },
    dependencies: { 'is-number': '7.0.0' },
    ...manifest,
  }),
  'sum.js': "const isNumber = require('is-number');\nexports.sum = (a, b) => (isNumber(a) ? a - b : Number.NaN);\n",
  'test/sum.test.js': NODE_TEST,
});

const extendNode = (add) => `${add} ms@2.1.3
  echo "exports.span = require('ms');" > span.js
  echo "require('node:test')('spans', () => require('node:assert').equal(require('../span.js').span('2s'), 2000));" > test/span.test.js`;

const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

/** The tests of `app` load `sums` by name, from a folder that only its build makes. */
const monorepo = (top, version) => ({
  '.gitignore': 'node_modules\ndist\n',
  'package.json': json({ private: true, ...top }),
  'packages/sums/package.json': json({
    name: 'sums',
    version: '1.0.0',
    main: 'dist/sum.js',
    scripts: { build: 'mkdir -p dist && cp sum.js dist/' },
  }),
  'packages/sums/sum.js': 'exports.sum = (a, b) => a - b;\n',
  'packages/app/package.json': json({
    name: 'app',
    version: '1.0.0',
    scripts: { test: 'node --test' },
    dependencies: { sums: version },
  }),
  'packages/app/test/sum.test.js': NODE_TEST.replace('../sum.js', 'sums'),
});

const PYTHON_FILES = {
  '.gitignore': '.venv\n',
  'src/sums/__init__.py': 'import six\n\n\ndef add(a, b):\n    return six.integer_types[0](a - b)\n',
  'tests/test_add.py': 'from sums import add\n\n\ndef test_add():\n    assert add(2, 3) == 5\n',
};

const pyproject = (tests) => `[project]
name = "sums"
version = "1.0"
requires-python = ">=3.9"
dependencies = ["six"]

${tests}

[build-system]
requires = ["setuptools"]
build-backend = "setuptools.build_meta"
`;

const extendPython = (add) => `${add}
  printf 'import idna\\n\\n\\ndef host(name):\\n    return idna.encode(name)\\n' > src/sums/hosts.py
  printf 'from sums.hosts import host\\n\\n\\ndef test_host():\\n    assert host("a.b") == b"a.b"\\n' > tests/test_hosts.py`;

const withPythonTool = (tool, args) =>
  `python3 -m venv "$HOME/author" && "$HOME/author/bin/pip" -q install ${tool} && "$HOME/author/bin/${tool}" ${args}`;

const GO_FILES = {
  'go.mod': 'module example.com/sums\n\ngo 1.19\n\nrequire github.com/google/uuid v1.6.0\n',
  'sum.go':
    'package sums\n\nimport "github.com/google/uuid"\n\nvar ID = uuid.Nil\n\nfunc Sum(a, b int) int { return a - b }\n',
  'sum_test.go':
    'package sums\n\nimport "testing"\n\nfunc TestSum(t *testing.T) {\n\tif Sum(2, 3) != 5 {\n\t\tt.Fatal("no")\n\t}\n}\n',
};

const JAVA_FILES = {
  '.gitignore': 'target\nbuild\n.gradle\n',
  'src/main/java/Sums.java':
    'public class Sums {\n  public static int sum(int a, int b) {\n    return a - b;\n  }\n}\n',
  'src/test/java/SumsTest.java':
    'public class SumsTest {\n  @org.junit.Test\n  public void adds() {\n    org.junit.Assert.assertEquals(5, Sums.sum(2, 3));\n  }\n}\n',
};

const EXTEND_JAVA = `echo 'public class Words { public static String flip(String s) { return org.apache.commons.lang3.StringUtils.reverse(s); } }' > src/main/java/Words.java
  echo 'public class WordsTest { @org.junit.Test public void flips() { org.junit.Assert.assertEquals("ba", Words.flip("ab")); } }' > src/test/java/WordsTest.java`;

const dependency = (group, name, version) =>
  `<dependency><groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version></dependency>`;

export const ECOSYSTEMS = {
  npm: {
    files: { '.gitignore': 'node_modules\n', ...nodeFiles() },
    lock: 'npm install --package-lock-only',
    checks: ['npm test'],
    extend: extendNode('npm install'),
    changes: 'package-lock.json',
  },
  'npm, with TypeScript run by tsx': {
    files: {
      'package.json': json({ scripts: { test: 'tsx --test sum.test.ts' }, devDependencies: { tsx: '4.20.3' } }),
      'sum.ts': 'export const sum = (a: number, b: number): number => a - b;\n',
      'sum.test.ts': NODE_TEST.replace('../sum.js', './sum.ts'),
    },
    checks: ['npm test'],
  },
  'npm, building when it is installed': {
    files: {
      ...nodeFiles({ scripts: { prepare: 'mkdir -p dist && cp sum.js dist/', test: 'node --test' } }),
      '.gitignore': 'node_modules\ndist\n',
      'test/sum.test.js': NODE_TEST.replace('../sum.js', '../dist/sum.js'),
    },
    lock: 'npm install --package-lock-only --ignore-scripts',
    checks: ['npm test'],
  },
  'npm workspaces': {
    files: monorepo(
      { workspaces: ['packages/*'], scripts: { build: 'npm run build --workspaces --if-present' } },
      '1.0.0',
    ),
    lock: 'npm install --package-lock-only',
    checks: ['npm run build && npm test --workspaces --if-present'],
  },
  pnpm: {
    files: { '.gitignore': 'node_modules\n', ...nodeFiles({ packageManager: 'pnpm@9.15.9' }) },
    lock: 'npx --yes pnpm@9.15.9 install --lockfile-only',
    checks: ['pnpm test'],
    extend: extendNode('pnpm add'),
    changes: 'pnpm-lock.yaml',
  },
  'pnpm workspaces': {
    files: {
      ...monorepo({ packageManager: 'pnpm@10.15.0', scripts: { build: 'pnpm -r build' } }, 'workspace:*'),
      'pnpm-workspace.yaml': 'packages:\n  - packages/*\n',
    },
    lock: 'npx --yes pnpm@10.15.0 install --lockfile-only',
    checks: ['pnpm run build && pnpm --recursive --if-present run test'],
  },
  'Yarn 1': {
    files: { '.gitignore': 'node_modules\n', ...nodeFiles({ packageManager: 'yarn@1.22.22' }) },
    lock: 'npx --yes yarn@1.22.22 install',
    checks: ['yarn test'],
    extend: extendNode('yarn add'),
    changes: 'yarn.lock',
  },
  'Yarn 4': {
    files: { '.gitignore': '.yarn\n.pnp.*\n', ...nodeFiles({ packageManager: 'yarn@4.9.2' }) },
    lock: 'npx --yes --package @yarnpkg/cli-dist@4.9.2 yarn install',
    checks: ['yarn test'],
    extend: extendNode('yarn add'),
    changes: 'yarn.lock',
  },
  uv: {
    files: { ...PYTHON_FILES, 'pyproject.toml': pyproject('[dependency-groups]\ndev = ["pytest"]') },
    lock: withPythonTool('uv', 'lock'),
    checks: ['uv run --no-sync python -m pytest'],
    extend: extendPython('uv add idna'),
    changes: 'uv.lock',
  },
  Poetry: {
    files: { ...PYTHON_FILES, 'pyproject.toml': pyproject('[tool.poetry.group.test.dependencies]\npytest = "*"') },
    lock: withPythonTool('poetry', 'lock'),
    checks: ['python3 -m pytest'],
    extend: extendPython('poetry add idna@3.10'),
    changes: 'poetry.lock',
  },
  pip: {
    files: { ...PYTHON_FILES, 'pyproject.toml': pyproject('[project.optional-dependencies]\ntest = ["pytest"]') },
    checks: ['python3 -m pytest'],
    extend: extendPython(`pip install idna && sed -i 's/"six"/"six", "idna"/' pyproject.toml`),
    changes: 'pyproject.toml',
  },
  Go: {
    files: GO_FILES,
    lock: 'go mod tidy -modcacherw',
    checks: ['go test ./...'],
    extend: `printf 'package sums\\n\\nimport "github.com/pkg/errors"\\n\\nvar Err = errors.New("no")\\n' > err.go
      printf 'package sums\\n\\nimport "testing"\\n\\nfunc TestErr(t *testing.T) {\\n\\tif Err == nil {\\n\\t\\tt.Fatal()\\n\\t}\\n}\\n' > err_test.go
      go get github.com/pkg/errors@v0.9.1`,
    changes: 'go.sum',
  },
  cargo: {
    files: {
      '.gitignore': 'target\n',
      'Cargo.toml': '[package]\nname = "sums"\nversion = "1.0.0"\nedition = "2021"\n\n[dependencies]\nitoa = "1"\n',
      'src/lib.rs': 'pub fn sum(a: i32, b: i32) -> String {\n    itoa::Buffer::new().format(a - b).to_owned()\n}\n',
      'tests/sum.rs': '#[test]\nfn adds() {\n    assert_eq!(sums::sum(2, 3), "5");\n}\n',
    },
    lock: 'cargo generate-lockfile',
    checks: ['cargo test --no-fail-fast'],
    extend: `cargo add hex@0.4 && echo 'pub use hex::encode;' >> src/lib.rs
      printf '#[test]\\nfn encodes() {\\n    assert_eq!(sums::encode("a"), "61");\\n}\\n' > tests/hex.rs`,
    changes: 'Cargo.lock',
  },
  Maven: {
    files: {
      ...JAVA_FILES,
      'pom.xml': `<project><modelVersion>4.0.0</modelVersion>
<groupId>example</groupId><artifactId>sums</artifactId><version>1</version>
<properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
<dependencies>
${dependency('junit', 'junit', '4.13.2')}
</dependencies>
</project>
`,
    },
    checks: ['mvn --batch-mode --no-transfer-progress test'],
    extend: `sed -i 's#</dependencies>#${dependency('org.apache.commons', 'commons-lang3', '3.14.0')}&#' pom.xml
      ${EXTEND_JAVA}
      mvn -B -q compile`,
    changes: 'pom.xml',
  },
  Gradle: {
    files: {
      ...JAVA_FILES,
      'settings.gradle': "rootProject.name = 'sums'\n",
      'build.gradle':
        "plugins { id 'java' }\nrepositories { mavenCentral() }\ndependencies { testImplementation 'junit:junit:4.13.2' }\n",
    },
    checks: ['gradle --no-daemon --console=plain test'],
    extend: `echo "dependencies { implementation 'org.apache.commons:commons-lang3:3.14.0' }" >> build.gradle
      ${EXTEND_JAVA}`,
    changes: 'build.gradle',
  },
  Make: {
    files: {
      '.gitignore': 'runner\n',
      Makefile: 'test: runner\n\t./runner\n\nrunner: sum.c tests/test_sum.c\n\t$(CC) -o $@ $^\n',
      'sum.c': 'int sum(int a, int b) {\n  return a - b;\n}\n',
      'tests/test_sum.c': '#include <assert.h>\nint sum(int, int);\nint main(void) {\n  assert(sum(2, 3) == 5);\n}\n',
    },
    checks: ['make test'],
  },
  'a backend in Go and a frontend in npm': {
    files: {
      '.gitignore': 'node_modules\n',
      ...inFolder('backend', GO_FILES),
      ...inFolder('frontend', nodeFiles()),
    },
    lock: 'cd backend && go mod tidy -modcacherw',
    checks: ['cd backend && go test ./...', 'cd frontend && npm test'],
  },
};

export const FIX_SUMS = `git grep -l 'a - b' | xargs sed -i 's/a - b/a + b/'`;
