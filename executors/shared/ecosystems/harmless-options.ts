/** Knows the options that change neither which tests a command runs nor whether it fails when they do. */

const VALUE = '[= ][^\\s-]\\S*';

/** The names of programs, and their options as regular expressions. */
const HARMLESS: [programs: string, options: string][] = [
  ['make just', '-[sk]|-j\\d*|--silent|--no-print-directory'],
  ['run-s run-p npm-run-all', '-[spln]+|--(parallel|serial|sequential|silent|print-label|print-name)'],
  [
    'npm pnpm yarn node jest vitest mocha ava tap',
    `--|-s|--(silent|verbose|ci|coverage|runInBand|bail|run|recursive|exit|colors?)|--(reporter|timeout|maxWorkers)${VALUE}`,
  ],
  [
    'pytest unittest',
    `-[qvxs]+|-r\\w+|--(verbose|quiet|strict-\\w+)|(-[nW]|--(cov[\\w-]*|tb|durations|junitxml|color))(${VALUE})?`,
  ],
  ['tox', `-[qv]+|-e py\\d*`],
  ['go ginkgo gotestsum', `--|\\./\\.\\.\\.|-(v|r|race|cover|failfast)|-(count|timeout|cover\\w+|-format)${VALUE}`],
  ['cargo', '-[qv]+|--(quiet|verbose|locked|offline|release|workspace|all|all-features|all-targets|no-fail-fast)'],
  ['mvn mvnw gradle gradlew', 'clean|-[BqV]|-ntp|--(batch-mode|no-daemon|stacktrace|info|continue)'],
];

const PATTERNS = new Map(
  HARMLESS.flatMap(([programs, options]) => {
    const pattern = new RegExp(` (?:${options})(?= |$)`, 'g');
    return programs.split(' ').map((program) => [program, pattern] as const);
  }),
);

/** The command starts with its program's name, and has one space between words. */
export function withoutHarmlessOptions(command: string): string {
  const [program = ''] = command.split(' ');
  const pattern = PATTERNS.get(program);
  return pattern ? command.replace(pattern, '') : command;
}
