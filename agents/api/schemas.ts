/** The published JSON Schemas, for `loop schema` and for the tools of the MCP server. */

export { schemaOf } from '../base/validation.ts';
export { publishedSchema } from '../base/violations.ts';
