/** Which of a loop's checks say how a project's tests are run. A check counts only if something shows that it does. */

import { commandsOf, folderAt } from '../../executors/shared/ecosystems/shell-line.ts';
import type { Check } from '../../schemas/index.ts';
import { anyOf } from './any-of.ts';

/** How the verifier words a check whose results it read test by test. */
const GIVES_TEST_RESULTS =
  /(?<!\bIt) failed on the base and pass|The base’s code fails (?!the new tests in )|Only known failures are red/;

/** What starts a test runner, or a task or a script whose name is that of a whole suite. */
const RUNNER = anyOf(
  '^(?:(?:pnpm|yarn|bundle) exec |pnpm |yarn |bunx )?(?:vitest(?: run)?|jest|mocha|ava|tap|playwright test|rspec)(?= |$)',
  '^(?:pytest|unittest(?: discover)?|tox|nox|phpunit|pest|ctest|bats|prove|ginkgo|gotestsum|node --test|cargo nextest run)(?= |$)',
  '^(?:npm|pnpm|yarn|bun|deno|composer|hatch|pdm)(?: -r)?(?: run| task)? test(?= |$)',
  '^(?:go|cargo|dotnet|swift|mix|dart|flutter|zig build|sbt|stack|cabal|bazel|meson|rails|(?:python3? )?manage\\.py|php artisan) test(?= |$)',
  '^(?:g?make|just|task|(?:bundle exec )?rake|gradlew?|mvnw?)(?: -\\S+| clean| all| build)* (?:tests?|check|spec|verify)(?= |$)',
  '^(?:(?:ba)?sh |python3? |node )?(?:\\S*/)?(?:(?:run[_-]?)?tests?\\.\\w+|run[_-]?tests|tests?/(?:run|all)\\.\\w+)(?= |$)',
  '^(?:\\S*/)?test$',
);

/** A task or a script for one kind of test, or a file of tests that is run by itself. */
const PART_OF_SUITE = anyOf(
  '^(?:npm|pnpm|yarn|bun|g?make|just|task)(?: run)? (?:test[:_-]\\S+|\\S+[:_-]tests?)(?= |$)',
  '^(?:(?:ba)?sh|python3?|node|ruby) (?:\\S*[/._-])?(?:tests?|spec)[/._-]',
);

/** Arguments that leave out no test. Any other may be a filter. */
const PICKS_NO_TESTS =
  /^(?:--|\.|\.\/\.\.\.|\/\/\.\.\.|(?:tests?|spec)(?:\/(?:\*\*\/)?(?:\*\S*)?)?|-[qvxB]+|-j\d*|--(?:workspaces?|all\S*|if-present|no-fail-fast|run|ci|coverage|quiet|verbose))$/;

/** A step that goes before or after the tests whatever the task is. */
const ROUTINE_STEP =
  /^(?:g?make|tsc|cmake .*|\S+(?: run)? (?:build|ci|install|lint|typecheck|vet|clippy)(?: -\S+| \.\S*)*)$/;

/** Such a variable may pick tests as an argument does. */
const SETS_FILTER = /(?:test|spec|filter|grep|only|match)\w*=/i;

const TOP = folderAt('');

function startsWholeSuite(command: string): boolean {
  if (!RUNNER.test(command)) return false;
  const words = command.replace(RUNNER, '').split(' ').filter(Boolean);
  return words.every((word) => PICKS_NO_TESTS.test(word));
}

/** The verifier's evidence comes first. It has none where the tests passed before, or their runner does not name them. */
export function runsTests({ name: line, detail }: Pick<Check, 'name' | 'detail'>): boolean {
  if (line.includes('\n')) return false;
  if (GIVES_TEST_RESULTS.test(detail) || startsWholeSuite(line)) return true;
  return commandsOf(line, TOP).some(({ text }) => RUNNER.test(text) || PART_OF_SUITE.test(text));
}

/** Whether it runs all the tests, from the top of the project, and nothing that belongs to one task. */
export function runsWholeSuite(line: string): boolean {
  // A script may be known by its folder, which `commandsOf` leaves out.
  if (startsWholeSuite(line)) return true;
  const commands = commandsOf(line, TOP);
  if (SETS_FILTER.test(line) || commands.some(({ folder }) => folder !== TOP)) return false;
  const steps = commands.map(({ text }) => text).filter((text) => !ROUTINE_STEP.test(text));
  return steps.length > 0 && steps.every(startsWholeSuite);
}
