/** Loaded into each Node process of a check. It acts only in one that is a known test runner. */
import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { watchAva } from './ava.ts';
import { watchJest } from './jest.ts';
import { watchMocha } from './mocha.ts';
import { importsNodeTest, watchNodeTest } from './node-test.ts';
import { restoreEnvironment } from './process.ts';
import { type Layout, layoutOf } from './protocol.ts';
import { watchVitest } from './vitest.ts';

interface Runner {
  /** Matches the real path of its command. The match starts where its package's folder ends. */
  script: RegExp;
  watch(layout: Layout, packageFolder: string): void;
}

const RUNNERS: Runner[] = [
  { script: /(?<=\/node_modules\/vitest)\/vitest\.mjs$/, watch: watchVitest },
  { script: /(?<=\/node_modules\/jest(?:-cli)?)\/bin\/jest\.js$/, watch: watchJest },
  { script: /(?<=\/node_modules\/mocha)\/bin\/_?mocha(?:\.js)?$/, watch: watchMocha },
  { script: /(?<=\/node_modules\/ava)\/(?:entrypoints\/)?cli\.m?js$/, watch: watchAva },
];

function findMainScript(): string {
  const script = process.argv[1] ?? '';
  try {
    return realpathSync(script);
  } catch {
    // It is not a file, or it is in one of Yarn's archives.
    return script;
  }
}

function watchProcess(layout: Layout): void {
  const main = findMainScript();
  // A forked script could not take its channel to the parent through a restart.
  if (process.execArgv.includes('--test') || (!process.send && importsNodeTest(main))) {
    restoreEnvironment(layout);
    watchNodeTest(layout);
    return;
  }
  for (const { script, watch } of RUNNERS) {
    const match = script.exec(main);
    if (!match) continue;
    restoreEnvironment(layout);
    watch(layout, main.slice(0, match.index));
    return;
  }
  // This may be npm, or another program that starts a runner. The shim that started it took the shims off PATH.
  const { PATH } = process.env;
  if (PATH && !PATH.split(':').includes(layout.shims)) process.env.PATH = `${layout.shims}:${PATH}`;
}

if (isMainThread) watchProcess(layoutOf(dirname(import.meta.dirname)));
