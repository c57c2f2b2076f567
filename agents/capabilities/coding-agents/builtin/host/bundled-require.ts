/**
 * The build puts this in place of `node:module` in the tool host. The sandbox may hide node_modules, so the libraries
 * that are loaded by name, on first use, have to be in the bundle.
 */

const LIBRARIES: Record<string, () => unknown> = {
  picomatch: () => require('picomatch'),
  'encoding-sniffer/sniffer': () => require('encoding-sniffer/sniffer'),
  '@exodus/bytes/encoding.js': () => require('@exodus/bytes/encoding.js'),
  '@exodus/bytes/single-byte.js': () => require('@exodus/bytes/single-byte.js'),
};

function requireBundled(name: string): unknown {
  const load = LIBRARIES[name];
  if (!load) throw new Error(`${name} is not in the tool host’s bundle.`);
  return load();
}

export const createRequire = (): typeof requireBundled => requireBundled;
