/** The page's address, which is kept in the hash: `#/loops?status=failed`. */

import { useLayoutEffect, useState } from 'preact/hooks';

export interface Address {
  path: string;
  query: URLSearchParams;
}

export interface PageProps {
  /** The segments that the page's pattern names, such as `id` for `/loop/:id`. */
  params: Record<string, string>;
  query: URLSearchParams;
}

type Query = Record<string, string | number | null | undefined>;

/** Adds the parameters that have a value. It serves for links and for the server's routes alike. */
export function withQuery(path: string, query: Query): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value || value === 0) search.set(name, String(value));
  }
  return search.size ? `${path}?${search}` : path;
}

export function currentAddress(): Address {
  const [path, ...rest] = location.hash.slice(1).split('?');
  return { path: path || '/', query: new URLSearchParams(rest.join('?')) };
}

/** Changes these parameters of the address and keeps the others. With `replace`, Back skips the present address. */
export function setQuery(changes: Query, { replace = false } = {}): void {
  const { path, query } = currentAddress();
  const hash = withQuery(`#${path}`, { ...Object.fromEntries(query), ...changes });
  if (replace) location.replace(hash);
  else location.assign(hash);
}

export function useAddress(): Address {
  const [address, setAddress] = useState(currentAddress);
  useLayoutEffect(() => {
    const update = (): void => setAddress(currentAddress());
    addEventListener('hashchange', update);
    return () => removeEventListener('hashchange', update);
  }, []);
  return address;
}
