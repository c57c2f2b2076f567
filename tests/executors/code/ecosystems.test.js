/** Each ecosystem's real tools and packages, from a commit to a verified branch, with no settings but the path. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { ECOSYSTEMS, FIX_SUMS } from '../../support/ecosystems.js';
import { FULL, MINUTE } from '../../support/home.js';
import { codeHome, commitAll, scripted } from '../../support/projects.js';
import { toolchainVariables } from '../../support/toolchains.js';

const SLOW = { timeout: 15 * MINUTE };

async function homeFor({ files, lock, extend = 'true' }, workspace) {
  const agents = {
    fixer: scripted(FIX_SUMS),
    idler: scripted('echo >> NOTES.md'),
    extender: scripted(`set -e; ${extend}`),
  };
  const home = codeHome('', { project: files, workspace, agents: { agents } });
  Object.assign(home.env, toolchainVariables());
  if (lock) {
    await promisify(execFile)('sh', ['-c', lock], { cwd: home.workspace, env: home.env });
    commitAll(home.workspace);
  }
  return home;
}

async function run(home, text, agent) {
  const { stdout } = await home.loop('run', text, '--executor', 'code', '--agent', agent, '--json');
  return JSON.parse(stdout);
}

const standing = ({ status, grade, why, hint, failure }) => `${status}, ${grade}: ${why} ${hint} ${failure?.message}`;

test.runIf(FULL).each(Object.keys(ECOSYSTEMS))('%s needs no configuration', SLOW, async (name) => {
  const project = ECOSYSTEMS[name];
  const home = await homeFor(project);
  const { notes } = await home.json('enqueue', 'fix the sum', '--executor', 'code', '--dry-run');
  expect(notes).toContain(`These checks were found: ${project.checks.map((check) => `\`${check}\``).join(', ')}.`);

  const fixed = await run(home, 'fix the sum', 'fixer');
  expect(standing(fixed)).toMatch(/^done, tested/);
  expect(fixed.output.files.filter((file) => !/sum|lib\.rs/i.test(file))).toEqual([]);
  // What was built from the fix must not stand in for code that lacks it.
  expect(standing(await run(home, 'fix the sum', 'idler'))).toMatch(/^failed/);
  if (!project.extend) return;

  home.repo('merge', '-q', fixed.output.commit);
  const extended = await run(home, 'add a helper, with the dependency that it needs', 'extender');
  expect(standing(extended)).toMatch(/^done, tested/);
  expect(extended.output.files).toContain(project.changes);
});

test.runIf(FULL)('the agent and the checks each get a PostgreSQL of their own', SLOW, async () => {
  // PostgreSQL refuses to run as root.
  const asUser = process.getuid() === 0 ? 'unshare --user ' : '';
  const start = 'initdb -A trust -U app "$TMPDIR/db" && exec postgres -D "$TMPDIR/db" -k "$TMPDIR"';
  const services = { db: { command: `${asUser}sh -c '${start}'`, ready: 'pg_isready' } };
  const env = { PGHOST: '127.0.0.1', PGUSER: 'app', PGDATABASE: 'postgres' };
  const files = {
    Makefile: 'test:\n\tsh tests/sum.sh\n',
    'sum.sql': 'create function total(a int, b int) returns int return a - b;\n',
    'tests/sum.sh': 'set -e\npsql -v ON_ERROR_STOP=1 -f sum.sql\ntest "$(psql -Atc "select total(2, 3)")" = 5\n',
  };
  const home = await homeFor({ files, extend: `${FIX_SUMS}; make test` }, { env });

  const waiting = await run(home, 'fix the sum', 'extender');
  expect(waiting).toMatchObject({ waiting_for: 'setup', attempts: 0, calls: [] });
  expect(waiting.why + waiting.hint).toMatch(/needs PostgreSQL.*services: |the host 127.0.0.1:5432/);

  home.configure({ loops: { default_workspace: 'app', workspaces: { app: { path: '../work', env, services } } } });
  await home.drain();
  expect(standing(await home.show(waiting.id))).toMatch(/^done, tested/);
});

test.runIf(FULL)(
  'Go’s cache stands in neither for a changed header nor for a script that a test runs',
  SLOW,
  async () => {
    const files = {
      'go.mod': 'module example.com/sums\n\ngo 1.19\n',
      'c/add.h': 'static int add(int a, int b) { return a + b; }\n',
      'run.sh': 'true\n',
      'sum.go': 'package sums\n\n// #include "c/add.h"\nimport "C"\n\nfunc Five() int { return int(C.add(2, 3)) }\n',
      'sum_test.go':
        'package sums\n\nimport (\n\t"os/exec"\n\t"testing"\n)\n\nfunc TestSum(t *testing.T) {\n' +
        '\tif Five() != 5 || exec.Command("sh", "run.sh").Run() != nil {\n\t\tt.Fatal("no")\n\t}\n}\n',
    };
    const home = await homeFor({ files });
    for (const script of [`sed -i 's/a + b/a * b/' c/add.h`, 'echo false > run.sh']) {
      home.configure({ agents: { agents: { breaker: scripted(script) } } });
      expect(standing(await run(home, 'tidy up', 'breaker'))).toMatch(/^failed[\s\S]*did not on the base/);
    }
  },
);
