#!/usr/bin/env node
/**
 * Starts the bundle with V8's compiled code from an earlier run, which saves about a quarter of a short command's time.
 * V8 refuses a cache from another version of itself, and a new one is then left for the next run.
 */
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

/** A hash of the bundle, since V8 itself compares only the source's length. */
declare const BUNDLE_HASH: string;

const filename = join(import.meta.dirname, 'main.cjs');
const cacheFile = join(import.meta.dirname, `main-${BUNDLE_HASH}-${process.version}.cache`);

function readCache(): Buffer | undefined {
  try {
    return readFileSync(cacheFile);
  } catch {
    return undefined;
  }
}

const cachedData = readCache();
const source = `(function (require, __filename, __dirname) {${readFileSync(filename, 'latin1')}\n})`;
const script = new Script(source, { filename, cachedData });

if (!cachedData || script.cachedDataRejected) {
  process.once('exit', () => {
    try {
      writeFileSync(`${cacheFile}.${process.pid}`, script.createCachedData(), { flush: true });
      renameSync(`${cacheFile}.${process.pid}`, cacheFile);
    } catch {
      // The package's folder need not be writable.
    }
  });
}
/** Several modules name child_process, which is slow to load and which a short command never calls. */
const load = (name: string): unknown =>
  name === 'node:child_process' ? new Proxy({}, { get: (_, key) => require(name)[key] }) : require(name);

script.runInThisContext()(load, filename, import.meta.dirname);
