/** A whole code task in a project of npm, Go and cargo, beside one run of its tests by hand. It downloads packages. */
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { ENV, formatRatio, formatSeconds, loop, median, newFolder, writeFile } from './measure.ts';
import { configureAgent } from './scale.ts';
import { newHome } from './speed.ts';

const ROUNDS = 5;
/** How long one more test keeps a processor busy, in the short suite and in the long one. */
const EXTRA_SECONDS = [0, 10];

interface Project {
  /** Each has `a - b` in `source`, where its test wants a sum. */
  files(extraSeconds: number): Record<string, string>;
  source: string;
  install: string;
  test: string;
}

const PROJECTS: Record<string, Project> = {
  npm: {
    files: (seconds) => ({
      '.gitignore': 'node_modules\n',
      'package.json': JSON.stringify({
        scripts: { test: 'mocha' },
        devDependencies: { mocha: '10.8.2', chai: '4.5.0', express: '4.21.2' },
      }),
      'sum.js': "require('express');\nexports.sum = (a, b) => a - b;\n",
      'test/sum.js': "it('adds', () => require('chai').expect(require('../sum.js').sum(2, 3)).to.equal(5));\n",
      'test/work.js': `it('works', () => { for (const end = Date.now() + ${seconds}000; Date.now() < end; ); }).timeout(0);\n`,
    }),
    source: 'sum.js',
    install: 'npm install',
    test: 'npm test',
  },
  Go: {
    files: (seconds) => ({
      'go.mod': 'module example.com/sums\n\ngo 1.19\n\nrequire github.com/stretchr/testify v1.9.0\n',
      'sum.go': 'package sums\n\nfunc Sum(a, b int) int {\n\treturn a - b\n}\n',
      'sum_test.go': `package sums

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestSum(t *testing.T) {
	assert.Equal(t, 5, Sum(2, 3))
}

func TestWork(t *testing.T) {
	for start := time.Now(); time.Since(start) < ${seconds}*time.Second; {
	}
}
`,
    }),
    source: 'sum.go',
    install: 'go mod tidy -modcacherw',
    // Without the flag, Go may repeat its last result and run no test.
    test: 'go test -count=1 ./...',
  },
  cargo: {
    files: (seconds) => ({
      '.gitignore': 'target\n',
      'Cargo.toml':
        '[package]\nname = "sums"\nversion = "1.0.0"\nedition = "2021"\n[dependencies]\nserde_json = "1"\nregex = "1"\n',
      'src/lib.rs': 'pub fn sum(a: i32, b: i32) -> serde_json::Value {\n    let total = a - b;\n    total.into()\n}\n',
      'tests/sum.rs': `#[test]
fn adds() {
    assert_eq!(sums::sum(2, 3), 5);
}

#[test]
fn works() {
    let start = std::time::Instant::now();
    while start.elapsed().as_secs() < ${seconds} {}
}
`,
    }),
    source: 'src/lib.rs',
    install: 'cargo fetch',
    test: 'cargo test',
  },
};

function environment(): NodeJS.ProcessEnv {
  const rustup = process.env.RUSTUP_HOME ?? join(homedir(), '.rustup');
  const { NODE_EXTRA_CA_CERTS } = process.env;
  return { ...ENV, TMPDIR: newFolder(), RUSTUP_HOME: existsSync(rustup) ? rustup : undefined, NODE_EXTRA_CA_CERTS };
}

function time(command: string[], cwd: string, env: NodeJS.ProcessEnv): number {
  const [program = '', ...args] = command;
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${command.join(' ')} failed:\n${stdout}${stderr}`);
  return performance.now() - start;
}

function measureProject(name: string, { files, source, install, test }: Project, extraSeconds: number): void {
  const env = environment();
  const repository = newFolder();
  const shell = (line: string): unknown => execFileSync('sh', ['-ec', line], { cwd: repository, env, stdio: 'pipe' });
  const commit = 'git add -A; git -c user.name=b -c user.email=b@localhost commit -qm next';
  for (const [path, content] of Object.entries(files(extraSeconds))) writeFile(join(repository, path), content);
  shell(`git init -q; ${install}; ${commit}`);

  // Each fix is new source, as a real one would be, so that no build cache already holds it.
  const fix = `n=$(date +%s); sed -i.old "s/a - b/(a + $n) % $n + b/" ${source}; rm ${source}.old`;
  const home = newHome();
  configureAgent(home, fix);
  const task = [process.execPath, ...loop(home, 'run', 'fix the sum', '--executor', 'code', '--workspace', repository)];
  const firstMs = time(task, repository, env);
  shell(`${test} || true`);

  const times = { byHand: [] as number[], sameBase: [] as number[], newBase: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    shell(`echo ${round} > NOTES.md; ${commit}`);
    times.newBase.push(time(task, repository, env));
    times.sameBase.push(time(task, repository, env));
    shell(fix);
    times.byHand.push(time(['sh', '-c', test], repository, env));
    shell('git checkout -q .');
  }
  const byHand = median(times.byHand);
  const describe = (ms: number): string => `${formatSeconds(ms)} (${formatRatio(ms, byHand)})`;
  const warm = `warm ${describe(median(times.sameBase))}, warm on a new commit ${describe(median(times.newBase))}`;
  console.log(`${name}: by hand ${(byHand / 1000).toFixed(2)} s, first task ${formatSeconds(firstMs)}, ${warm}`);
}

export function measureProjects(): void {
  for (const extraSeconds of EXTRA_SECONDS) {
    for (const [name, project] of Object.entries(PROJECTS)) measureProject(name, project, extraSeconds);
  }
}
