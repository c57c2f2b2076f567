/** Reads TAP, as node:test, tape, Bats and others print it. Of a test's YAML block, only two plain keys are needed. */
import type { Outcome } from '../hooks/protocol.ts';
import { addResult, newRun, type Run } from '../run.ts';

const POINT = /^((?: {4}){0,10})(not )?ok \d+(?: -)?(?: (.*))?$/;
const PLAN = /^1\.\.(\d+)/;
const SCRIPT_NAME = /^\S+\.[cm]?[jt]sx?$|^\/.*\.[cm]?[jt]sx?$/;

interface Point {
  title: string;
  isOk: boolean;
  /** Whether it is marked SKIP or TODO. */
  isLeftOut: boolean;
  children: Point[];
  /** The `type` and `failureType` that node:test gives. */
  details: Record<string, string>;
}

function parsePoint(description: string, isOk: boolean): Point {
  const [title = '', ...directives] = description.split(/(?:^| )# /);
  const isLeftOut = directives.some((directive) => /^(?:skip|todo|expected failure)/i.test(directive));
  const kept = directives.filter((directive) => !directive.startsWith('time='));
  return {
    title: [title, ...kept].join(' # ').replace(/\\([#\\])/g, '$1'),
    isOk,
    isLeftOut,
    children: [],
    details: {},
  };
}

function outcomeOf({ title, isOk, children, details }: Point): Outcome | undefined {
  const isSuite = details.type === 'suite';
  if (isOk) return isSuite || children.length ? undefined : 'passed';
  const hasFailedChild = children.some((child) => !child.isOk && !child.isLeftOut);
  if (hasFailedChild && (details.failureType ?? 'subtestsFailed') === 'subtestsFailed') return undefined;
  return isSuite || (details.failureType && SCRIPT_NAME.test(title)) ? 'broken' : 'failed';
}

function addPoints(run: Run, points: Point[], parents: string[]): void {
  for (const point of points) {
    if (point.isLeftOut) continue;
    const name = [...parents, point.title];
    addPoints(run, point.children, name);
    const outcome = outcomeOf(point);
    if (outcome) addResult(run, outcome, name);
  }
}

/** One stream of TAP. A test's children are printed before it, one level further in. */
class Stream {
  private readonly levels: Point[][] = [];
  private last: { point: Point; indent: string } | undefined;
  /** The line that ends the YAML block that is being read. */
  private endOfBlock: string | undefined;
  private planned: number | undefined;
  private hasVersion = false;
  private hasBailedOut = false;
  private runner = 'tap';

  /** Whether this line is the first of another stream. */
  endsBefore(line: string): boolean {
    if (line.startsWith('TAP version ')) return true;
    return this.isComplete() && (PLAN.test(line) || /^(?:not )?ok 1\b/.test(line));
  }

  read(line: string): void {
    if (this.endOfBlock !== undefined && (line === '' || line.startsWith(' '))) this.readDetail(line);
    else if (this.last && line === `${this.last.indent}  ---`) this.endOfBlock = `${this.last.indent}  ...`;
    else this.readStatement(line);
  }

  /** Undefined if the lines were not TAP. */
  toRun(): Run | undefined {
    if (this.planned === undefined && !this.hasVersion) return undefined;
    const run = newRun(this.runner);
    addPoints(run, this.levels.flat(), []);
    if (this.hasBailedOut || !this.isComplete()) run.broken.push('unfinished TAP output');
    return run;
  }

  private isComplete(): boolean {
    return this.planned !== undefined && (this.levels[0]?.length ?? 0) >= this.planned;
  }

  private readDetail(line: string): void {
    if (line === this.endOfBlock) this.endOfBlock = undefined;
    const [, indent, key, value] = /^( *) {2}(type|failureType): '(\w+)'$/.exec(line) ?? [];
    if (key && value && this.last && indent === this.last.indent) this.last.point.details[key] = value;
  }

  private readStatement(line: string): void {
    this.endOfBlock = undefined;
    if (line.startsWith('TAP version ')) this.hasVersion = true;
    if (line.startsWith('Bail out!')) this.hasBailedOut = true;
    if (line.startsWith('# duration_ms ')) this.runner = 'node';
    const planned = PLAN.exec(line)?.[1];
    if (planned) this.planned = Number(planned);
    const [isPoint, indent = '', not, description = ''] = POINT.exec(line) ?? [];
    if (!isPoint) return;
    const depth = indent.length / 4;
    const point = parsePoint(description, !not);
    point.children = this.levels.splice(depth + 1).flat();
    this.levels[depth] ??= [];
    this.levels[depth].push(point);
    this.last = { point, indent };
  }
}

export function readTap(lines: string[]): Run[] {
  let stream = new Stream();
  const streams = [stream];
  for (const line of lines) {
    if (stream.endsBefore(line)) {
      stream = new Stream();
      streams.push(stream);
    }
    stream.read(line);
  }
  return streams.flatMap((each) => each.toRun() ?? []);
}
