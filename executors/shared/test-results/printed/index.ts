/** Reads test results from a check's output. Each reader looks at all of it, and finds its own runner's runs. */
import { withoutEscapeCodes } from '../../escape-codes.ts';
import type { Run } from '../run.ts';
import { readBreakage } from './breakage.ts';
import { readCargo } from './cargo.ts';
import { readBareTap, readCounts } from './counts.ts';
import { readPytest } from './pytest.ts';
import { readUnittest } from './unittest.ts';

const READERS = [readCounts, readBareTap, readPytest, readUnittest, readCargo, readBreakage];

/** Lines are cut to this length, which bounds the time that any pattern can take on one. */
const LONGEST_LINE = 1000;

export function readPrintedRuns(output: string): Run[] {
  const lines = withoutEscapeCodes(output)
    .split('\n')
    .map((line) => line.slice(0, LONGEST_LINE).trimEnd());
  return READERS.flatMap((read) => read(lines));
}
