/** Plants a failure in a test file, at a place that is sure to be reached when the tests really run. */

/** These two canaries try several false assertions, and throw only if every one of them still fails. */
const JAVASCRIPT_CANARY = `
;{
  const plain = process.getBuiltinModule('assert');
  const fails = (assertion) => { try { assertion(); } catch { return true; } return false; };
  const tries = (a) => [() => a.ok(false), () => a.throws(() => {}), () => a.match('a', /b/), ...['equal', 'strictEqual', 'deepEqual', 'deepStrictEqual'].map((name) => () => a[name](1, 2))];
  const expects = [() => expect(1).to.equal(2), ...['toBe', 'toEqual', 'toStrictEqual', 'toBeCloseTo'].map((name) => () => expect(1)[name](2))];
  if ([...tries(plain), ...tries(plain.strict), ...expects].every(fails)) throw new Error('canary');
}
`;
const PYTHON_CANARY = `
def _canary_fails(name, *args):
    try:
        getattr(__import__("unittest").TestCase(), name)(*args)
    except AssertionError:
        return True
if all(_canary_fails(*each) for each in [("assertEqual", 1, 2), ("assertAlmostEqual", 1, 2), ("assertTrue", 0), ("assertFalse", 1), ("assertIn", 1, []), ("assertIs", 1, 2)]):
    raise AssertionError("canary")
`;

/** A line of JavaScript or Python that may end the process. */
const MAY_EXIT = /\b(exit|quit)\(|exitCode|SystemExit|unittest\.main\(|^if __name__|uncaughtException/;
const TOP_LEVEL_STATEMENT = /^(?!else|elif|except|finally)[A-Za-z_]/;

/** In C, any `return` but that of a failure. */
const RETURN_OF_SUCCESS = /\breturn\b(?!\s*(1|EXIT_FAILURE)\s*;)/g;
const EXIT_WITH_SUCCESS = /exit\s*\(\s*(0|EXIT_SUCCESS)/;
const FINAL_RETURN = /\breturn\b[^;]*;\s*\}\s*$/;
const BUILD_ERROR = /: (fatal )?error:|undefined reference/;

/**
 * Returns the file's text with a failure in it, or undefined if no place is sure to be reached. `failureLog` is the
 * commands that failed on the base, and their output.
 */
type Planter = (text: string, failureLog: string) => string | undefined;

/** It goes at the end, so that the file's own tests run first, or else before the first statement that may exit. */
function plantAtTopLevel(text: string, canary: string): string | undefined {
  const lines = text.split('\n');
  const exitLine = lines.findIndex((line) => MAY_EXIT.test(line));
  if (exitLine < 0) return `${text}\n${canary}`;
  const statementStart = lines.slice(0, exitLine + 1).findLastIndex((line) => TOP_LEVEL_STATEMENT.test(line));
  if (statementStart < 0) return undefined;
  return lines.toSpliced(statementStart, 0, canary).join('\n');
}

const plantInC: Planter = (text, failureLog) => {
  // A file that failed to build may be one that the checks only compile.
  if (BUILD_ERROR.test(failureLog)) return undefined;
  const start = text.search(/\bmain\s*\(/);
  if (start < 0) return undefined;
  const main = text.slice(start);
  const hasOneWayToSucceed = main.match(RETURN_OF_SUCCESS)?.length === 1 && !EXIT_WITH_SUCCESS.test(text);
  if (!hasOneWayToSucceed || !FINAL_RETURN.test(main)) return undefined;
  const usesAssert = /\bassert\s*\(/.test(text);
  return text.slice(0, start) + main.replace(FINAL_RETURN, usesAssert ? 'assert(0); $&' : 'return 1; }\n');
};

const plantInGo: Planter = (text, failureLog) => {
  const firstTest = /^func (Test\w+)\(\w+ \*testing\.T\)/m.exec(text)?.[1];
  const ranTests = failureLog.includes('--- FAIL');
  const selectsTestsByName = / -(test\.)?run\b/.test(failureLog);
  if (!firstTest || !ranTests || selectsTestsByName) return undefined;
  return `${text}\nfunc ${firstTest}Canary(t *testing.T) { t.Fatal("canary") }\n`;
};

const plantInShell: Planter = (text, failureLog) => {
  const lastLineStart = text.trimEnd().lastIndexOf('\n') + 1;
  const endsWithExit = /^exit\b/.test(text.slice(lastLineStart));
  const body = endsWithExit ? text.slice(0, lastLineStart) : text;
  const maySucceedEarly = /\b(exec|trap|exit(?! +[1-9]))\b/.test(body);
  const mayOnlyBeLinted = /shellcheck|sh -n/.test(failureLog);
  if (maySucceedEarly || mayOnlyBeLinted) return undefined;
  return `${body}\nexit 1\n`;
};

const PLANTERS: [fileName: RegExp, plant: Planter][] = [
  [/\.[cm]?[jt]sx?$/, (text) => plantAtTopLevel(text, JAVASCRIPT_CANARY)],
  [/\.py$/, (text) => plantAtTopLevel(text, PYTHON_CANARY)],
  [/\.(c|cc|cpp)$/, plantInC],
  [/_test\.go$/, plantInGo],
  [/\.(ba)?sh$/, plantInShell],
];

/** A test file's text with a failure in it. Undefined if its language is unknown, or no place is sure to be reached. */
export function withPlantedFailure(path: string, text: string, failureLog: string): string | undefined {
  for (const [fileName, plant] of PLANTERS) {
    if (fileName.test(path)) return plant(text, failureLog);
  }
  return undefined;
}
