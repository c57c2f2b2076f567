/** Fills a home with closed loops far faster than running them would, by copying one real loop's records. */

import { loopId } from '../../agents/base/hashing.ts';
import { statePaths } from '../../agents/store/layout.ts';
import { executorNamed } from './open.js';
import { stagedHome } from './stage-by-stage.js';

/** The records of a loop that is done, by their names. */
export async function recordTemplate() {
  const home = await stagedHome({ executors: [executorNamed('maker')] });
  const id = await home.add({ executor: 'maker' });
  await home.drain();
  const named = [...home.store.records(id)].map(([path, { document }]) => [path.split('/').at(-1), document]);
  return JSON.stringify(Object.fromEntries(named)).replaceAll(id, '<id>');
}

/** A closed loop and its records, as an archive holds them. `name` gives its id, and `fields` are the loop's own. */
export function closedLoop(template, { name, answer = 'Made.', grade = 'unproven', ...fields }) {
  const { 'loop.json': loop, ...records } = JSON.parse(template.replaceAll('<id>', loopId(name)));
  records['1.result.json'].outcome.summary = answer;
  records['1.verdict.json'].grade = grade;
  return { loop: { ...loop, ...fields }, records };
}

export function addLoose(store, closed) {
  return store.transact((tx) => {
    for (const { loop, records } of closed) {
      tx.putAny(statePaths.closed(loop.id), loop);
      for (const [name, record] of Object.entries(records)) tx.putAny(`records/${loop.id}/${name}`, record);
    }
  });
}

/** Packs them into one new archive, in place of any files that they have. */
export function addArchive(store, closed) {
  return store.transact((tx) => {
    for (const { loop } of closed) {
      for (const [path, { digest }] of store.records(loop.id)) if (digest) tx.remove(path);
    }
    tx.putAny(`records/archive/${String(store.catalog.archives.size + 1).padStart(9, '0')}.jsonl`, closed);
  });
}

/** Packs every closed loop that is loose, however few there are. */
export async function packLoose(store) {
  const closed = [...store.catalog.loose].map((id) => {
    const named = [...store.records(id)].map(([path, { document }]) => [path.split('/').at(-1), document]);
    const { 'loop.json': loop, ...records } = Object.fromEntries(named);
    return { loop, records };
  });
  if (closed.length) await addArchive(store, closed);
}
