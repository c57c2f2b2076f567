import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BuildOptions } from 'esbuild';

/** Every process loads these, and one file loads much faster than many. Other dependencies load on first use. */
const BUNDLED = ['ajv', 'commander', 'ignore', 'stemmer', 'js-yaml', 'proper-lockfile', 'write-file-atomic'];

/** CommonJS starts faster than ES modules, and esbuild still defers whatever is behind an `import()`. */
export function bundleOptions(root: string): BuildOptions {
  const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  return {
    absWorkingDir: root,
    entryPoints: { loop: 'scripts/cli/main.ts' },
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    bundle: true,
    platform: 'node',
    format: 'cjs',
    target: 'node20.19',
    external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
    define: { 'import.meta.dirname': '__dirname' },
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    logLevel: 'warning',
  };
}
