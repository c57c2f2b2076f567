/** One cold run of a six-node LangGraph.js graph with its SQLite checkpointer, from a temporary install. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { compare, newFolder, writeFile } from './measure.ts';
import { commonCases, newHome } from './speed.ts';

const GRAPH = `
import { Annotation, END, START, StateGraph } from '@langchain/langgraph';
import { SqliteSaver } from '@langchain/langgraph-checkpoint-sqlite';

const graph = new StateGraph(Annotation.Root({ steps: Annotation() }));
let previous = START;
for (const stage of ['observe', 'condense', 'plan', 'execute', 'verify', 'persist']) {
  graph.addNode(stage, ({ steps }) => ({ steps: steps + 1 })).addEdge(previous, stage);
  previous = stage;
}
const app = graph.addEdge(previous, END).compile({ checkpointer: SqliteSaver.fromConnString(import.meta.dirname + '/state.db') });
await app.invoke({ steps: 0 }, { configurable: { thread_id: String(process.pid) } });
`;

export function measureLangGraph(): void {
  const folder = newFolder();
  writeFile(join(folder, 'package.json'), '{}');
  writeFile(join(folder, 'graph.mjs'), GRAPH);
  const packages = ['@langchain/core', '@langchain/langgraph', '@langchain/langgraph-checkpoint-sqlite'];
  execFileSync('npm', ['install', '--no-audit', '--no-fund', `--prefix=${folder}`, ...packages], {
    cwd: folder,
    stdio: 'inherit',
  });
  compare([
    { name: 'LangGraph.js, six empty nodes', args: [join(folder, 'graph.mjs')] },
    commonCases(newHome()).workingCycle,
  ]);
}
