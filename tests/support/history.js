/** A home in this process that commits to git, and what its history then holds. */

import { beginAfresh } from '../../agents/api/home.ts';
import { cycleUntilIdle } from '../../agents/api/running.ts';
import { commitHistory } from '../../agents/persist.ts';
import { stagedHome } from './stage-by-stage.js';

/** The commits after `start`, oldest first. Loops' ids are taken out of the subjects. */
export function commitsSince(files, start) {
  const ids = files.git('rev-list', '--reverse', `${start}..`).split('\n').filter(Boolean);
  return ids.map((id) => {
    const [message, names] = files.git('show', '--no-renames', '--name-only', '--format=%B%x00', id).split('\0');
    const subject = message.split('\n')[0].replace(/ \(\w{12}\)/, '');
    return { subject, message, paths: names.trim().split('\n') };
  });
}

/** Gives a staged home `commit`, `work`, and `commitsOf`, which returns the commits that its argument leads to. */
export async function withHistory(home) {
  home.commit = () => commitHistory(home.runtime);
  home.work = () => {
    beginAfresh(home.runtime);
    return cycleUntilIdle(home.runtime);
  };
  home.commitsOf = async (act) => {
    const start = home.files.git('rev-parse', 'HEAD');
    await act();
    await home.commit();
    return commitsSince(home.files, start);
  };
  home.subjectsOf = async (act) => (await home.commitsOf(act)).map(({ subject }) => subject);
  home.uncommitted = () => home.files.git('status', '--porcelain', '--untracked-files=all');
  await home.takeIn();
  await home.commit();
  return home;
}

export async function committingHome(extensions, config = {}) {
  const loops = { default_workspace: '../work', ...config.loops };
  const policies = { history: 'auto', ...config.policies };
  return withHistory(await stagedHome(extensions, { ...config, loops, policies }));
}
