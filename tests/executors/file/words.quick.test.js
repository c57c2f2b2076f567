import { expect, test } from 'vitest';
import { ExecutorTable } from '../../../agents/policy/executor-table.ts';
import { chooseExecutor, readInput } from '../../../agents/policy/routing.ts';
import { chooseList } from '../../../executors/file/choosing.ts';
import { EXECUTORS } from '../../../executors/index.ts';

const executors = new ExecutorTable(EXECUTORS);
const routing = { executors, config: { loops: { routes: [] }, agents: { roles: {} } } };
const shopping = (...items) => ({ list: 'shopping list', items });

test.each([
  ['Add milk to my shopping list', shopping('milk')],
  ['put eggs and bread on the shopping list', shopping('eggs', 'bread')],
  [
    'Could you add eggs, 1,5 kg flour, and mac and cheese to our shopping list please?',
    shopping('eggs', '1,5 kg flour', 'mac and cheese'),
  ],
  ['add "salt and pepper" and "oil" to my shopping list.', shopping('salt and pepper', 'oil')],
  ['add coffee filters to my shopping list', shopping('coffee filters')],
  ['add tuna in oil to shopping list', shopping('tuna in oil')],
  ['add to my shopping list:\n- milk\n- eggs', shopping('milk', 'eggs')],
  ['add go to the bank and pay rent to my to do list', { list: 'to do list', items: ['go to the bank and pay rent'] }],
  ['add screws to my hardware store list', { list: 'hardware store list', items: ['screws'] }],
  ["add 'call Bob' to todo.md", { path: 'todo.md', items: ['call Bob'] }],
  ["add 'Bob's keys' to \"My Things.txt\"", { path: 'My Things.txt', items: ["Bob's keys"] }],
  ['append The gate code is 12 to notes.md', { path: 'notes.md', line: 'The gate code is 12' }],
  ['append to notes.md: met Ann at 10:30', { path: 'notes.md', line: 'met Ann at 10:30' }],
  ['write that up as report.md', { path: 'report.md', answer: 'replace' }],
  ['save that to ideas.md', { path: 'ideas.md', answer: 'append' }],
  ['save it in my notes', { list: 'notes', answer: 'append' }],
  ['add milk to my shopping list for tomorrow', {}],
  ['add milk to my shopping list and bread to my todo list', {}],
  ['add milk to todo.md and to my shopping list', {}],
  ['add milk to my shopping list, then call Bob to todo.md', {}],
  ['add "go to notes.md and read" to my todo list', { list: 'todo list', items: ['go to notes.md and read'] }],
])('%j is a write', (text, input) => {
  expect(chooseExecutor(routing, { text })).toBe('file');
  expect(readInput(executors.get('file'), text)).toEqual(input);
});

test.each([
  'add a test to parser.ts',
  'add an install section to README.md',
  'add an install section to notes.md',
  'add badges to docs/index.md',
  'add retry logic to the task list component',
  'add pagination to the todo list',
  'add avatars to the user list',
  'add the .env file to the ignore list',
  'add example.com to our allow list',
  'add "dist" to the exclude list',
  'add requests to requirements.txt',
  'add that to the CHANGELOG.md',
  'add the fix to the release notes',
  'write a parser in utils.py',
  'write the design in notes.md',
])('%j is a code change', (text) => {
  expect(chooseExecutor(routing, { text })).toBe('code');
});

test.each([{ checks: ['true'] }, { agent: 'one' }, { branch: 'b' }])('with %j, a write is a code change', (flags) => {
  expect(chooseExecutor(routing, { text: 'put milk on my shopping list', ...flags })).toBe('code');
});

test.each(['shopping-list.md', 'Shopping List.txt', 'lists/shopping.md'])(
  'the shopping list is found as %s',
  (path) => {
    const paths = ['src/shopping-list.ts', 'christmas-shopping.md', path];
    expect(chooseList('shopping list', paths)).toEqual({ kind: 'chosen', path });
  },
);

test.each([
  [[], 'Yes please', 'shopping-list.md'],
  [[], 'call it food.txt', 'food.txt'],
  [['groceries.md'], 'yes', 'groceries.md'],
  [['groceries.md', 'old-shopping.md'], 'a new one', 'shopping-list.md'],
  [['lists/food.md'], 'no, use food', 'lists/food.md'],
  [['home/shopping.md', 'work/shopping.md'], '2', 'work/shopping.md'],
  [['home/shopping.md', 'work/shopping.md'], 'the home one', 'home/shopping.md'],
  [['home/shopping.md', 'work/shopping.md'], 'shopping.md', undefined],
  [['home/shopping.md', 'work/shopping.md'], 'yes', undefined],
])('among %j the owner is asked, and %j means %s', (paths, answer, path) => {
  const { kind, question } = chooseList('shopping list', paths);
  expect(kind).toBe('question');
  expect(chooseList('shopping list', paths, { question, answer }).path).toBe(path);
});

test('a yes is never taken for a file that was not offered', () => {
  const { question } = chooseList('shopping list', []);
  expect(chooseList('shopping list', ['groceries.md'], { question, answer: 'yes' }).path).toBe('shopping-list.md');
  const { question: other } = chooseList('shopping list', ['old-shopping.md']);
  expect(chooseList('shopping list', ['groceries.md'], { question: other, answer: 'yes' }).kind).toBe('question');
});
