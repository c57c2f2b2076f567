import type { AgentsConfig, SchemaName, Shapes } from '../../schemas/index.ts';

/** The roles whose model can be asked a question. */
export type Role = Exclude<keyof AgentsConfig['roles'], 'embeddings'>;

export interface Query<Name extends SchemaName> {
  role: Role;
  /** Rendered from prompts/. The schema, and the instruction to answer in JSON, are added to it. */
  prompt: string;
  schema: Name;
  /** What is wrong with a reply that fits the schema, in words for the model. */
  objections?(reply: Shapes[Name]): string[];
  /** If an earlier attempt of this loop got a reply under the same key, that is given again, and nothing is paid. */
  reuseKey?: string;
}

export interface Picture {
  name: string;
  bytes: Uint8Array;
  mediaType: string;
}

export interface Recording {
  name: string;
  /** Its format is read from these, and not from its name. */
  bytes: Uint8Array;
  /** Its length. If that is not known, the reservation goes by its size. */
  seconds?: number;
}

/** The configured models. Each call is reserved against the loop's budget, and kept in the loop's record. */
export interface Model {
  /** Whether the role has a model. It costs nothing, so `prepare` may call it. */
  has(role: Role): boolean;
  /** The smallest `context_tokens` among the role's models. It is infinite if the role has only coding agents. */
  contextTokens(role: Role): number;
  /**
   * Tries the role's models in order, and asks once more after an invalid reply. Undefined if no model gave a usable
   * reply: the caller then falls back on its rules, and the owner is told. Throws a `Setback` if the loop must wait for
   * budget, set-up or a usage limit.
   */
  ask<Name extends SchemaName>(query: Query<Name>): Promise<Shapes[Name] | undefined>;
  /**
   * As `ask`, with pictures, and it marks the loop as untrusted. No rule can stand in for a model here, so it throws a
   * `Setback` that says why if none gave a usable reply.
   */
  askAbout<Name extends SchemaName>(pictures: Picture[], query: Query<Name>): Promise<Shapes[Name]>;
  /** Whether a transcription server is configured. */
  canTranscribe(): boolean;
  /** The words that are spoken, which are never empty. Throws a `Setback` whose message is a plain sentence. */
  transcribe(recording: Recording): Promise<string>;
}
