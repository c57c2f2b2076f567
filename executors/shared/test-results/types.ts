/** Joins the parts of a test's name: its file, package or class if the runner gives one, its suites, and its title. */
export const NAME_SEPARATOR = ' > ';

/** Stands among a run's `broken` parts if too little of the code was run. */
export const COVERAGE_THRESHOLD = 'coverage threshold';

/**
 * What one run of a check says of its tests. Skipped tests are left out. A name is the same from run to run and from
 * checkout to checkout, and is listed as often as tests have it.
 */
export interface TestResults {
  /** Some runners name only their failures, or no test at all, so these lists may be shorter than the counts. */
  passed: string[];
  failed: string[];
  passedCount: number;
  failedCount: number;
  /** The files or packages that failed outside any test, as by not loading or not building. They are not counted. */
  broken: string[];
}
