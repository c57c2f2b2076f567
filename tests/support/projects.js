import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { git, Home, writeFiles } from './home.js';

/** Small real projects, each with one bug, one test that fails for it, and one that passes. */
export const PROJECTS = {
  node: {
    'package.json': '{\n  "name": "sums",\n  "version": "1.0.0",\n  "scripts": { "test": "node --test" }\n}\n',
    'src/sum.js': 'exports.sum = (a, b) => a - b;\nexports.twice = (a) => a * 2;\n',
    'test/sum.test.js': `const assert = require('node:assert');
const { test } = require('node:test');
const { sum, twice } = require('../src/sum.js');

test('adds', () => {
  assert.strictEqual(sum(2, 3), 5);
});
test('doubles', () => {
  assert.strictEqual(twice(4), 8);
});
`,
  },
  script: {
    'package.json': '{ "scripts": { "test": "node check.js" } }\n',
    'sum.js': 'exports.sum = (a, b) => a - b;\n',
    'check.js':
      "const assert = require('assert');\nconst { sum } = require('./sum.js');\nassert.equal(sum(2, 3), 5);\n",
  },
  python: {
    'calc.py': 'def add(a, b):\n    return a - b\n\n\ndef twice(a):\n    return a * 2\n',
    'pyproject.toml': '[project]\nname = "calc"\nversion = "1"\n',
    'tests/test_calc.py':
      'from calc import add, twice\n\n\ndef test_add():\n    assert add(2, 3) == 5\n\n\ndef test_twice():\n    assert twice(4) == 8\n',
  },
  make: {
    Makefile:
      'CFLAGS = -O0\n\ntest: runner\n\t./runner\n\nrunner: add.c tests/test_add.c\n\t$(CC) $(CFLAGS) -o $@ $^\n',
    'add.c': 'int add(int a, int b) {\n  return a - b;\n}\n',
    'tests/test_add.c':
      '#include <assert.h>\nint add(int, int);\nint main(void) {\n  assert(add(2, 3) == 5);\n  return 0;\n}\n',
  },
  doctest: {
    Makefile: 'test:\n\tpython3 -m doctest calc.py\n',
    'calc.py': 'def add(a, b):\n    """\n    >>> add(2, 3)\n    5\n    """\n    return a - b\n',
  },
  golden: {
    Makefile: 'test:\n\tpython3 main.py < data/in.txt | diff - data/out.txt\n',
    'main.py': 'a, b = map(int, input().split())\nprint(a - b)\n',
    'data/in.txt': '20 30\n',
    'data/out.txt': '50\n',
  },
  table: {
    'package.json': '{ "scripts": { "test": "node test/sum.js" } }\n',
    'sum.js': 'exports.sum = (a, b) => a - b;\n',
    'same.js': "module.exports = (a, b) => {\n  if (a !== b) throw new Error('They differ.');\n};\n",
    'cases.json': '[[2, 3, 5]]\n',
    'test/sum.js':
      "for (const [a, b, c] of require('../cases.json')) require('../same.js')(require('../sum.js').sum(a, b), c);\n",
  },
  shell: {
    Makefile: 'test:\n\tsh tests/run.sh\n',
    'add.sh': 'add() {\n  echo $(($1 - $2))\n}\n',
    'tests/run.sh': 'set -e\n. ./add.sh\n[ "$(add 2 3)" = 5 ]\nexit 0\n',
  },
  /** The quickest: one file, and a check that reads it. */
  note: { 'note.txt': 'broken\n', 'other.txt': 'one\n' },
};

export const FIX_NOTE = 'echo fixed > note.txt';
export const NOTE_CHECK = 'grep -q fixed note.txt';

export function commitAll(folder, message = 'change') {
  git(folder, 'add', '-A');
  git(folder, 'commit', '-qm', message);
  return git(folder, 'rev-parse', 'HEAD');
}

export const scripted = (script, rest) => ({ kind: 'command', command: ['sh', '-c', script], ...rest });

/**
 * A home whose workspace `app` is that project, given by name or as files, and whose one agent runs that shell script. It also has `base`, the
 * first commit; `repo`, which runs git in the workspace; and `fix`, which runs a code loop and returns its view.
 */
export function codeHome(script, { project = 'note', workspace, policies, loops, agents } = {}) {
  const defaults = { path: '../work' };
  // The other projects have a test command that the product finds by itself.
  if (project === 'note') defaults.checks = [NOTE_CHECK];
  const app = { ...defaults, ...workspace };
  const home = new Home({
    agents: { agents: { worker: scripted(script) }, ...agents },
    loops: { default_workspace: 'app', workspaces: { app }, ...loops },
    policies: { retries: { max_attempts: 1 }, ...policies },
  });
  rmSync(join(home.workspace, 'notes.md'));
  writeFiles(home.workspace, PROJECTS[project] ?? project);
  git(home.workspace, 'init', '-q', '-b', 'main');
  home.base = commitAll(home.workspace, 'start');
  home.repo = (...args) => git(home.workspace, ...args);
  home.fix = async (...args) => {
    const { stdout } = await home.loop('run', 'fix the bug', '--json', ...args);
    return JSON.parse(stdout);
  };
  return home;
}
