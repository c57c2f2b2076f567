import { expect, test } from 'vitest';
import { loadTimerEnv, saveTimerEnv, variablesTimerLacks } from '../../agents/runtime/timer-env.ts';
import { scratch, writeFiles } from '../support/home.js';

function loaded(home, schedulers = {}) {
  const env = { ...schedulers };
  loadTimerEnv(home, env);
  return env;
}

test('the timer gets the settings of the network and the toolchains exactly, and no key', () => {
  const home = scratch();
  const settings = { https_proxy: `http://me:it's#$1@p:1`, GOFLAGS: '-mod=mod -tags="a b"', SSH_AUTH_SOCK: home };
  const shell = { ...settings, OPENAI_API_KEY: 'key', npm_config__authToken: 'token', EDITOR: 'vi', GOPROXY: '' };
  expect(variablesTimerLacks(home, shell, { GOFLAGS: '' })).toEqual(['SSH_AUTH_SOCK', 'https_proxy']);
  saveTimerEnv(home, shell, {});
  expect(loaded(home)).toEqual(settings);
  expect(variablesTimerLacks(home, shell, {})).toEqual([]);
  saveTimerEnv(home, {}, {});
  expect(loaded(home)).toEqual({});
});

test('the timer gets whatever says where packages come from, and which files hold those settings', () => {
  const home = scratch();
  const names = ['PIP_FIND_LINKS', 'PIP_NO_INDEX', 'UV_FIND_LINKS', 'UV_CONFIG_FILE', 'NETRC', 'GOENV', 'GOPROXY'];
  const shell = Object.fromEntries(names.map((name) => [name, `/srv/${name}`]));
  expect(variablesTimerLacks(home, shell, {})).toEqual(names.toSorted());
  saveTimerEnv(home, { ...shell, CARGO_REGISTRIES_WORK_TOKEN: 'token', UV_INDEX_WORK_PASSWORD: 'password' }, {});
  expect(loaded(home)).toEqual(shell);
});

test('.env overrides the shell’s value in either letter case, and an agent that is gone gives way to the scheduler’s', () => {
  const home = writeFiles(scratch(), { '.env': 'HTTPS_PROXY=new:2\n' });
  const shell = { https_proxy: 'old:1', SSH_AUTH_SOCK: `${home}/gone` };
  expect(saveTimerEnv(home, shell, { HTTPS_PROXY: 'new:2' })[1]).toContain('For https_proxy');
  expect(loaded(home, { SSH_AUTH_SOCK: '/own' })).toEqual({ https_proxy: 'new:2', SSH_AUTH_SOCK: '/own' });
  writeFiles(home, { '.env': 'not a line\n' });
  expect(loaded(home)).toEqual({ https_proxy: 'old:1' });
});
