/** Knows the options with which a command still runs the tests of its folder, and still fails when they do. */

const VALUE = '[= ][^\\s-]\\S*';

/** The names of programs, and their options as regular expressions. */
const HARMLESS: [programs: string, options: string][] = [
  ['make just', '-[sk]|-j\\d*|--silent|--no-print-directory'],
  ['run-s run-p npm-run-all', '-[spln]+|--(parallel|serial|sequential|silent|print-label|print-name)'],
  [
    'npm pnpm yarn node jest vitest mocha ava tap',
    `--|-s|--(silent|verbose|ci|coverage|runInBand|bail|run|watchAll=false|exit|colors?)|--(reporter|timeout|maxWorkers)${VALUE}`,
  ],
  [
    'pytest unittest',
    `-[qvxs]+|-r\\w+|--(verbose|quiet|strict-\\w+|cov-branch|cov-append)|(-[nW]|--(cov|cov-report|cov-config|cov-fail-under|tb|durations|junitxml|color))(${VALUE})?`,
  ],
  ['mocha', '--recursive'],
  ['tox', `-[qv]+|-e py\\d*`],
  ['go ginkgo gotestsum', `--|\\./\\.\\.\\.|-(v|r|race|cover|failfast)|-(count|timeout|cover\\w+|-format)${VALUE}`],
  ['cargo', '-[qv]+|--(quiet|verbose|locked|offline|release|workspace|all|all-features|all-targets|no-fail-fast)'],
  ['mvn mvnw gradle gradlew', 'clean|-[BqV]|-ntp|--(batch-mode|no-daemon|stacktrace|info|continue)'],
];

/** The command starts with its program's name, and has one space between words. */
export function withoutHarmlessOptions(command: string): string {
  const [program = ''] = command.split(' ');
  const patterns = HARMLESS.filter(([programs]) => programs.split(' ').includes(program)).map(([, options]) => options);
  return patterns.length ? command.replace(new RegExp(` (?:${patterns.join('|')})(?= |$)`, 'g'), '') : command;
}
