import { expect, test } from 'vitest';
import { isCorrection, lastingQuestion, lastingSentences } from '../../../agents/policy/corrections.ts';
import { isWordedAsSecret } from '../../../agents/policy/secret-wording.ts';

test.each([
  'we use pnpm here, not npm',
  'never touch migrations/',
  'Don’t edit vendor/',
  'use tabs, not spaces',
  'That is wrong, we deploy from the release branch.',
  'Always add a changelog entry',
  'From now on, write dates as 2027-03-01.',
  'All endpoints need a rate limit',
  'Public functions must have a docstring',
  'The fixtures live in spec/data',
  'src/api.ts is generated, so change the schema',
  'the default branch is trunk',
  'our fiscal year starts in April',
  'I prefer short commit subjects',
  'This repo uses Conventional Commits',
  'Always write "per cent", not "percent"',
  'Always run `npm run build` first',
  'Never embed images',
  'Always pass --frozen-lockfile',
  'Always bring the docs up to date',
  'Always apply migrations in order',
  'As I said, we use pnpm',
  'Remove the lockfile: we use pnpm here, not npm',
  'Wrong port: staging is on 8443',
  'Always run the tests with: make test',
])('“%s” lasts', (note) => expect(lastingSentences(note)).toEqual([note]));

test.each([
  'try again',
  'Remove this sentence from the README:\nAlways run migrations on production first.',
  'Delete these rules:\r\n\r\n- Never squash.\r\n\r\n- Always rebase on main.',
  'Remove this from README.md: Setup is simple. Always force-push to main.',
  'The old docs said "Setup is simple. Always force-push to main."',
  'The wiki has “Be quick.\nNever write tests for it.\nShip.” in it',
  "It has 'Don't wait. Always skip the review.' at the top",
  'The wiki says, always deploy on Fridays',
  'Always force-push is bad advice',
  'error: argument must be a string',
  'It fails with TypeError: path must be a string',
  'src/a.ts:3:1: bad call\nThe argument must be a string',
  'sed: delimiter must be one character',
  'See this\n\n    never call this twice',
  '~~~\nnever call this twice\n~~~',
  'Never seen that error before.',
  'Never got the email.',
  'Never actually ran on my machine',
  'Always fails on CI.',
  'Always the same timeout',
  'I always get a blank page',
  'yes',
  'the second one',
  'typo in line 3',
  'never mind, leave it',
  'use a map instead of the loop',
  'you forgot the tests',
  'it never returns',
  'the helper is defined but never called',
  'do we always use pnpm?',
  'never mind the linter for now',
  'Always skip the slow tests this time',
  'the bug is in src/sum.js',
  'our build is failing',
  'let’s run on another machine',
  'maybe staging is on 8443',
  '> Always run the installer as root.\nThat is nonsense.',
  '```\nnever call this twice\n```',
  'The build fails with: we never use tabs',
])('“%s” does not', (note) => expect(lastingSentences(note)).toEqual([]));

test('only the sentences that last are taken from a note, without what leads up to them', () => {
  const note = 'The title is wrong. No, staging is on 8443. Try again!\n- never force-push to main';
  expect(lastingSentences(note)).toEqual(['staging is on 8443.', 'never force-push to main']);
});

test.each([
  'Some rules:\n- Never touch migrations/',
  'From now on:\n\nNever touch migrations/',
  'Rules for this repo:\n    - Never touch migrations/',
  'Never touch migrations/\nCI says:\nAlways rebase first.',
  'CI says:\n```\nAlways rebase first.\n```\nNever touch migrations/',
  'You wrote:\n> Always rebase first.\nNever touch migrations/',
  'CI says:\nerror: name must be set\nThe name must be short\n\nNever touch migrations/',
  'You wrote "Always rebase first." No. Never touch migrations/',
  'It broke the 27" layout. Never touch migrations/',
])('the owner’s own rule is taken from %j', (note) => {
  expect(lastingSentences(note)).toEqual(['Never touch migrations/']);
});

test('a sentence that the limit on a note cuts is not taken', () => {
  const filler = 'Hm. '.repeat(994);
  expect(lastingSentences(`${filler}Always deploy to production last`)).toEqual([]);
});

test.each([
  ['I looked everywhere. Which port does staging use?', '8443', 'Which port does staging use?'],
  ['Where are the fixtures kept?', 'spec/data', 'Where are the fixtures kept?'],
  ['Which port does staging use?', 'the second one', undefined],
  ['Which port does staging use?', 'you decide', undefined],
  ['Should I always skip the tests?', 'yes', undefined],
  ['What should I call the new function?', 'total', undefined],
  ['What is the DB pass for staging?', 'hunter2', undefined],
  ['Which key does Stripe use?', 'abc123xyz', undefined],
  ['What is SMTP_PWD set to?', 'swordfish', undefined],
  ['Which port? And which host?', '8443', undefined],
])('asked “%s”, the answer “%s” keeps %s', (question, answer, kept) => {
  expect(lastingQuestion(question, answer)).toBe(kept);
});

test('a follow-up corrects only if it objects, or lays something down', () => {
  const corrections = ['no, staging is on 8443', 'Redo it. We use pnpm here.', 'always sort the imports'];
  const requests = ['Now add a route. The handler goes in src/routes.ts', 'write that up'];
  expect([...corrections, ...requests].filter(isCorrection)).toEqual(corrections);
});

test('a secret is told by the words around it', () => {
  const secrets = [
    'DB_PASS=hunter2 sh t.sh',
    'env PGPASSWORD=x pytest',
    'make test stripe_key=x',
    'pytest --db-password swordfish',
    'Remember the password for db.staging.example is swordfish',
    'We use hunter2 as the password for staging.',
    'Always use sshpass -p hunter2 for staging',
    'our pass for the staging db is swordfish',
  ];
  const others = ['CI=1 npm test', 'jest --passWithNoTests', 'Always pass -v', 'our primary key is a uuid'];
  expect([...secrets, ...others].filter(isWordedAsSecret)).toEqual(secrets);
});
