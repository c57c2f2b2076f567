import { createHmac, randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Signature } from '../../schemas/index.ts';
import { LoopError } from '../errors.ts';
import { canonical, shortHash } from '../hashing.ts';
import { createOnce } from '../store/create.ts';
import { ifPresent } from '../store/disk.ts';

export interface Signer {
  sign<Fields extends object>(fields: Fields): Fields & { signature: Signature };
  /** `foreign` is for a record that names a key which this home does not have. */
  check(record: { signature: Signature }): 'valid' | 'invalid' | 'foreign';
}

export function createSigner(home: string): Signer {
  const file = join(home, 'secrets/signing.key');
  const readKey = (): string | undefined => ifPresent(() => readFileSync(file, 'utf8').trim());
  const signatureOf = (fields: object, key: string): Signature => ({
    key: shortHash(key),
    mac: createHmac('sha256', key).update(canonical(fields)).digest('hex'),
  });
  return {
    sign(fields) {
      if (readKey() === undefined) createOnce(file, `${randomBytes(32).toString('hex')}\n`, 0o600);
      const key = readKey();
      if (!key) throw new LoopError('bad_key', `${file} is empty.`, 'Restore it, or remove it to have a new one made.');
      return { ...fields, signature: signatureOf(fields, key) };
    },
    check({ signature, ...fields }) {
      const key = readKey();
      if (!key || shortHash(key) !== signature.key) return 'foreign';
      return signatureOf(fields, key).mac === signature.mac ? 'valid' : 'invalid';
    },
  };
}
