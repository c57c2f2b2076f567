/** `fetch`, on the connections of connections.ts. It loads undici, so import it on first use. */
import { Agent, DecoratorHandler, type Dispatcher, fetch as undiciFetch } from 'undici';
import { addressRequest, forwarderOf, openHttpConnection, ProxyRefusal, type Route } from './connections.ts';
import type { Env } from './programs.ts';
import { proxyFor } from './proxy-settings.ts';
import { SECOND } from './time.ts';

const CONNECT_TIMEOUT_MS = 30 * SECOND;

/** Addresses a request to the proxy that is to forward it, if there is one. */
const forwarding =
  (routeTo: (url: URL) => Route): Dispatcher.DispatcherComposeInterceptor =>
  (dispatch) =>
  (options, handler) => {
    const route = routeTo(new URL(`${options.origin}${options.path}`));
    const forwarder = forwarderOf(route);
    if (!forwarder) return dispatch(options, handler);
    // `fetch` turns a 407 into an error that gives no cause.
    const watcher: Dispatcher.DispatchHandler = new DecoratorHandler(handler);
    watcher.onResponseStart = (controller, status, ...rest) => {
      if (status === 407) controller.abort(new ProxyRefusal(forwarder, status));
      else handler.onResponseStart?.(controller, status, ...rest);
    };
    const { path, headers } = addressRequest(route);
    return dispatch({ ...options, path, headers: { ...options.headers, ...headers } }, watcher);
  };

/**
 * For undici's `fetch`. A reply may take any time, so the caller must set a limit. `stop` ends connections that are
 * still being made.
 */
export function createDispatcher(routeTo: (url: URL) => Route, stop?: AbortSignal): Dispatcher {
  const agent = new Agent({
    headersTimeout: 0,
    bodyTimeout: 0,
    connect({ protocol, host }, done) {
      const timeout = AbortSignal.timeout(CONNECT_TIMEOUT_MS);
      const signal = stop ? AbortSignal.any([stop, timeout]) : timeout;
      openHttpConnection(routeTo(new URL(`${protocol}//${host}`)), signal).then(
        (socket) => done(null, socket),
        (error) => done(error, null),
      );
    },
  });
  return agent.compose(forwarding(routeTo));
}

/**
 * A `fetch` for addresses that the owner configured, which uses their proxy and certificates. It takes a URL, not a
 * `Request`. Unlike Node's, it does not give up on a reply after five minutes, so pass a `signal`. If no connection is
 * made, the `cause` of its error says why.
 */
export function createFetch(env: Env): typeof fetch {
  const dispatcher = createDispatcher((url) => ({ url, env, proxy: proxyFor(url, env) }));
  const routed: typeof undiciFetch = (url, init) => undiciFetch(url, { ...init, dispatcher });
  return routed as unknown as typeof fetch;
}
