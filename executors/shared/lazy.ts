import { createRequire } from 'node:module';

/** Loads a dependency on first use, for code that cannot await `import()`. The package must not be in the bundle. */
export function loadPackage<Exports>(name: string): Exports {
  return createRequire(`${import.meta.dirname}/`)(name);
}
