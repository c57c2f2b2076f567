/** The challenger as a judge of answers in words. */
import { expect } from 'vitest';
import { Home, QUESTION } from '../support/home.js';
import { CLAIM, withModel } from '../support/models.js';
import { scripted } from '../support/projects.js';
import { checkNamed, reports, runsOf, testSome, verdictHome } from '../support/verdicts.js';

const quotes = (quote, source) => reports({ objections: [{ claim: 'It is wrong.', quote, source }] });

async function review(author, challenger) {
  const home = verdictHome(author, { challenger });
  const id = await home.enqueue('What does sum do?', '--executor', 'dispatch');
  await home.drain();
  return home.show(id);
}

async function research(challenger, scripts = { research: CLAIM }) {
  const roles = { ...(scripts.research && { research: 'main' }), challenger: 'critic' };
  const home = new Home({ policies: { retries: { backoff: '0s' } } });
  await withModel(scripts, { home, roles, agents: { critic: scripted(challenger) } });
  const id = await home.enqueue(QUESTION);
  await home.drain();
  return home.show(id);
}

testSome(1, {
  async 'an objection to an answer stands if its quote is in the file, and the author may mend it'() {
    const author = 'case "$brief" in *"It is wrong."*) echo "It subtracts.";; *) echo "It adds.";; esac';
    const judge = `case "$brief" in *"It adds."*)\n${quotes('=> a - b', 'src/sum.js')};; *)\n${reports({ objections: [] })};; esac`;
    const loop = await review(author, judge);
    expect(loop, loop.why).toMatchObject({ status: 'done', grade: 'confirmed', output: { answer: 'It subtracts.' } });
  },

  async 'an objection whose quote is not to be found counts for nothing'() {
    const loop = await review('echo "It subtracts."', quotes('=> a + b', 'src/sum.js'));
    expect(loop, loop.why).toMatchObject({ status: 'done', grade: 'confirmed', attempts: 1 });
  },

  async 'a model’s prose is held by an objection that quotes its source'() {
    const loop = await research(`grep -q Tuesday source-1.txt || exit 1\n${quotes('rotated every Tuesday')}`);
    expect(loop.waiting_for).toBe('approval');
    expect(checkNamed(loop, 'objection').detail).toMatch(/Its quote is in .*notes\.md/);
  },

  async 'passages that no model wrote are not judged, and are unproven'() {
    const loop = await research('exit 1', {});
    expect([loop.status, loop.grade, runsOf(loop, 'critic')]).toEqual(['done', 'unproven', 0]);
  },
});
