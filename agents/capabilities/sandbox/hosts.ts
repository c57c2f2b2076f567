/** The hosts that a sandboxed command may reach, and how it reaches those on this machine. */

/** The public package registries. */
export const REGISTRY_HOSTS = [
  'registry.npmjs.org',
  'registry.yarnpkg.com',
  'repo.yarnpkg.com',
  'npm.jsr.io',
  'pypi.org',
  'files.pythonhosted.org',
  'proxy.golang.org',
  'sum.golang.org',
  'crates.io',
  '*.crates.io',
  'rubygems.org',
  '*.rubygems.org',
  'repo.maven.apache.org',
  'repo1.maven.org',
  'plugins.gradle.org',
  'plugins-artifacts.gradle.org',
  'services.gradle.org',
  'codeload.github.com',
];

/** Installers fetch tools and prebuilt binaries from these. Anyone can also upload to some, so only set-up gets them. */
export const DOWNLOAD_HOSTS = [
  'nodejs.org',
  'github.com',
  'objects.githubusercontent.com',
  'release-assets.githubusercontent.com',
  'raw.githubusercontent.com',
  'releases.astral.sh',
  // The Go module proxy redirects to it for large modules and for toolchains.
  'storage.googleapis.com',
];

/** sandbox-runtime's proxies, on Linux. On macOS their port differs from run to run. */
export const HTTP_PROXY_PORT = 3128;
export const SOCKS_PROXY_PORT = 1080;

const LOOPBACK = /^(localhost|127(?:\.\d+){3})(?::(\d+))?$/;
/** Below this, only root may listen. */
const FIRST_OPEN_PORT = 1024;
/** What tests call an app that they run in their own process. A client that was given a proxy would ask that instead. */
const STAND_IN_HOSTS = ['test', 'testserver'];

export interface Endpoint {
  host: string;
  port: number;
}

export interface LocalRoutes {
  /** Each is also opened on the sandbox's own loopback, and leads to the same port on this machine. */
  forwarded: Endpoint[];
  /** The value of NO_PROXY. A private address is never in it, since only the proxy leads there. */
  direct: string;
}

/** NO_PROXY matches the end of a name, so a stand-in is left out if it would keep an allowed host from the proxy. */
function standInHosts(allowedHosts: string[]): string[] {
  const names = allowedHosts.map((allowed) => allowed.toLowerCase().replace(/\.?(:\d+)?$/, ''));
  return STAND_IN_HOSTS.filter((standIn) => !names.some((name) => name.endsWith(standIn)));
}

/** On Linux the sandbox has a loopback of its own, on which a command's own servers listen. */
export function routeLocalHosts(allowedHosts: string[], platform: NodeJS.Platform): LocalRoutes {
  const local = [...new Set(allowedHosts)].flatMap((allowed) => {
    const [, host, port = 0] = LOOPBACK.exec(allowed) ?? [];
    return host ? [{ host, port: Number(port) }] : [];
  });
  const canForward = platform === 'linux' && local.every(({ port }) => port >= FIRST_OPEN_PORT);
  const standIns = standInHosts(allowedHosts);
  if (local.length && !canForward) return { forwarded: [], direct: standIns.join(',') };
  return { forwarded: local, direct: ['localhost', '127.0.0.1', '::1', ...standIns].join(',') };
}
