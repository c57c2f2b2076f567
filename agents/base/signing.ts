import { createHmac, randomBytes } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Signature } from '../../schemas/index.ts';
import { createOnce } from './create-once.ts';
import { ifPresent } from './disk.ts';
import { LoopError } from './errors.ts';
import { canonical, shortHash } from './hashing.ts';

export interface Signer {
  /** Makes the key if there is none. Throws if it cannot be used. */
  requireKey(): void;
  /** An empty file holds no key, and only keeps a new one from being made. */
  discardEmptyKey(): void;
  sign<Fields extends object>(fields: Fields): Fields & { signature: Signature };
  /** `foreign` is for a record that names a key which this home does not have. */
  check(record: { signature: Signature }): 'valid' | 'invalid' | 'foreign';
}

const signatureOf = (fields: object, key: string): Signature => ({
  key: shortHash(key),
  mac: createHmac('sha256', key).update(canonical(fields)).digest('hex'),
});

export function createSigner(home: string): Signer {
  const file = join(home, 'secrets/signing.key');
  const readKey = (): string | undefined => ifPresent(() => readFileSync(file, 'utf8').trim());

  function readOrCreateKey(): string {
    if (readKey() === undefined) createOnce(file, `${randomBytes(32).toString('hex')}\n`, 0o600);
    const key = readKey();
    if (key) return key;
    throw new LoopError('bad_key', `${file} is empty.`, 'Put it back from a backup, or run `loop audit --repair`.');
  }

  return {
    requireKey() {
      readOrCreateKey();
    },
    discardEmptyKey() {
      if (readKey() === '') rmSync(file);
    },
    sign(fields) {
      return { ...fields, signature: signatureOf(fields, readOrCreateKey()) };
    },
    check({ signature, ...fields }) {
      const key = readKey();
      if (!key || shortHash(key) !== signature.key) return 'foreign';
      return signatureOf(fields, key).mac === signature.mac ? 'valid' : 'invalid';
    },
  };
}
