/**
 * Keeps a page's workers from sending what the page may not. Playwright routes a dedicated worker's requests but not its
 * sockets, and nothing of a shared worker's. So a dedicated worker is started from a loader, whose content security
 * policy forbids sockets, and shared workers are taken away, as they are in some browsers for phones.
 */
import type { BrowserContext, Route } from 'playwright';

/** The query parameters that make a URL that of a loader. */
const SCRIPT = 'fileloop-worker';
const IS_MODULE = 'fileloop-module';

const LOADER_HEADERS = {
  'content-type': 'text/javascript',
  // A worker's own workers inherit the policy only if they come from a blob or from data.
  'content-security-policy': 'connect-src http: https: blob: data:; worker-src blob: data:',
  // A page that is isolated from other origins starts no worker that is not.
  'cross-origin-embedder-policy': 'credentialless',
};

/**
 * It runs in each frame before the page's own scripts, and keeps its own hold on the built-ins that they could replace.
 * A loader has its script's path, so that relative URLs in the worker lead where they did.
 */
const PAGE_SCRIPT = `(() => {
  delete window.SharedWorker;
  delete window.WebSocketStream;
  delete window.WebTransport;
  delete window.ServiceWorkerContainer?.prototype.register;

  const { Worker: NativeWorker, URL, encodeURIComponent, origin, Reflect: { apply, construct } } = window;
  const urlParts = Object.getOwnPropertyDescriptors(URL.prototype);
  const partOf = (url, name) => apply(urlParts[name].get, url, []);
  const scripts = new Set();

  function loaderFor(script, isModule) {
    const protocol = partOf(script, 'protocol');
    const isOnWeb = protocol === 'http:' || protocol === 'https:';
    const path = isOnWeb ? partOf(script, 'origin') + partOf(script, 'pathname') : origin + '/';
    const query = isOnWeb ? partOf(script, 'search') : '';
    const parameters = '${SCRIPT}=' + encodeURIComponent(partOf(script, 'href')) + (isModule ? '&${IS_MODULE}' : '');
    return path + (query ? query + '&' : '?') + parameters;
  }

  window.Worker = function Worker(url, options) {
    const script = new URL(url, document.baseURI);
    scripts.add(script.href);
    return construct(NativeWorker, [loaderFor(script, options?.type === 'module'), options], new.target);
  };
  Worker.prototype = NativeWorker.prototype;
  Worker.prototype.constructor = Worker;

  // Pages revoke a blob's URL as soon as they have started its worker, which is before the loader has read it.
  const { revokeObjectURL } = URL;
  URL.revokeObjectURL = (url) => {
    if (!scripts.has(url)) revokeObjectURL(url);
  };
})()`;

function serveLoader(route: Route): Promise<void> {
  const { searchParams } = new URL(route.request().url());
  const script = JSON.stringify(searchParams.get(SCRIPT));
  const body = searchParams.has(IS_MODULE) ? `import ${script};` : `importScripts(${script});`;
  return route.fulfill({ headers: LOADER_HEADERS, body });
}

/** Call it after adding any other route, since the latest route is asked first. */
export async function confineWorkers(context: BrowserContext): Promise<void> {
  await context.addInitScript(PAGE_SCRIPT);
  const isLoader = ({ searchParams }: URL): boolean => searchParams.has(SCRIPT);
  // A route rejects if its page has closed in the meantime.
  await context.route(isLoader, (route) => serveLoader(route).catch(() => {}));
}
