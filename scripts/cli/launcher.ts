#!/usr/bin/env node
/**
 * Starts the bundle with V8's compiled code from an earlier run, which saves about a quarter of a short command's time.
 * V8 refuses a cache from another version of itself, and a new one is then left for the next run.
 */
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

/** It names the cache file, since V8 checks a cache only against the length of the source. The build defines it. */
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

function writeCache(): void {
  const temporary = `${cacheFile}.${process.pid}`;
  try {
    writeFileSync(temporary, script.createCachedData(), { flush: true });
    renameSync(temporary, cacheFile);
  } catch {
    // The package's folder need not be writable.
  }
}

const cachedData = readCache();
const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });

if (!cachedData || script.cachedDataRejected) {
  // At exit, the cache also holds the functions that were compiled during the run.
  process.once('exit', writeCache);
}

/** child_process is slow to load, and a short command imports it without calling it. So it is loaded on first use. */
function lazyRequire(name: string): unknown {
  if (name !== 'node:child_process') return require(name);
  return new Proxy({}, { get: (_, key) => require(name)[key] });
}

const runBundle = script.runInThisContext();
runBundle(lazyRequire, filename, import.meta.dirname);
