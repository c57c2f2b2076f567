import type { AgentsConfig, SchemaName, Shapes } from '../../schemas/index.ts';

export type Role = keyof AgentsConfig['roles'];

export interface Query<Name extends SchemaName> {
  role: Role;
  /** Rendered from prompts/. The schema, and the instruction to answer in JSON, are added to it. */
  prompt: string;
  schema: Name;
  /** What is wrong with a reply that fits the schema, in words for the model. */
  objections?(reply: Shapes[Name]): string[];
}

/** The configured models. Each call is reserved against the loop's budget, and kept in the loop's record. */
export interface Model {
  /** Whether the role has a model. It costs nothing, so `prepare` may call it. */
  has(role: Role): boolean;
  /**
   * Tries the role's models in order, and asks once more after an invalid reply. Undefined if no model gave a usable
   * reply: the caller then falls back on its rules, and the owner is told. Throws a `Setback` if the loop must wait for
   * budget, set-up or a usage limit.
   */
  ask<Name extends SchemaName>(query: Query<Name>): Promise<Shapes[Name] | undefined>;
}
