/** The owner's variables that say where each package manager gets its packages. Sandboxes and the timer are given them. */
export const REGISTRY_VARIABLES = {
  npm: /^(npm_config_registry|COREPACK_NPM_REGISTRY)$/i,
  yarn: /^YARN_(NPM_REGISTRY_SERVER|REGISTRY|UNSAFE_HTTP_WHITELIST)$/,
  pip: /^PIP_((EXTRA_)?INDEX_URL|FIND_LINKS|NO_INDEX|TRUSTED_HOST|DEFAULT_TIMEOUT)$/,
  uv: /^UV_((EXTRA_)?INDEX_URL|(DEFAULT_)?INDEX|FIND_LINKS|INSECURE_HOST|NATIVE_TLS)$/,
  go: /^GO(PROXY|PRIVATE|NOPROXY|SUMDB|NOSUMDB|INSECURE|FLAGS|TOOLCHAIN)$/,
  cargo: /^CARGO_REGISTRIES_\w+_INDEX$/,
};
