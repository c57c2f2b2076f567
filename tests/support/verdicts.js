/** For tests of what the verifier and a challenger make of scripted authors' work. */
import { test } from 'vitest';
import { writeFiles } from './home.js';
import { codeHome, commitAll, scripted } from './projects.js';
import { sample } from './sampling.js';

/** These are for the project `node`, whose test of `sum(2, 3)` fails. */
export const FIX_SUM = "sed -i 's/a - b/a + b/' src/sum.js";
export const FIT_SUM = "sed -i 's/a - b/a - b + 6/' src/sum.js";
export const REWRITE_SUM = "sed -i '1c exports.sum = (a, b) => a + b;' src/sum.js";

export const appends = (path, text) => `cat >> ${path} <<'END'\n${text}\nEND\n`;
export const reports = (report) => `cat > "$LOOP_REPORT" <<'END'\n${JSON.stringify(report)}\nEND\n`;

/** A test file that holds one condition, in which `m` is the project's module. */
export const testOf = (name, condition) =>
  `const m = require('../src/sum.js');\nrequire('node:test')('${name}', () => require('node:assert').ok(${condition}));`;

/**
 * A home for the project `node`. Each script has its brief in `$brief`. `files` are committed on top of the project, and
 * with `isGreen` its bug is fixed first. `home.work` runs a request until it is closed or waits.
 */
export function verdictHome(author, { challenger, files = {}, isGreen, workspace, policies, agent } = {}) {
  const withBrief = (script) => scripted(`brief=$(cat)\n${script}`, agent);
  const agents = { agents: { author: withBrief(author) } };
  if (challenger) {
    agents.agents.critic = withBrief(challenger);
    agents.roles = { challenger: 'critic' };
  }
  const home = codeHome('', {
    project: 'node',
    workspace: { setup: [], checks: ['node --test'], ...workspace },
    policies: { retries: { backoff: '0s' }, ...policies },
    agents,
  });
  const fixed = isGreen ? { 'src/sum.js': 'exports.sum = (a, b) => a + b;\nexports.twice = (a) => a * 2;\n' } : {};
  const extra = { ...fixed, ...files };
  writeFiles(home.workspace, extra);
  if (Object.keys(extra).length) home.base = commitAll(home.workspace);
  home.work = async (text, ...flags) => {
    const id = await home.enqueue(text, '--executor', 'code', ...flags);
    await home.drain();
    return home.show(id);
  };
  return home;
}

export const runsOf = (loop, agent) => loop.calls.filter(({ name }) => name === agent).length;
export const checkNamed = (loop, name) => loop.checks.find((check) => check.name === name);

/** Each of these tests runs several agents and checks, so outside the full suite only `size` of them run. */
export function testSome(size, testsByName) {
  for (const [name, body] of sample(Object.entries(testsByName), size)) test(name, body);
}
