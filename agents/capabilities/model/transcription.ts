/** Turns speech into text, through an OpenAI-compatible server. The cost is reserved before the request. */

import { createOpenAI } from '@ai-sdk/openai';
import { experimental_transcribe, NoTranscriptGeneratedError } from 'ai';
import type { Recording } from '../../../executors/capabilities/model.ts';
import { needsSetup, Setback } from '../../../executors/contract.ts';
import { refuse } from '../../../executors/shared/refusal.ts';
import type { TranscriptionConfig } from '../../../schemas/index.ts';
import { createFetch } from '../../base/fetch.ts';
import type { Env } from '../../base/programs.ts';
import type { CallContext } from '../context.ts';
import { describeFailure, explainTranscriptionFailure, wasRejected } from './failures.ts';

/** What OpenAI and Groq accept. */
const MOST_BYTES = 25_000_000;
/** 16 kbit/s, which is less than most recordings have, so that the reservation errs on the high side. */
const BYTES_PER_SECOND = 2000;

type Heard = { text: string; durationInSeconds?: number };

function requireServer({ config, env }: CallContext): TranscriptionConfig {
  const server = config.agents.transcription;
  if (!server) {
    throw new Setback(
      needsSetup('Nothing is set up to transcribe speech.', 'Set transcription in config/agents.yaml.'),
    );
  }
  if (server.api_key_env && !env[server.api_key_env]) {
    const message = `Transcribing needs ${server.api_key_env}, which is not set.`;
    throw new Setback(needsSetup(message, 'Put it in the home’s .env.'));
  }
  return server;
}

/** undici's `fetch` does not know Node's own `FormData`, and would send it as a string. So it is encoded first. */
function createFormFetch(env: Env): typeof fetch {
  const send = createFetch(env);
  return async (url, init) => {
    // The bundle has no `Request`, and a `Response` encodes a body in the same way.
    const encoded = new Response(init?.body, { headers: init?.headers });
    return send(url, { ...init, headers: [...encoded.headers], body: await encoded.arrayBuffer() });
  };
}

/** The SDK names the upload by its bytes. So Telegram's `.oga`, a name that Groq refuses, goes as `audio.ogg`. */
async function sendRecording(
  { env, signal }: CallContext,
  server: TranscriptionConfig,
  audio: Uint8Array,
): Promise<Heard> {
  const provider = createOpenAI({
    baseURL: server.base_url,
    // If this were undefined, the SDK would send OPENAI_API_KEY to whichever server this is.
    apiKey: (server.api_key_env && env[server.api_key_env]) ?? '',
    fetch: createFormFetch(env),
  });
  try {
    const model = provider.transcription(server.model);
    return await experimental_transcribe({ model, audio, maxRetries: 0, abortSignal: signal });
  } catch (error) {
    if (NoTranscriptGeneratedError.isInstance(error)) return { text: '' };
    throw error;
  }
}

export async function transcribe(context: CallContext, { name, bytes, seconds }: Recording): Promise<string> {
  const { artifacts, spending, secrets, signal } = context;
  const server = requireServer(context);
  if (bytes.length > MOST_BYTES) {
    throw refuse(
      'too_large',
      `${name} is over ${MOST_BYTES / 1e6} MB, which is too long to transcribe.`,
      'Send it in parts.',
    );
  }
  const { model, price_per_minute } = server;
  const costOf = (length: number): number => (Math.ceil(length) / 60) * price_per_minute;
  const prompt = await artifacts.save('prompt.json', JSON.stringify({ name, bytes: bytes.length, seconds }));
  const needs = costOf(seconds || bytes.length / BYTES_PER_SECOND);
  const call = await spending.reserve({ kind: 'model', name: 'transcription', model, role: null, needs, prompt });
  const settle = async (replyText: string, usd: number | undefined): Promise<void> => {
    const reply = await artifacts.save('reply.txt', replyText);
    await spending.settle(call, { model, tokens: null, usd, reply });
  };

  const heard = await sendRecording(context, server, bytes).catch((error: unknown) => ({ error }));
  if ('error' in heard) {
    await settle(describeFailure(heard.error), wasRejected(heard.error) ? 0 : undefined);
    signal.throwIfAborted();
    throw explainTranscriptionFailure(name, server, heard.error);
  }
  const length = heard.durationInSeconds ?? seconds;
  await settle(heard.text, length ? costOf(length) : undefined);
  // whisper.cpp puts each few seconds of speech on a line of its own.
  const words = heard.text.replace(/\s+/g, ' ').trim();
  if (!words) throw refuse('no_speech', `No words could be heard in ${name}.`, 'Say it again, or type it.');
  return secrets.redact(words);
}
