import type { Executor } from '../../executors/contract.ts';
import type { Traits, WorkKind } from '../../executors/traits.ts';
import type { AgentsConfig } from '../../schemas/index.ts';
import type { LoopError } from '../base/errors.ts';

/** The executors of one home, by name and by trait. */
export class ExecutorTable {
  private readonly choosable = new Map<string, Executor>();
  private readonly preliminaries = new Map<string, Executor>();
  private readonly traits = new Map<string, Traits>();

  /**
   * An executor replaces any earlier one of its name, and keeps that one's traits unless it has its own. `broken` are
   * the home's own executors that cannot be loaded, each with the reason.
   */
  constructor(
    executors: readonly Executor[],
    readonly broken: ReadonlyMap<string, LoopError> = new Map(),
  ) {
    for (const executor of executors) {
      const { name, traits } = executor;
      if (traits?.preliminary) {
        this.preliminaries.set(name, executor);
      } else {
        this.choosable.set(name, executor);
        if (traits) this.traits.set(name, traits);
      }
    }
  }

  /** One that a request can name. */
  get(name: string): Executor | undefined {
    return this.choosable.get(name);
  }

  /** The one that runs an action with this name, which may be a preliminary one. */
  forAction(name: string): Executor | undefined {
    return this.choosable.get(name) ?? this.preliminaries.get(name);
  }

  /** Those that a request can name, in the table's order. */
  all(): Executor[] {
    return [...this.choosable.values()];
  }

  /** Broken ones are included, so that their loops wait and are not refused. */
  names(): string[] {
    return [...new Set([...this.choosable.keys(), ...this.broken.keys()])];
  }

  traitsOf(name: string): Traits {
    return this.traits.get(name) ?? {};
  }

  /** The executor that gets this kind of work, if there is one and any role that it needs is among `roles`. */
  defaultFor(kind: WorkKind, roles: AgentsConfig['roles'] = {}): Executor | undefined {
    const fits = ({ defaultFor, needsRole }: Traits = {}): boolean =>
      defaultFor === kind && (!needsRole || roles[needsRole] !== undefined);
    const choosable = this.all().find(({ name }) => fits(this.traitsOf(name)));
    return choosable ?? [...this.preliminaries.values()].find(({ traits }) => fits(traits));
  }

  /** For a kind of work that a built-in executor always takes. */
  requireDefaultFor(kind: WorkKind): Executor {
    const executor = this.defaultFor(kind);
    if (!executor) throw new Error(`No executor is the default for "${kind}".`);
    return executor;
  }
}
