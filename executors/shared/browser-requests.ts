/** Tells which of a browser's requests only read, and drops the others. */
import type { BrowserContext, Request, Route, WebSocketRoute } from 'playwright';
import type { Browser } from '../capabilities/browser.ts';
import { confineWorkers } from './browser-workers.ts';

const SAFE_METHODS = ['GET', 'HEAD', 'OPTIONS'];
/** A navigation that gets this status leaves the page as it is, with its form filled in. */
export const NO_CONTENT = 204;

/** `*` stands for any text. The earliest match of each part leaves most room for the rest, so it never backtracks. */
function matchesWildcard(pattern: string, text: string): boolean {
  const [first = '', ...middle] = pattern.split('*');
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const part of middle) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.slice(position).endsWith(last);
}

/** A pattern covers its URLs with any query too. */
export const isListed = (patterns: string[], url: string): boolean =>
  patterns.some((pattern) => matchesWildcard(pattern, url) || matchesWildcard(`${pattern}?*`, url));

export function isReadOnly(request: Request, policy: Browser['policy']): boolean {
  return SAFE_METHODS.includes(request.method()) || isListed(policy.read_only, request.url());
}

export function dropRequest(route: Route): Promise<void> {
  return route.request().isNavigationRequest() ? route.fulfill({ status: NO_CONTENT }) : route.abort();
}

/** A socket can send anything, so it is closed unless policy says that it only reads. */
async function routeSocket(socket: WebSocketRoute, policy: Browser['policy']): Promise<void> {
  if (isListed(policy.read_only, socket.url())) socket.connectToServer();
  else await socket.close();
}

/** Puts every request of the context's pages and workers through `routeRequest`, and their sockets through policy. */
export async function guardRequests(
  context: BrowserContext,
  policy: Browser['policy'],
  routeRequest: (route: Route) => Promise<void>,
): Promise<void> {
  // A route rejects if its page has closed in the meantime.
  await context.route('**/*', (route) => routeRequest(route).catch(() => {}));
  await context.routeWebSocket(/./, (socket) => routeSocket(socket, policy));
  await confineWorkers(context);
}
