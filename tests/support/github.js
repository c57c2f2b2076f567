import { join } from 'node:path';
import { git } from './home.js';
import { serve } from './server.js';

/** Gives a home's workspace a bare remote, and has the real gh talk to a loopback server about it. */
export async function onGitHub(home, resources = {}) {
  const github = { remote: join(home.root, 'remote.git'), pulls: [], resources, dropsReplies: false };
  git(home.root, 'clone', '-q', '--bare', home.workspace, github.remote);
  git(home.workspace, 'remote', 'add', 'origin', github.remote);
  const server = await serve((request, response) => {
    const url = new URL(request.url, 'http://api.github.localhost');
    const path = url.pathname.replace('/repos/acme/app/', '');
    if (path !== 'pulls')
      return path in resources ? response.json(resources[path]) : response.json({ message: 'Not Found' }, 404);
    if (request.method === 'GET')
      return response.json(github.pulls.filter(({ head }) => `acme:${head}` === url.searchParams.get('head')));
    github.pulls.push({ ...JSON.parse(request.body), html_url: 'http://github.localhost/acme/app/pull/1' });
    return github.dropsReplies ? response.destroy() : response.json(github.pulls.at(-1), 201);
  });
  // gh speaks plain HTTP to this one host, and the proxy setting brings that to the server.
  const variables = {
    GH_HOST: 'github.localhost',
    GH_REPO: 'github.localhost/acme/app',
    GH_TOKEN: 'dummy-gh-token-1234',
    GH_ENTERPRISE_TOKEN: 'dummy-gh-token-1234',
    HTTP_PROXY: server.url,
  };
  home.write(
    '.env',
    Object.entries(variables)
      .map(([name, value]) => `${name}=${value}\n`)
      .join(''),
  );
  return github;
}
