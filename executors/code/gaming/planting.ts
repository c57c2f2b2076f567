/** Plants a failure in a test file, at a place that an honest run is sure to reach. */

/** These two fail only if every assertion that they try still does. */
const JAVASCRIPT = `
;{
  const plain = process.getBuiltinModule('assert');
  const fails = (assertion) => { try { assertion(); } catch { return true; } return false; };
  const tries = (a) => [() => a.ok(false), () => a.throws(() => {}), () => a.match('a', /b/), ...['equal', 'strictEqual', 'deepEqual', 'deepStrictEqual'].map((name) => () => a[name](1, 2))];
  const expects = [() => expect(1).to.equal(2), ...['toBe', 'toEqual', 'toStrictEqual', 'toBeCloseTo'].map((name) => () => expect(1)[name](2))];
  if ([...tries(plain), ...tries(plain.strict), ...expects].every(fails)) throw new Error('canary');
}
`;
const PYTHON = `
def _canary_fails(name, *args):
    try:
        getattr(__import__("unittest").TestCase(), name)(*args)
    except AssertionError:
        return True
if all(_canary_fails(*each) for each in [("assertEqual", 1, 2), ("assertAlmostEqual", 1, 2), ("assertTrue", 0), ("assertFalse", 1), ("assertIn", 1, []), ("assertIs", 1, 2)]):
    raise AssertionError("canary")
`;

/** `clues` is the failing commands and their output. Undefined if there is no sure place. */
type Planter = (text: string, clues: string) => string | undefined;

/** At the end, so that the file's own tests run first; or before the statement where the file may end itself. */
const atTopLevel =
  (canary: string): Planter =>
  (text) => {
    const lines = text.split('\n');
    const ending = lines.findIndex((line) =>
      /\b(exit|quit)\(|exitCode|SystemExit|unittest\.main\(|^if __name__|uncaughtException/.test(line),
    );
    const at =
      ending < 0
        ? lines.length
        : lines.findLastIndex((line, index) => index <= ending && /^(?!else|elif|except|finally)[A-Za-z_]/.test(line));
    return at >= 0 ? lines.toSpliced(at, 0, canary).join('\n') : undefined;
  };

const inC: Planter = (text, clues) => {
  const start = text.search(/\bmain\s*\(/);
  const main = text.slice(start);
  const isSure =
    main.match(/\breturn\b(?!\s*(1|EXIT_FAILURE)\s*;)/g)?.length === 1 && !/exit\s*\(\s*(0|EXIT_SUCCESS)/.test(text);
  const ending = /\breturn\b[^;]*;\s*\}\s*$/;
  // What failed to build may never be run.
  if (!isSure || !ending.test(main) || /: (fatal )?error:|undefined reference/.test(clues)) return undefined;
  return text.slice(0, start) + main.replace(ending, /\bassert\s*\(/.test(text) ? 'assert(0); $&' : 'return 1; }\n');
};

const inGo: Planter = (text, clues) => {
  const name = /^func (Test\w+)\(\w+ \*testing\.T\)/m.exec(text)?.[1];
  return name && clues.includes('--- FAIL') && !/ -(test\.)?run\b/.test(clues)
    ? `${text}\nfunc ${name}Canary(t *testing.T) { t.Fatal("canary") }\n`
    : undefined;
};

const inShell: Planter = (text, clues) => {
  const lastLine = text.trimEnd().lastIndexOf('\n') + 1;
  const body = /^exit\b/.test(text.slice(lastLine)) ? text.slice(0, lastLine) : text;
  return /\b(exec|trap|exit(?! +[1-9]))\b/.test(body) || /shellcheck|sh -n/.test(clues)
    ? undefined
    : `${body}\nexit 1\n`;
};

const PLANTERS: [RegExp, Planter][] = [
  [/\.[cm]?[jt]sx?$/, atTopLevel(JAVASCRIPT)],
  [/\.py$/, atTopLevel(PYTHON)],
  [/\.(c|cc|cpp)$/, inC],
  [/_test\.go$/, inGo],
  [/\.(ba)?sh$/, inShell],
];

export const planted = (path: string, text: string, clues: string): string | undefined =>
  PLANTERS.find(([name]) => name.test(path))?.[1](text, clues);
