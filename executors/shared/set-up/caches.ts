/**
 * Which files in a slot are caches. A cache holds other people's packages, or is keyed by the content of its sources, so
 * it can be kept for any commit. Paths are from the slot's top, which holds `checkout/` and `home/`.
 */
import { rmSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Checkout } from '../checkout/index.ts';
import { lstatOrNull, pathsUnder } from '../disk.ts';

const IN_HOME =
  /^home\/((\.cache|Library\/Caches)\/(go-build|pip|uv|pypoetry\/(artifacts|cache)|[yY]arn|pnpm|node\/corepack|node-gyp)|\.npm\/_cacache|(\.local\/share|Library)\/pnpm\/store|\.yarn\/berry\/(cache|metadata)|go\/pkg\/(mod|sumdb)|\.cargo\/(registry|git)|\.m2\/(repository|wrapper)|\.gradle\/(caches\/(?!build-cache)[^/]+|wrapper|jdks))(\/|$)/;

/** In a profile's folder, such as `target/debug/`: which of cargo's folders, and the entry in it. */
const IN_CARGO_TARGET =
  /^checkout\/((?:.*?\/)?)(target\/(?:[^/]+\/){1,2}?)(deps|build|\.fingerprint|incremental)\/([^/]+)/s;
const CARGO_UNIT = /^(.*)-([\da-f]{16})(\.[\w.]*)?$/;
const LARGEST_LOCKFILE = 2 ** 24;

const GO_BUILD_CACHES = ['home/.cache/go-build', 'home/Library/Caches/go-build'];
const NATIVE_SOURCE = /\.([chms]|cc|cpp|cxx|hh|hpp|hxx|inc|inl|ipp|def|sx|f|f90|a|o|syso|pc)$/i;
/** In nanoseconds, as `go clean -testcache` writes it. */
const END_OF_TIME = '9000000000000000000\n';

function memoised<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

/** The packages in a Cargo.lock that come from a registry or from git, and not from the checkout. */
function externalCrates(lockfile: string): Set<string> {
  const entries = lockfile.split('[[package]]');
  const nameOf = (entry: string): string => /^name = "(.*)"/m.exec(entry)?.[1] ?? '';
  const local = entries.filter((entry) => !/^source = /m.test(entry)).map(nameOf);
  return new Set(entries.map(nameOf).filter((name) => !local.includes(name)));
}

/** Of cargo's output, only the compiled dependencies and the compiler's own incremental state are kept. */
function cargoCacheTest(checkout: Checkout): (path: string) => boolean {
  // cargo takes vendored crates to be unchanged for as long as their versions are.
  const isVendored = [...checkout.contents.files.keys()].some((path) => path.endsWith('/.cargo-checksum.json'));
  const cratesIn = memoised((project) =>
    externalCrates(String(checkout.read(`${project}Cargo.lock`, LARGEST_LOCKFILE) ?? '')),
  );
  const unitsIn = memoised((profile) => {
    const names = pathsUnder(join(checkout.folder, profile, '.fingerprint')).map((path) => posix.basename(path));
    return new Map(names.map((name) => CARGO_UNIT.exec(name)).map((unit) => [unit?.[2], unit?.[1]]));
  });
  return (path) => {
    const [, project = '', profile, kind, entry = ''] = IN_CARGO_TARGET.exec(path) ?? [];
    if (!profile || isVendored || !checkout.contents.files.has(`${project}Cargo.toml`)) return false;
    if (kind === 'incremental') return true;
    const hash = CARGO_UNIT.exec(entry)?.[2];
    // Newer versions of cargo have a folder for each package.
    const crate = hash ? unitsIn(project + profile).get(hash) : entry;
    return cratesIn(project).has(crate ?? '');
  };
}

export function cacheTest(slotFolder: string, checkout: Checkout): (path: string) => boolean {
  const isCargosCache = cargoCacheTest(checkout);
  // `mvn install` puts the project's own artifacts among the downloaded ones, and marks their folder.
  const isInstalledLocally = memoised((folder): boolean => {
    if (folder === 'home/.m2') return false;
    return (
      Boolean(lstatOrNull(join(slotFolder, folder, 'maven-metadata-local.xml'))) ||
      isInstalledLocally(posix.dirname(folder))
    );
  });
  return (path) => {
    if (path.startsWith('home/.m2/repository/')) return !isInstalledLocally(posix.dirname(path));
    return IN_HOME.test(path) || isCargosCache(path);
  };
}

/** A file is restored only under real folders, so no link leads from these out of the slot. */
const goBuildCachesAmong = (restored: Set<string>): string[] =>
  GO_BUILD_CACHES.filter((folder) => restored.has(`${folder}/README`));

/**
 * Go keeps the results of tests in its build cache, and does not know what a test's own child processes read. So an old
 * pass could stand in for changed code. `restored` is the files that the slot has just been given.
 */
export function expireGoTestResults(slotFolder: string, restored: Set<string>): void {
  for (const cache of goBuildCachesAmong(restored)) {
    const file = join(slotFolder, cache, 'testexpire.txt');
    rmSync(file, { force: true, recursive: true });
    writeFileSync(file, END_OF_TIME);
  }
}

/** Go does not notice a change to a header or a library outside the package that uses it. */
export const nativeSourcesOf = (files: Map<string, string>): unknown =>
  [...files].filter(([path]) => NATIVE_SOURCE.test(path));

export function removeGoBuildCache(slotFolder: string, restored: Set<string>): void {
  for (const cache of goBuildCachesAmong(restored)) {
    rmSync(join(slotFolder, cache), { force: true, recursive: true });
  }
}
