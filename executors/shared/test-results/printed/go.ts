/** Reads the text that `go test` prints, as one run for each package. Without -v it names only the failures. */
import { type GoTest, judgeGoPackage } from '../go-package.ts';
import { addResult, isEmpty, newRun, type Run } from '../run.ts';
import { splitAtSummaries } from './summaries.ts';

const SUMMARY = /^(ok {2}|FAIL)\t(\S+)(?:\t| \[)/;
const RESULTS = { PASS: 'pass', FAIL: 'fail', SKIP: 'skip' } as const;

function readTests(lines: string[]): GoTest[] {
  const tests = new Map<string, GoTest>();
  let current: GoTest | undefined;
  for (const line of lines) {
    const [, word, name] = /^(?: *--- (PASS|FAIL|SKIP): |=== (?:RUN|CONT|NAME) +)(\S+)/.exec(line) ?? [];
    if (name) {
      current = tests.get(name) ?? { name, hasLogged: false };
      tests.set(name, current);
      if (word && current.result !== 'fail') current.result = RESULTS[word as keyof typeof RESULTS];
    }
    const indent = /^( +)\S+\.go:\d+:/.exec(line)?.[1];
    if (!indent || !current) continue;
    // Without -v, a test's messages follow its result, one level further in. So those of a parent may follow a child's.
    const parent = current.name.split('/', indent.length / 4).join('/');
    const author = (current.result && tests.get(parent)) || current;
    author.hasLogged = true;
  }
  return [...tests.values()];
}

export function readGo(lines: string[]): Run[] {
  const runs = splitAtSummaries(lines, SUMMARY).map(({ body, summary }) => {
    const [, word, name = ''] = SUMMARY.exec(summary) ?? [];
    const hasFailed = word === 'FAIL';
    const hasVerdict = !summary.endsWith(' failed]') && body.slice(-3).includes('FAIL');
    const run = newRun('go');
    for (const result of judgeGoPackage({ name, tests: readTests(body), hasFailed, hasVerdict })) {
      addResult(run, result.event, result.name);
    }
    return run;
  });
  return runs.filter((run) => !isEmpty(run));
}
