/** Reads the output of Python's unittest, which names only its failures. */
import { joinName, newRun, type Run } from '../run.ts';
import { numberAfter, numberBefore, type Section, splitAtSummaries } from './lines.ts';

/** The title, then its class in brackets. Since Python 3.11 the title is repeated there. */
const UNITTEST_FAILURE = /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (\S+) \(([^()\s]+)\)/;
const FIXTURE = /^(?:setUp|tearDown)(?:Class|Module)$/;

function readRun({ body, summary, totals }: Section): Run {
  const run = newRun('unittest');
  const ran = numberBefore('test', summary);
  const totalOf = (word: string): number => numberAfter(`(?:[(]|, )${word}=`, totals);
  // A test has a heading for each of its subtests that fails.
  const failed = new Set<string>();
  let headings = 0;
  let unloaded = 0;
  for (const line of body) {
    const [, title, place] = UNITTEST_FAILURE.exec(line) ?? [];
    if (!title || !place) continue;
    headings++;
    const owner = place.endsWith(`.${title}`) ? place.slice(0, -title.length - 1) : place;
    if (owner.startsWith('unittest.loader.')) {
      run.broken.push(title);
      unloaded++;
    } else if (FIXTURE.test(title)) run.broken.push(joinName([owner, title]));
    else failed.add(joinName([owner, title]));
  }
  const unnamed = totalOf('failures') + totalOf('errors') + totalOf('unexpected successes') - headings;
  run.failed = [...failed];
  run.failedCount = failed.size + Math.max(unnamed, 0);
  run.passedCount = Math.max(ran - unloaded - run.failedCount - totalOf('skipped') - totalOf('expected failures'), 0);
  return run;
}

export const readUnittest = (lines: string[]): Run[] => splitAtSummaries(lines, /^Ran \d+ tests? in /).map(readRun);
