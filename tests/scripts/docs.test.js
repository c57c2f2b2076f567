import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, Home, ROOT, writeFiles } from '../support/home.js';
import { sampledTest } from '../support/sampling.js';

const read = (name) => readFileSync(join(ROOT, name), 'utf8');
const readSchema = (name) => JSON.parse(read(`schemas/${name}.schema.json`));

/** The code blocks that have a path under `~` after their language. */
function filesOn(page) {
  const blocks = [...page.matchAll(/^```\w+ ~\/(\S+)\n([\s\S]*?)^```/gm)];
  return Object.fromEntries(blocks.map(([, name, content]) => [name, content]));
}

/** Each `$ ` line of the console blocks, with the output that is shown under it. */
function commandsOn(page) {
  const blocks = [...page.matchAll(/^```console\n([\s\S]*?)^```/gm)];
  return blocks
    .flatMap(([, block]) => block.split(/^\$ /m).slice(1))
    .map((entry) => {
      const [command, ...output] = entry.split('\n');
      return { command, shown: output.join('\n') };
    });
}

/** Where the loop's id and the approval's id are first printed. */
const ID_PATTERNS = [/Queued (\w+)/, /loop approve (\w+)/];

const maskWhatVaries = (output) =>
  output
    .replace(/\d{4}-\d\d-\d\d[ T]\d\d:\d\d(:[\d.]+Z)?/g, 'TIME')
    .replace(/\b([0-9a-f]{2}\/)?[0-9a-f]{7,64}\b/g, 'HASH')
    .replace(/^( {2}time| {2}brief| {10}) *[\d,.]+ /gm, '$1 NUMBER ')
    .replace(/cli:[^\s,]+/g, 'cli:USER')
    .trimEnd();

sampledTest('the walk-through’s commands print what the page shows', () => {
  const page = read('docs/walkthrough.md');
  const home = new Home();
  const user = home.env.HOME;
  writeFiles(user, { ...filesOn(page), '.gitconfig': '[user]\nname = Test\nemail = test@localhost\n' });
  const bin = join(home.root, 'bin');
  mkdirSync(bin);
  symlinkSync(CLI, join(bin, 'loop'));
  const env = { ...home.env, PATH: bin + delimiter + home.env.PATH, LOOP_HOME: join(user, 'loop') };

  const realIds = new Map();
  const withRealIds = (text) => text.replace(/\w+/g, (word) => realIds.get(word) ?? word);
  let cwd = user;
  for (const { command, shown } of commandsOn(page)) {
    if (command.startsWith('cd ~/')) {
      cwd = join(user, command.slice('cd ~/'.length));
      continue;
    }
    const output = execFileSync('sh', ['-c', `exec 2>&1; ${withRealIds(command)}`], { cwd, env, encoding: 'utf8' });
    for (const pattern of ID_PATTERNS) {
      if (pattern.test(shown)) realIds.set(pattern.exec(shown)[1], pattern.exec(output)?.[1]);
    }
    expect(maskWhatVaries(output.replaceAll(user, '~')), command).toBe(maskWhatVaries(withRealIds(shown)));
  }
  expect(realIds.size).toBe(ID_PATTERNS.length);
});

/** The dotted path of each key that takes a value. `NAME` is a name that the user chooses, and `[]` an item of a list. */
function keysOf(node, definitions, path = '') {
  const schema = node.$ref?.startsWith('#/') ? definitions[node.$ref.split('/').at(-1)] : node;
  const children = Object.entries(schema.properties ?? {}).map(([key, child]) => [child, `${path}.${key}`]);
  const hasKeys = (child) => Boolean(child?.properties || child?.$ref?.startsWith('#/'));
  if (hasKeys(schema.additionalProperties)) children.push([schema.additionalProperties, `${path}.NAME`]);
  if (hasKeys(schema.items)) children.push([schema.items, `${path}[]`]);
  if (!children.length) return [path.slice(1)];
  return children.flatMap(([child, childPath]) => keysOf(child, definitions, childPath));
}

/** The table rows that start with a key, as their first and last cells. */
const rowsOf = (text) =>
  [...text.matchAll(/^\| `([^`]+)` +\|(?:.*\|)? (.*?) *\|$/gm)].map(([, key, last]) => [key, last]);

const sectionOf = (page, heading) => page.split(/^## /m).find((section) => section.startsWith(`${heading}\n`));

test.each(['policies', 'loops', 'agents'])(
  'the manual has a sentence for each key of %s.yaml, and no other key',
  (name) => {
    const schema = readSchema(`${name}-config`);
    const rows = rowsOf(sectionOf(read('docs/configuration.md'), `${name}.yaml`));
    expect(rows.map(([key]) => key).sort()).toEqual(keysOf(schema, schema.$defs).sort());
    expect(rows.filter(([, sentence]) => !/^[A-Z].* .*\.$/.test(sentence))).toEqual([]);
  },
);

test('the manual explains every phase', () => {
  const rows = rowsOf(sectionOf(read('docs/state.md'), 'Phases'));
  expect(rows.map(([phase]) => phase)).toEqual(readSchema('common').$defs.phase.enum);
});

function anchorsOn(page) {
  const headings = [...page.matchAll(/^#+ (.*)$/gm)].map(([, heading]) => heading.toLowerCase());
  return headings.map((heading) => heading.replace(/[^\w -]/g, '').replaceAll(' ', '-'));
}

function leadsSomewhere(page, link) {
  const [file, anchor] = link.split('#');
  const target = file ? join(dirname(page), file) : page;
  return existsSync(join(ROOT, target)) && (!anchor || anchorsOn(read(target)).includes(anchor));
}

test('every link within the manual leads to a file and a heading that exist', () => {
  const pages = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));
  const broken = ['README.md', ...pages.map((name) => `docs/${name}`)].flatMap((page) => {
    const links = [...read(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);
    return links.filter((link) => !leadsSomewhere(page, link)).map((link) => `${page}: ${link}`);
  });
  expect(broken).toEqual([]);
});

test('every file that the architecture page names exists', () => {
  const page = read('docs/architecture.md');
  const named = [...page.matchAll(/`([\w/.-]+\.(?:ts|js))`/g)].map(([, path]) => path);
  const exists = (path) => ['.', 'agents', 'executors'].some((folder) => existsSync(join(ROOT, folder, path)));
  expect(named).toContain('agents/cycle.ts');
  expect(named.filter((path) => !exists(path))).toEqual([]);
});
