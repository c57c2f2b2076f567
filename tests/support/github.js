import { join } from 'node:path';
import { git } from './home.js';
import { serve } from './server.js';

function handleRequest(github, request, response) {
  const url = new URL(request.url, 'http://api.github.localhost');
  const path = url.pathname.replace('/repos/acme/app/', '');
  if (path !== 'pulls') {
    if (path in github.resources) return response.json(github.resources[path]);
    return response.json({ message: 'Not Found' }, 404);
  }
  if (request.method === 'GET') {
    const wantedHead = url.searchParams.get('head');
    return response.json(github.pulls.filter(({ head }) => `acme:${head}` === wantedHead));
  }
  const pull = { ...JSON.parse(request.body), html_url: 'http://github.localhost/acme/app/pull/1' };
  github.pulls.push(pull);
  if (github.dropsReplies) response.destroy();
  else response.json(pull, 201);
}

/**
 * Gives a home's workspace a bare remote, and points the real gh at a loopback server. `resources` holds that server's
 * replies, by path under the repository. With `dropsReplies` set, it creates a pull request and then hangs up.
 */
export async function onGitHub(home, resources = {}) {
  const github = { remote: join(home.root, 'remote.git'), pulls: [], resources, dropsReplies: false };
  git(home.root, 'clone', '-q', '--bare', home.workspace, github.remote);
  git(home.workspace, 'remote', 'add', 'origin', github.remote);
  const server = await serve((request, response) => handleRequest(github, request, response));
  // gh speaks plain HTTP to this one host, and the proxy setting brings that to the server.
  const variables = [
    'GH_HOST=github.localhost',
    'GH_REPO=github.localhost/acme/app',
    'GH_TOKEN=dummy-gh-token-1234',
    'GH_ENTERPRISE_TOKEN=dummy-gh-token-1234',
    `HTTP_PROXY=${server.url}`,
    'NO_PROXY=127.0.0.1',
  ];
  home.write('.env', `${variables.join('\n')}\n`);
  return github;
}
