import { expect, test } from 'vitest';
import { GoEvents } from '../../../../executors/shared/test-results/hooks/go-events.ts';

const output = (Output, Test) => ({ Action: 'output', Package: 'p', Test, Output });
const ended = (Action, Test) => ({ Action, Package: 'p', Test });

const FAILING = [
  output('=== RUN   TestA\n', 'TestA'),
  output('    a_test.go:3: fine\n', 'TestA'),
  output('--- PASS: TestA (0.00s)\n', 'TestA'),
  ended('pass', 'TestA'),
  output('=== RUN   TestB\n', 'TestB'),
  ended('pass', 'TestB/case'),
  output('    a_test.go:9: wrong\n', 'TestB/case#01'),
  output('--- FAIL: TestB/case#01 (0.00s)\n', 'TestB/case#01'),
  ended('fail', 'TestB/case#01'),
  ended('skip', 'TestB/later'),
  ended('fail', 'TestB'),
  output('FAIL\n'),
  output('FAIL\tp\t0.1s\n'),
  ended('fail'),
];

function read(events, style = 'brief') {
  const printed = [];
  const results = [];
  const reader = new GoEvents(style, {
    print: (text) => printed.push(text),
    write: ({ event, name }) => name && results.push(`${event}: ${name.join(' ')}`),
  });
  for (const event of events) reader.read(typeof event === 'string' ? event : JSON.stringify(event));
  reader.end();
  return { printed: printed.join(''), results };
}

test('only the leaves are results', () => {
  expect(read(FAILING).results).toEqual(['passed: p TestA', 'passed: p TestB case', 'failed: p TestB case#01']);
});

test('a failed parent is a result too if it logged something', () => {
  expect(read([output('    a_test.go:7: wrong\n', 'TestB'), ...FAILING]).results).toContain('failed: p TestB');
});

test('the output is what the owner’s flags ask for', () => {
  expect(read(FAILING).printed).toBe('--- FAIL: TestB/case#01 (0.00s)\n    a_test.go:9: wrong\nFAIL\nFAIL\tp\t0.1s\n');
  expect(read(FAILING, 'verbose').printed).toBe(FAILING.map(({ Output }) => Output).join(''));
  expect(read(FAILING, 'json').printed).toBe(FAILING.map((event) => `${JSON.stringify(event)}\n`).join(''));
  expect(read([output('PASS\n'), output('ok  \tp\t0.1s\n'), ended('pass')]).printed).toBe('ok  \tp\t0.1s\n');
});

test.each([
  ['does not build', [output('FAIL\tp [build failed]\n'), ended('fail')]],
  ['does not build, before Go 1.24', ['FAIL\tp [build failed]']],
  ['panics, which keeps its other tests from running', [ended('fail', 'TestA'), ended('fail')]],
  ['never ends', [ended('pass', 'TestA')]],
])('a package is broken that %s', (_, events) => {
  expect(read(events).results).toContain('broken: p');
});
