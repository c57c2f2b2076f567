/** The connection to Temporal, which is an optional install, and the carrying of bytes within its payload limit. */
import { readFileSync } from 'node:fs';
import type { Client, ConnectionOptions, WorkflowExecutionDescription } from '@temporalio/client';
import type { RemoteConfig } from '../../schemas/index.ts';
import { LoopError, systemCode } from '../base/errors.ts';
import { sha256 } from '../base/hashing.ts';
import { absolutePath, PACKAGE } from '../base/paths.ts';
import { DAY, SECOND } from '../base/time.ts';
import type { Runtime } from '../runtime/runtime.ts';

/** A payload may be 2 MB. */
const PART_BYTES = 2 ** 20;
const CALL_TIMEOUT_MS = 15 * SECOND;

export async function optional<Module>(load: () => Promise<Module>): Promise<Module> {
  try {
    return await load();
  } catch (error) {
    if (systemCode(error) !== 'MODULE_NOT_FOUND') throw error;
    const hint = `Run \`npm install --no-save --prefix ${PACKAGE} @temporalio/client@1.28 @temporalio/worker@1.28\`.`;
    throw new LoopError('no_temporal', 'Remote workers need Temporal’s packages, which are not installed.', hint, 2);
  }
}

export function connectionOptions(
  { home, env }: Runtime,
  { address, tls, api_key_env }: RemoteConfig,
): Pick<ConnectionOptions, 'address' | 'tls'> & { apiKey?: string } {
  const read = (path: string): Buffer => readFileSync(absolutePath(path, home));
  const clientCertPair = tls?.cert && tls.key ? { crt: read(tls.cert), key: read(tls.key) } : undefined;
  const secured = tls && {
    serverRootCACertificate: tls.ca ? read(tls.ca) : undefined,
    serverNameOverride: tls.server_name,
    clientCertPair,
  };
  const apiKey = api_key_env && env[api_key_env];
  return { address, apiKey, tls: secured ?? Boolean(apiKey) };
}

export class Link {
  private constructor(readonly client: Client) {}

  static async open(runtime: Runtime, config: RemoteConfig): Promise<Link> {
    const { Client, Connection } = await optional(() => import('@temporalio/client'));
    const connection = await Connection.connect({ ...connectionOptions(runtime, config), connectTimeout: 3 * SECOND });
    return new Link(new Client({ connection, namespace: config.namespace }));
  }

  /** A server that has stopped answering must not hold a cycle for ever. */
  call<Value>(request: (client: Client) => Promise<Value>): Promise<Value> {
    return this.client.withDeadline(Date.now() + CALL_TIMEOUT_MS, () => request(this.client));
  }

  describe(id: string): Promise<WorkflowExecutionDescription | undefined> {
    return this.call((client) => client.workflow.getHandle(id).describe()).catch((error: Error) =>
      error.name === 'WorkflowNotFoundError' ? undefined : Promise.reject(error),
    );
  }

  /** Starting the same id again is harmless. */
  async start(type: string, workflowId: string, taskQueue: string, args: unknown[], keepMs?: number): Promise<void> {
    const once = keepMs ? { workflowExecutionTimeout: keepMs } : { workflowIdReusePolicy: 'REJECT_DUPLICATE' as const };
    await this.call((client) => client.workflow.start(type, { workflowId, taskQueue, args, ...once })).catch(
      (error: Error) => {
        if (error.name !== 'WorkflowExecutionAlreadyStartedError') throw error;
      },
    );
  }

  /** Each part is the input of a workflow that nobody runs, named by its hash, so that the server is the only go-between. */
  async send(bytes: Uint8Array): Promise<string[]> {
    const hashes: string[] = [];
    for (let at = 0; at < bytes.length; at += PART_BYTES) {
      const part = new Uint8Array(bytes.subarray(at, at + PART_BYTES));
      hashes.push(sha256(part));
      await this.start('part', `part-${hashes.at(-1)}`, 'fileloop-parts', [part], 7 * DAY);
    }
    return hashes;
  }

  async receive(hashes: string[]): Promise<Buffer> {
    const parts: Uint8Array[] = [];
    for (const hash of hashes) {
      const { events } = await this.call((client) => client.workflow.getHandle(`part-${hash}`).fetchHistory());
      const part = events?.[0]?.workflowExecutionStartedEventAttributes?.input?.payloads?.[0]?.data;
      if (!part || sha256(part) !== hash) throw new TransferError('A part does not match its hash.');
      parts.push(part);
    }
    return Buffer.concat(parts);
  }

  close(): Promise<void> {
    return this.client.connection.close();
  }
}

/** What came cannot be used, and asking again would not help. */
export class TransferError extends Error {}
