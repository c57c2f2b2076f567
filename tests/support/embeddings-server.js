/** A scripted embeddings model behind each provider's wire format, with the limits that each is known to have. */
import { createHash } from 'node:crypto';
import { serve } from './server.js';

/** Words on one line mean the same to the model. Any other word has a meaning of its own. */
const SYNONYMS = [
  ['tests', 'test', 'suite', 'prüfungen'],
  ['run', 'starte'],
  ['rent', 'miete'],
];
const DIMENSIONS = 256;

/** Texts are alike by the meanings that they share. Another `seed` makes another model. */
export function vectorOf(text, { seed = '', dimensions = DIMENSIONS } = {}) {
  const vector = Array(dimensions).fill(0);
  for (const word of text.toLowerCase().match(/\p{L}+|\d+/gu) ?? [text]) {
    const meaning = SYNONYMS.find((words) => words.includes(word))?.[0] ?? word;
    const bytes = createHash('shake256', { outputLength: dimensions }).update(`${seed}${meaning}`).digest();
    for (const [index, byte] of bytes.entries()) vector[index] += byte - 127.5;
  }
  return vector;
}

/** A token is four characters here. */
export const tokensIn = (texts) => texts.reduce((sum, text) => sum + Math.ceil(text.length / 4), 0);

const refusal = (status, message) => ({ status, body: { error: { message, code: status, status: 'FAILED' } } });

/** Each gives the refusal that the server has for a request, if it has one. */
const LIMITS = {
  openai: (texts) => texts.includes('') && refusal(400, 'Input cannot be an empty string.'),
  google: (texts) => texts.length > 100 && refusal(400, 'At most 100 requests can be in one batch.'),
  'llama.cpp': (texts) =>
    texts.some((text) => tokensIn([text]) > 512) &&
    refusal(500, 'input (702 tokens) is too large to process. increase the physical batch size'),
  ollama: (texts) =>
    texts.some((text) => tokensIn([text]) > 512) && refusal(400, 'the input length exceeds the context length'),
  mistral: (texts) =>
    tokensIn(texts) > 16_384 && { status: 400, body: { message: 'Too many tokens overall, split into more batches.' } },
  voyage: (_, { encoding_format }) =>
    encoding_format === 'float' && { status: 400, body: { detail: 'encoding_format must be base64.' } },
};

export const SERVER_KINDS = Object.keys(LIMITS);

const textsIn = (body) => body.input ?? (body.requests ?? [body]).map(({ content }) => content.parts[0].text);

function replyOf(kind, body, vectors) {
  if (kind === 'google' && !body.requests) return { embedding: { values: vectors[0] } };
  if (kind === 'google') return { embeddings: vectors.map((values) => ({ values })) };
  const total_tokens = tokensIn(body.input);
  const usage = kind === 'voyage' ? { total_tokens } : { prompt_tokens: total_tokens, total_tokens };
  return { object: 'list', data: vectors.map((embedding, index) => ({ embedding, index })), usage };
}

/**
 * A test may set the server's `model`, which holds the options of `vectorOf`, and its `intercept`, which gets each
 * request's texts and may return a `{ status, body, headers }` to answer with. `batches` has the texts of every request.
 */
export async function embeddingsServer(kind = 'llama.cpp') {
  const server = { batches: [], bodies: [], model: {}, intercept: () => undefined };
  const { url, requests, close } = await serve(async (request, response) => {
    const isKnown = kind === 'google' ? /:(batchEmbedContents|embedContent)$/ : /^\/v1\/embeddings$/;
    if (!isKnown.test(request.url)) return response.json({}, 404);
    const body = JSON.parse(request.body);
    const texts = textsIn(body);
    server.bodies.push(body);
    server.batches.push(texts);
    const answer = (await server.intercept(texts)) || LIMITS[kind](texts, body);
    if (answer) return response.json(answer.body, answer.status, answer.headers);
    const vectors = texts.map((text) => vectorOf(text, server.model));
    return response.json(replyOf(kind, body, vectors));
  });
  const provider = kind === 'openai' || kind === 'google' ? kind : 'openai-compatible';
  /** The contents of agents.yaml. */
  const config = (settings) => ({
    models: { meaning: { provider, model: 'vectors', base_url: `${url}/v1`, ...settings } },
    roles: { embeddings: 'meaning' },
  });
  return Object.assign(server, { requests, close, config });
}
