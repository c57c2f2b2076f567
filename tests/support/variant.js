import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { bundle } from '../../scripts/build/bundle.ts';
import { ROOT, scratch } from './home.js';

/** Builds the product with `change` applied to the source files that match `filter`. Returns the command's path. */
export async function variantOf(filter, change) {
  const folder = scratch();
  const load = ({ path }) => {
    const source = readFileSync(path, 'utf8');
    const contents = change(source);
    if (contents === source) throw new Error(`The variant changes nothing in ${path}.`);
    return { contents, loader: 'ts' };
  };
  cpSync(join(ROOT, 'dist/schemas'), join(folder, 'dist/schemas'), { recursive: true });
  for (const name of ['node_modules', 'prompts', 'config', 'state']) symlinkSync(join(ROOT, name), join(folder, name));
  await bundle({
    outdir: join(folder, 'dist'),
    plugins: [{ name: 'variant', setup: (builder) => builder.onLoad({ filter }, load) }],
  });
  return join(folder, 'dist/loop.cjs');
}
