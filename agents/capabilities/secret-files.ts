/** Recognises, by its path alone, a file that usually holds a key, a token or a password. */

import { basename } from 'node:path';

const SECRET_FOLDERS = /\/\.(ssh|aws|gnupg|kube|docker|azure|password-store)(\/|$)/;
const SECRET_FILES =
  /^\.env(?!\.(example|sample|template)$)($|[._-]|rc$)|\.(env|pem|key|p12|pfx|jks|keystore|kdbx|ppk|tfvars|tfstate)$|^id_(rsa|dsa|ecdsa|ed25519)|^\.(npmrc|netrc|pypirc|pgpass|htpasswd|git-credentials|dev\.vars)$|^\.?(credentials|secrets?|service[-_]account.*)(\.(json|ya?ml|toml|ini|txt))?$/i;

export const isSecret = (path: string): boolean => SECRET_FILES.test(basename(path)) || SECRET_FOLDERS.test(path);
