/** Installs each of the other runners in the sandbox, and runs it there. */
import { execSync, spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { inCheckout } from '../../../support/checks.js';
import { FULL, MINUTE, scratch, writeFiles } from '../../../support/home.js';

const isMissing = (program) => spawnSync('sh', ['-c', `command -v ${program}`]).status !== 0;

const npmProject = (command, devDependencies, files) => ({
  'package.json': JSON.stringify({ scripts: { test: command }, devDependencies }),
  ...files,
});
const NPM = { setup: ['npm install'] };

const SUITE = `describe('sums', () => {
  it('adds', () => {});
  it('carries', () => { throw new Error('no'); });
  it.skip('is skipped', () => {});
});`;
const SUITES = { 'test/a.test.js': SUITE, 'test/b.test.js': "throw new Error('no');" };
const IN_SUITE = { passed: ['test/a.test.js > sums > adds'], failed: ['test/a.test.js > sums > carries'] };
const IN_SUITES = { ...IN_SUITE, broken: ['test/b.test.js'] };
const ONLY_COUNTS = { passed: [], failed: [], passedCount: 1, failedCount: 1 };

/** The command must also end as it does without the hooks. */
async function expectResults(check, checkout, command, { passed = [], failed = [], ...rest }) {
  const { tests, finished } = await check(command);
  const counts = { passedCount: passed.length, failedCount: failed.length };
  expect(tests, `${command}\n${finished.output}`).toEqual({ passed, failed, broken: [], ...counts, ...rest });
  expect(finished.exitCode, command).toBe((await checkout.shell(command)).exitCode);
}

/** `expected` maps each command to its results. */
const expectEach = (files, settings, expected) =>
  inCheckout(files, settings, async (check, checkout) => {
    for (const [command, results] of Object.entries(expected)) await expectResults(check, checkout, command, results);
  });

describe.runIf(FULL)('real runners', { timeout: 10 * MINUTE }, () => {
  test('Vitest', () => {
    const configs = {
      'named.config.mjs': "export default { test: { reporters: ['verbose'] } };",
      'options.config.mjs': "export default { test: { reporters: [['default', { summary: false }]] } };",
    };
    return expectEach(npmProject('vitest run --globals', { vitest: '4.1.12' }, { ...SUITES, ...configs }), NPM, {
      'npm test': IN_SUITES,
      'npm test -- --reporter=tap': IN_SUITES,
      'npm test -- --config named.config.mjs': IN_SUITES,
      'npm test -- --config options.config.mjs': IN_SUITES,
    });
  });

  test('Jest', () =>
    expectEach(npmProject('jest', { jest: '30.5.2' }, SUITES), NPM, {
      'npm test': IN_SUITES,
      'NODE_OPTIONS=--experimental-vm-modules npx jest --coverage': IN_SUITES,
      [`${process.execPath} node_modules/.bin/jest`]: ONLY_COUNTS,
    }));

  test('Mocha', () =>
    expectEach(npmProject('c8 mocha test/a.test.js', { mocha: '12.0.3', c8: '12.0.0' }, SUITES), NPM, {
      'npm test': IN_SUITE,
      'npx mocha --parallel --reporter tap test/a.test.js': IN_SUITE,
      'npx mocha': { broken: ['test/b.test.js'] },
      [`${process.execPath} node_modules/.bin/mocha test/a.test.js`]: ONLY_COUNTS,
    }));

  test('AVA', () => {
    const files = {
      'test/a.mjs': `import test from 'ava';
        test('adds', (t) => t.pass());
        test('carries', (t) => t.fail());
        test.skip('is skipped', (t) => t.pass());`,
      'test/b.mjs': "import 'ava'; throw new Error('no');",
    };
    const results = { passed: ['test/a.mjs > adds'], failed: ['test/a.mjs > carries'] };
    return expectEach(npmProject('ava', { ava: '7.0.0' }, files), NPM, {
      'npm test': { ...results, broken: ['test/b.mjs'] },
      'npx ava --tap test/a.mjs': results,
      [`${process.execPath} node_modules/.bin/ava test/a.mjs`]: ONLY_COUNTS,
    });
  });

  test('pytest and unittest', () => {
    const files = {
      Makefile: 'test:\n\t.venv/bin/pytest -q test_a.py\n',
      'tox.ini': '[testenv]\nskip_install = true\ndeps = pytest==9.2.0\ncommands = pytest test_a.py\n',
      'test_a.py': `import unittest
class Sums(unittest.TestCase):
    def test_adds(self): pass
    def test_carries(self): self.fail()
    @unittest.skip("later")
    def test_skipped(self): pass
`,
      'test_b.py': 'import missing\n',
    };
    const setup = [
      'python3 -m venv .venv',
      '.venv/bin/pip install pytest==9.2.0 pytest-xdist tox',
      '.venv/bin/tox --notest',
    ];
    const results = { passed: ['test_a.py > Sums > test_adds'], failed: ['test_a.py > Sums > test_carries'] };
    return expectEach(
      files,
      { setup },
      {
        'make test': results,
        '.venv/bin/pytest -n 2 test_a.py': results,
        '.venv/bin/tox': results,
        '. .venv/bin/activate && python -m pytest': { broken: ['test_b.py'] },
        'PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 make test': { failed: results.failed, passedCount: 1 },
        'python3 -m unittest': { failed: ['test_a.Sums > test_carries'], passedCount: 1, broken: ['test_b'] },
      },
    );
  });

  test.skipIf(isMissing('go'))('go test (skipped unless Go is installed)', () => {
    const files = {
      'go.mod': 'module sums\n\ngo 1.20\n',
      'a/a_test.go': `package a
        import "testing"
        func TestAdds(t *testing.T) {}
        func TestTable(t *testing.T) {
          t.Run("carries", func(t *testing.T) { t.Error("no") })
          t.Run("skipped", func(t *testing.T) { t.Skip() })
        }`,
      'b/b_test.go': 'package b\nvar x = missing\n',
    };
    const results = { passed: ['sums/a > TestAdds'], failed: ['sums/a > TestTable > carries'] };
    return expectEach(
      files,
      {},
      {
        'go test ./...': { ...results, broken: ['sums/b'] },
        'go test -v ./a': results,
        'go test -json ./a': results,
        '"$(go env GOROOT)/bin/go" test -v ./a': ONLY_COUNTS,
      },
    );
  });

  test.skipIf(isMissing('cargo'))('cargo test (skipped unless Rust is installed)', () => {
    const files = {
      'Cargo.toml': '[package]\nname = "sums"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/lib.rs': `/// \`\`\`
        /// assert!(true);
        /// \`\`\`
        pub fn add() {}
        #[cfg(test)]
        mod tests {
          #[test] fn adds() {}
          #[test] fn carries() { panic!() }
          #[test] #[ignore] fn skipped() {}
        }`,
      'tests/b.rs': 'use missing;',
    };
    return expectEach(
      files,
      {},
      {
        'cargo test --lib': { passed: ['tests > adds'], failed: ['tests > carries'] },
        'cargo test --lib -q': { passedCount: 1, failed: ['tests > carries'] },
        'cargo test --doc': { passed: ['src/lib.rs > add'] },
        'cargo test': { broken: ['sums'] },
      },
    );
  });

  test.skipIf(isMissing('mvn'))('Maven (skipped unless it is installed)', () => {
    const plugin = (name, version) => `<plugin><artifactId>${name}</artifactId><version>${version}</version></plugin>`;
    const files = {
      'pom.xml': `<project>
        <modelVersion>4.0.0</modelVersion><groupId>x</groupId><artifactId>sums</artifactId><version>1</version>
        <properties><maven.compiler.release>11</maven.compiler.release></properties>
        <dependencies><dependency>
          <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.13.4</version>
        </dependency></dependencies>
        <build><plugins>
          ${plugin('maven-compiler-plugin', '3.14.0')}${plugin('maven-surefire-plugin', '3.5.4')}
        </plugins></build>
      </project>`,
      'src/test/java/SumsTest.java': `import org.junit.jupiter.api.*;
        class SumsTest {
          @Test void adds() {}
          @Test void carries() { Assertions.fail(); }
          @Test @Disabled void skipped() {}
        }`,
    };
    // Maven cannot sign in to the sandbox's proxy, so its repository is filled outside.
    const folder = writeFiles(scratch(), files);
    const mvn = `mvn -B -Dmaven.repo.local=${folder}/repository`;
    execSync(`${mvn} test -Dmaven.test.failure.ignore`, { cwd: folder });
    const results = { passed: ['SumsTest > adds'], failed: ['SumsTest > carries'] };
    return expectEach(
      files,
      {},
      {
        [`${mvn} -o test`]: results,
        [`${mvn} -o -q test`]: results,
        [`echo no > src/test/java/B.java && ${mvn} -o test`]: { broken: ['sums'] },
      },
    );
  });
});
