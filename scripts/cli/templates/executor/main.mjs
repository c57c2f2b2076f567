import { appendFileSync, readFileSync } from 'node:fs';

const { text, input, output, workspace } = JSON.parse(readFileSync(0, 'utf8'));
const subject = String(input.text ?? text);

const commands = {
  execute: () => ({ output: { words: subject.split(/\s+/).filter(Boolean).length } }),
  // Check the thing itself, and by another way than the one that made it.
  verify: () => {
    const words = subject.match(/\S+/g)?.length ?? 0;
    return {
      checks: [{ name: 'count', outcome: words === output.words ? 'pass' : 'fail', detail: `There are ${words}.` }],
    };
  },
  describe: () => ({ says: `Add ${output.words} to ${workspace}/counts.txt` }),
  perform: () => appendFileSync(`${workspace}/counts.txt`, `${output.words}\n`),
};

console.log(JSON.stringify(commands[/** @type {keyof typeof commands} */ (process.argv[2])]() ?? {}));
