/**
 * A checkout in which a project's commands run. It is made in the workspace's slot, from the latest set-up that still
 * holds for its commit, so only the commands whose inputs have changed are run again.
 */
import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import type { Workspace } from '../../../schemas/index.ts';
import type { Selector, Slot } from '../../capabilities/cache.ts';
import type { AgentTask } from '../../capabilities/coding-agents.ts';
import type { Finished, Job, ProjectEnvironment } from '../../capabilities/sandbox.ts';
import type { Tools } from '../../contract.ts';
import { type Contents, contentsOf } from '../checkout/contents.ts';
import { type BaseBranch, readRefs } from '../checkout/git-folder.ts';
import { Checkout } from '../checkout/index.ts';
import { foldersOf } from '../commit-folders.ts';
import { filesAt } from '../disk.ts';
import type { SetUpStep } from '../ecosystems/project.ts';
import { isInside } from '../paths.ts';
import { repositoryOf } from '../repository.ts';
import { projectOf, setUpStepsOf } from '../survey.ts';
import { cacheTest, expireGoTestResults, nativeSourcesOf, removeGoBuildCache } from './caches.ts';
import { environmentOfProject, variablesOfProject } from './environment.ts';
import { inputsOf, type Reads, watchReads } from './reads.ts';
import { chooseStart, digest, type Layer, type SetUpRecord, type Start, snapshotsOf, withRecord } from './records.ts';

type ProjectTools = Tools<'cache' | 'git' | 'sandbox' | 'scratch'>;

interface ProjectOptions {
  /** The commit is the owner's own, so what is built from it may be kept for all others. */
  isTrusted: boolean;
  baseBranch?: BaseBranch;
  /** Every set-up command is run again. Only the caches are kept. */
  isAfresh?: boolean;
}

interface SetUpRun {
  command: string;
  finished: Finished;
}

const IN_CHECKOUT = 'checkout/';

/** The checkout that each slot holds now. */
const occupants = new WeakMap<Slot, ProjectCheckout>();

function stampsOfCopies({ path, settings }: Workspace): unknown {
  const sources = settings.copy.map((name) => resolve(path, name)).filter((source) => existsSync(source));
  const files = sources.flatMap((source) => filesAt(realpathSync(source)));
  return [settings.copy, files.map(({ path: file, stats }) => [file, stats.ctimeMs])];
}

export class ProjectCheckout extends Checkout {
  readonly home: string;
  /** A digest of all that its commands depend on, besides the commit and the refs. */
  readonly conditions: string;
  private layers: Layer[] = [];
  private madeAt: number;
  private setUpRuns: SetUpRun[] | undefined;

  private constructor(
    contents: Contents,
    workspace: Workspace,
    readonly slot: Slot,
    readonly steps: SetUpStep[],
    readonly refs: string,
    readonly options: ProjectOptions,
    private readonly tools: ProjectTools,
  ) {
    super(contents, join(slot.folder, 'checkout'), workspace, tools);
    const { env, allow_read } = workspace.settings;
    this.home = join(slot.folder, 'home');
    this.conditions = digest([slot.machine, this.repository.prefix, env, allow_read, stampsOfCopies(workspace)]);
    this.madeAt = slot.now();
  }

  /** A call has one such checkout of a workspace at a time: this one takes the place of any earlier one. */
  static async open(
    commit: string,
    workspace: Workspace,
    tools: ProjectTools,
    options: ProjectOptions,
  ): Promise<ProjectCheckout> {
    tools.sandbox.warmUp();
    const repository = await repositoryOf(workspace, tools);
    const [contents, refs] = await Promise.all([
      contentsOf(commit, repository, tools.git),
      readRefs(repository, tools.git, options.baseBranch),
    ]);
    const steps = await setUpStepsOf(workspace, projectOf(contents, tools));
    const slot = tools.cache.slotFor(workspace);
    const checkout = new ProjectCheckout(contents, workspace, slot, steps, refs, options, tools);
    occupants.set(slot, checkout);
    await checkout.restoreSetUp();
    await checkout.fill(refs, new Set(checkout.layers.at(-1)?.touched));
    mkdirSync(checkout.home, { recursive: true });
    if (!checkout.layers.length) checkout.addCopies();
    return checkout;
  }

  environment(): ProjectEnvironment {
    return environmentOfProject(this, this.home);
  }

  /** A service that does not start may be what the agent has to mend. */
  placeForAgent(): Pick<AgentTask, 'cwd' | 'write' | 'read' | 'home' | 'environment'> {
    const { cwd, folder, readable, home } = this;
    return { cwd, write: folder, read: readable, home, environment: { ...this.environment(), mayLackServices: true } };
  }

  shell(line: string, options: Partial<Job> = {}): Promise<Finished> {
    if (occupants.get(this.slot) !== this) throw new Error('Another checkout has taken the place of this one.');
    const { cwd, folder, home, workspace, readable } = this;
    this.tools.progress(line);
    const job = { command: ['sh', '-c', line], cwd, write: [folder], read: readable, home, workspace };
    const finishing = this.tools.sandbox.run({ ...job, ...this.environment(), ...options });
    this.tools.sandbox.warmUp();
    return finishing;
  }

  /** Runs the commands that are still needed, up to the first that fails. A second call runs nothing. */
  async setUp(): Promise<SetUpRun[]> {
    this.setUpRuns ??= await this.runRemainingSteps();
    return this.setUpRuns;
  }

  /** Keeps what commands have added to the caches. Call it only while nothing has run here but the commit's own code. */
  async keepCaches(): Promise<void> {
    const isCache = cacheTest(this.slot.folder, this);
    const caches = await this.slot.save((path) => (isCache(path) ? 'save' : 'omit'));
    if (!caches) return;
    const { conditions, madeAt, layers } = this;
    const records = withRecord(this.records(), {
      conditions,
      madeAt,
      isTrusted: this.options.isTrusted,
      layers,
      caches,
      nativeSources: this.nativeSources(),
    });
    this.slot.write('set-ups', records);
    this.slot.keepOnly(records.flatMap((record) => [record.caches, ...record.layers.map(({ products }) => products)]));
  }

  private records(): SetUpRecord[] {
    return this.slot.read('set-ups') ?? [];
  }

  private nativeSources(): string {
    return digest(nativeSourcesOf(this.contents.files));
  }

  private inputsFor(reads: Reads): string {
    return digest(inputsOf(reads, this.contents.files, this.refs));
  }

  private findStart(mayUseLayers: boolean): Start {
    return chooseStart(this.records(), {
      conditions: this.conditions,
      now: this.slot.now(),
      isTrusted: this.options.isTrusted,
      commands: mayUseLayers ? this.steps.map(({ command }) => command) : [],
      inputsFor: (reads) => this.inputsFor(reads),
    });
  }

  private async restoreSetUp(mayUseLayers = !this.options.isAfresh): Promise<void> {
    const start = this.findStart(mayUseLayers);
    const restored = await this.slot.restore(snapshotsOf(start));
    if (!restored) return this.slot.write('set-ups', []);
    const touched = new Set(start.layers.at(-1)?.touched);
    // Set-up would have found such a file there, and might have replaced it.
    const isNowCommitted = (path: string): boolean => restored.has(IN_CHECKOUT + path) && !touched.has(path);
    if (start.layers.length && [...this.contents.files.keys()].some(isNowCommitted)) return this.restoreSetUp(false);
    if (start.record?.nativeSources === this.nativeSources()) expireGoTestResults(this.slot.folder, restored);
    else removeGoBuildCache(this.slot.folder, restored);
    this.layers = start.layers;
    if (start.record && start.layers.length) this.madeAt = start.record.madeAt;
  }

  private async runRemainingSteps(): Promise<SetUpRun[]> {
    const runs: SetUpRun[] = [];
    const reused = this.layers.length;
    let isCached = true;
    for (const step of this.steps.slice(reused)) {
      const { command } = step;
      const observe = watchReads(this, step);
      const finished = await this.shell(command, {
        packageHosts: true,
        downloadHosts: true,
        projectVariables: variablesOfProject(this, this.home),
        services: {},
      });
      runs.push({ command, finished });
      if (finished.exitCode) break;
      const { reads, touched } = observe();
      isCached &&= await this.addLayer(command, reads, touched);
    }
    // After a failure, the caches of an agent's commit would hold the work of a command that no layer accounts for.
    const mayKeep = this.options.isTrusted || this.layers.length === this.steps.length;
    if (runs.length && isCached && mayKeep) await this.keepCaches();
    return runs;
  }

  /** False if there is no room for it. */
  private async addLayer(command: string, reads: Reads, newlyTouched: string[]): Promise<boolean> {
    const copies = this.workspace.settings.copy.map((name) => posix.join(this.repository.prefix, name));
    const isCopied = (path: string): boolean => copies.some((copy) => isInside(path, copy));
    const before = this.layers.at(-1)?.touched ?? [...this.contents.files.keys()].filter(isCopied);
    const touched = new Set([...before, ...newlyTouched]);
    const products = await this.slot.save(this.productSelector(touched));
    if (!products) return false;
    this.layers = [...this.layers, { command, reads, inputs: this.inputsFor(reads), touched: [...touched], products }];
    return true;
  }

  /** Selects all that is neither a cache nor written anew by each checkout. */
  private productSelector(touched: Set<string>): Selector {
    const { files, modules } = this.contents;
    const folders = foldersOf(files.keys());
    const gitFolders = modules.map(({ prefix }) => `${prefix}.git`);
    const isCache = cacheTest(this.slot.folder, this);
    return (path, isFolder) => {
      if (isCache(path)) return 'omit';
      if (!path.startsWith(IN_CHECKOUT)) return 'save';
      const name = path.slice(IN_CHECKOUT.length);
      if (gitFolders.includes(name)) return 'prune';
      const isCommitted = isFolder ? folders.has(name) : files.has(name) && !touched.has(name);
      return isCommitted ? 'omit' : 'save';
    };
  }
}
