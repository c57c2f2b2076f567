/** Turns the output of `go test -json` into the lines of a report, and back into the text that `go test` prints. */
import { type GoTest, judgeGoPackage } from './go-package.ts';
import type { ReportLine } from './protocol.ts';

interface GoEvent {
  Action: string;
  Package?: string;
  Test?: string;
  Output?: string;
}

interface Package {
  tests: Map<string, GoTest & { output: string[] }>;
  /** What is printed only if the package fails. */
  held: string[];
  /** Whether its test binary printed its last word. */
  hasVerdict: boolean;
}

interface Sink {
  print(text: string): void;
  write(line: ReportLine): void;
}

/** What the owner's command would have printed. */
export type Style = 'brief' | 'verbose' | 'json';

const PROGRESS = /^=== (?:RUN|PAUSE|CONT|NAME) /;
const RESULT = /^ *--- (?:PASS|FAIL|SKIP): /;
const SUMMARY = /^(?:ok {2}|FAIL|\? {3})\t/;
/** Before Go 1.24 this line is not JSON. */
const BUILD_FAILURE = /^FAIL\t(\S+) \[\w+ failed\]/;

function parseEvent(line: string): GoEvent | undefined {
  try {
    const event = JSON.parse(line);
    return typeof event?.Action === 'string' ? event : undefined;
  } catch {
    return undefined;
  }
}

export class GoEvents {
  private readonly packages = new Map<string, Package>();

  constructor(
    private readonly style: Style,
    private readonly sink: Sink,
  ) {}

  read(line: string): void {
    const event = parseEvent(line);
    if (!event || this.style === 'json') this.sink.print(`${line}\n`);
    if (!event) {
      const name = BUILD_FAILURE.exec(line)?.[1];
      if (name) this.readPackageEvent(name, { Action: 'fail' });
      return;
    }
    const isShownAtOnce = this.style === 'verbose' || (this.style === 'brief' && !event.Package);
    if (event.Output && isShownAtOnce) this.sink.print(event.Output);
    if (event.Package && event.Test) this.readTestEvent(this.packageNamed(event.Package), event.Test, event);
    else if (event.Package) this.readPackageEvent(event.Package, event);
  }

  /** Ends the packages that `go test` left unfinished. */
  end(): void {
    for (const name of [...this.packages.keys()]) this.readPackageEvent(name, { Action: 'fail' });
  }

  private packageNamed(name: string): Package {
    const found = this.packages.get(name) ?? { tests: new Map(), held: [], hasVerdict: false };
    this.packages.set(name, found);
    return found;
  }

  private readTestEvent({ tests }: Package, name: string, { Action, Output }: GoEvent): void {
    const test = tests.get(name) ?? { name, hasLogged: false, output: [] };
    tests.set(name, test);
    if (Output && RESULT.test(Output)) test.output.unshift(Output);
    else if (Output && !PROGRESS.test(Output)) {
      test.output.push(Output);
      if (/^ +\S+\.go:\d+:/.test(Output)) test.hasLogged = true;
    }
    if (Action !== 'pass' && Action !== 'fail' && Action !== 'skip') return;
    // With -count, a test ends more than once.
    if (test.result !== 'fail') test.result = Action;
    if (test.result !== 'fail') test.output = [];
  }

  private readPackageEvent(name: string, { Action, Output }: GoEvent): void {
    const current = this.packageNamed(name);
    if (Output === 'PASS\n' || Output === 'FAIL\n') current.hasVerdict = true;
    if (Output) current.held.push(Output);
    if (Action !== 'pass' && Action !== 'fail' && Action !== 'skip') return;
    this.packages.delete(name);
    const tests = [...current.tests.values()];
    const hasFailed = Action === 'fail';
    if (this.style === 'brief') {
      const failures = tests.flatMap(({ output }) => output);
      const shown = hasFailed ? [...failures, ...current.held] : current.held.filter((text) => SUMMARY.test(text));
      this.sink.print(shown.join(''));
    }
    const lines = judgeGoPackage({ name, tests, hasFailed, hasVerdict: current.hasVerdict });
    for (const line of lines) this.sink.write(line);
  }
}
