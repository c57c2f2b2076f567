import { expect, test } from 'vitest';
import { runsTests, runsWholeSuite } from '../../../agents/policy/test-commands.ts';
import { findRecoveredChecks } from '../../../executors/code/verification/proof.ts';

function judge(name, detail = 'It passed on the base too: no regression.') {
  if (!runsTests({ name, detail })) return 'none';
  return runsWholeSuite(name) ? 'all' : 'some';
}

test.each([
  'npm test',
  'CI=1 pnpm run test',
  'npm run build && npm test',
  'npm test --workspaces --if-present',
  'npx vitest run',
  'node --test test/*.test.js',
  'make check',
  'go test -race ./...',
  'cargo test --workspace --no-fail-fast',
  'python3 -m pytest -q',
  './gradlew test',
  './tests/run.sh',
  'tox',
])('`%s` runs all the tests', (command) => expect(judge(command)).toBe('all'));

test.each([
  'npm test -- footer',
  'npm run test:e2e',
  'npm test && grep -q footer index.html',
  'cd web && npm test',
  'cargo test parses_dates',
  'npx vitest run a.test.js',
  'pytest tests/unit',
  'pytest -k add',
  'go test ./pkg/x',
  'go test -run Add ./...',
  'TEST=footer make test',
  'sh tests/footer.sh',
])('`%s` runs some', (command) => expect(judge(command)).toBe('some'));

test.each([
  'cd web && grep -q footer index.html',
  'sh -c "grep -q test f"',
  'test -f out',
  './deploy.sh --dry-run',
  'make docs',
  'cargo check',
  'npm run lint',
  'python scripts/check_footer.py',
  'node add.js 1 2 | grep 3',
])('`%s` runs none', (command) => expect(judge(command)).toBe('none'));

test('a command of any name runs tests if the verifier read their results, and not if it only turned green', () => {
  const command = 'sh go.sh';
  const trial = (failures, tests) => ({ ran: [{ stage: 'check', command, failures, tests, finished: {} }] });
  const results = (passed, failed) => ({
    passed,
    failed,
    passedCount: passed.length,
    failedCount: failed.length,
    skipped: [],
    broken: [],
  });
  const detailOf = (before, now) => findRecoveredChecks({ testFiles: [], guarded: [] }, before, now).get(command);
  const named = detailOf(trial(1, results([], ['adds'])), trial(0, results(['adds'], [])));
  const unnamed = detailOf(trial(1), trial(0));
  expect(unnamed).toContain('red became green');
  expect([judge(command, named), judge(command, unnamed)]).toEqual(['some', 'none']);
});
