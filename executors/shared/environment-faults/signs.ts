/** What tools print when the machine, and not the project's code, is why they fail. */
import type { Cause, Sign } from './types.ts';
import { WRONG_VERSIONS } from './versions.ts';

const DEBIAN_PACKAGES: Record<string, string> = {
  make: 'make',
  cmake: 'cmake',
  mvn: 'maven',
  java: 'default-jdk',
  go: 'golang',
  cc: 'build-essential',
  gcc: 'build-essential',
  'g++': 'build-essential',
  python: 'python-is-python3',
  pg_config: 'libpq-dev',
};

const PYTHON_TOOLS = [
  'pytest',
  'tox',
  'nox',
  'uv',
  'poetry',
  'hatch',
  'pdm',
  'pipenv',
  'ruff',
  'flake8',
  'mypy',
  'black',
];

/** It adds to the detected set-up, which a workspace's own would otherwise replace. */
export const AFTER_SET_UP = '<the present set-up>';

const alsoSetUp = (command: string): string[] => [`setup: [${AFTER_SET_UP}${JSON.stringify(command)}]`];

export function missingProgram(program: string): Cause {
  const message = `${program} was not found.`;
  const debianPackage = DEBIAN_PACKAGES[program];
  const system = debianPackage ? `Install it, as with \`sudo apt-get install ${debianPackage}\`.` : 'Install it.';
  const forTimer = 'If it is installed, run `loop timer install` again, so that the timer has your PATH.';
  const settings = PYTHON_TOOLS.includes(program) ? missingPythonPackage(program).settings : undefined;
  return { message, subject: program, cure: settings ? undefined : `${system} ${forTimer}`, settings };
}

export function missingPythonPackage(name: string): Cause {
  const settings = alsoSetUp(
    `python3 -m venv ~/.venv && ~/.venv/bin/python -m ensurepip && ~/.venv/bin/pip install ${name}`,
  );
  return { message: `${name} was not found.`, subject: name, settings };
}

/** It is given a package's name, or the URL of its description or its tarball. */
function missingNodePackage(nameOrUrl: string): Cause {
  const path = nameOrUrl.replace(/%2f/i, '/').replace(/\/-\/.*/, '');
  const name = /(@[\w.-]+\/)?[\w.-]+$/.exec(path)?.[0] ?? 'a package';
  return {
    message: `The registry could not find ${name}.`,
    subject: name,
    cure: 'Check its name and version. If it is private, put its registry and login in ~/.npmrc. A mirror may lack it.',
  };
}

const REGISTRY_ERROR = String.raw`npm (?:error|ERR!)|ERR_PNPM|YN0001|YN0035|error (?:Error|An unexpected)|Could not (?:transfer artifact|GET|HEAD|fetch URL|install packages)|Retrying \(Retry|^go: |[Ff]ailed to (?:download|get|fetch):? \x60|spurious network`;

const inRegistryError = (words: string): RegExp =>
  new RegExp(`^(?=.{0,400}(?:${REGISTRY_ERROR})).{0,1000}?(${words})`, 'm');

export const SIGNS: Sign[] = [
  {
    pattern: /(?:ENOSPC[:,] |Errno 28\] |: )(no space left on device)/i,
    stopsEverything: true,
    explain: () => ({
      message: 'The disk is full.',
      cure: 'Free some space. `loop doctor` shows the size of the cache.',
      isOutage: true,
    }),
  },
  {
    pattern: inRegistryError(
      'SELF_SIGNED_CERT|UNABLE_TO_(?:GET|VERIFY)|CERTIFICATE_VERIFY_FAILED|unknown authority|PKIX path|UnknownIssuer',
    ),
    stopsEverything: true,
    explain: () => ({
      message: 'A registry’s certificate is not trusted.',
      cure: 'Put SSL_CERT_FILE=/path/to/your-authorities.pem in the home’s .env. For Java, add the authority to the JDK’s cacerts.',
    }),
  },
  {
    pattern: inRegistryError(String.raw`\bE401\b|FETCH_401|401 Unauthorized|status(?: code)?:? 401|\b401 Client Error`),
    stopsEverything: true,
    explain: () => ({
      message: 'A registry wants a login.',
      cure: 'Put it where that package manager reads it, as in ~/.npmrc or ~/.netrc, and any variable that the file names in the home’s .env.',
    }),
  },
  {
    pattern: inRegistryError(
      String.raw`\bE50[234]\b|Bad Gateway|Service Unavailable|Gateway Time|E(?:SOCKET)?TIMEDOUT|ECONNRESET|ECONNREFUSED|Connection refused|[Cc]onnect timed out|(?:response |statusCode=)50[234]`,
    ),
    stopsEverything: true,
    explain: (words) => ({
      message: `A registry could not be reached (${words}).`,
      cure: 'If this machine needs a proxy, put HTTPS_PROXY=http://HOST:PORT in the home’s .env. Otherwise wait: it is tried again.',
      isOutage: true,
    }),
  },
  {
    pattern:
      /(?:npm (?:error|ERR!) 404 Not Found - GET|ERR_PNPM_FETCH_404\s+GET) ([^\s?]+)|^error Couldn't find package "([^"]+)" .{0,200}registry/m,
    stopsEverything: true,
    explain: missingNodePackage,
  },
  {
    pattern: /Downloading \S+\/(gradle-[\w.-]+?)-(?:bin|all)\.zip[\s\S]{0,2000}?Exception/,
    stopsEverything: true,
    explain: (version) => ({
      message: `Gradle’s wrapper could not download ${version}.`,
      cure: 'If this machine cannot reach services.gradle.org, install Gradle.',
      settings: ['setup: []', 'checks: ["gradle --no-daemon test"]'],
    }),
  },
  ...WRONG_VERSIONS,
  {
    pattern: /(ensurepip is not\s+available)/,
    stopsEverything: true,
    explain: () => ({
      message: 'Python cannot make a virtual environment.',
      cure: 'Run `sudo apt-get install python3-venv`.',
    }),
  },
  {
    pattern:
      /(?:^|\s)(\.?\w[\w./-]{0,200}|\.\/[\w./-]{1,200})\/bin\/(?:activate|python[\d.]*|pytest): (?:No such file|(?:Command )?not found)/m,
    stopsEverything: true,
    explain: (folder) => ({
      message: `It expects a virtual environment in ${folder}, which is not committed.`,
      subject: folder,
      settings: alsoSetUp(`test -d ~/.venv || python3 -m venv ~/.venv; ln -s ~/.venv ${folder}`),
    }),
  },
  {
    pattern: /fatal error: '?([\w/.+-]+\.h(?:pp)?)(?:: No such file|' file not found)/,
    stopsEverything: true,
    explain: (header) => ({
      message: `The header ${header} was not found.`,
      subject: header,
      cure: `Install the package that has it: \`apt-file search ${header}\` names it.`,
    }),
  },
  {
    pattern:
      /\b(lib[\w+.-]+\.so[\d.]*): cannot open shared object file|cannot find -l([\w+-]+)|The system library `([\w+.-]+)` required/,
    explain: (library) => ({
      message: `The library ${library} was not found.`,
      subject: library,
      cure: `Install the package that has it: \`apt-file search ${library}\` names it.`,
    }),
  },
  {
    pattern: /(Executable doesn't exist at \S*ms-playwright)/,
    explain: () => ({
      message: 'Playwright has no browser.',
      settings: [
        ...alsoSetUp('npx playwright install'),
        'allow_hosts: ["cdn.playwright.dev", "playwright.download.prss.microsoft.com"]',
      ],
    }),
  },
  {
    pattern:
      /(Cannot connect to the Docker daemon|Could not find a (?:valid Docker environment|working container runtime))/,
    explain: () => ({
      message: 'It needs Docker, which the sandbox cannot give it.',
      cure: 'Start what the tests need as `services` of the workspace, or give `checks` that leave those tests out.',
    }),
  },
  {
    pattern: /(npm (?:error|ERR!) code ERESOLVE)/,
    stopsEverything: true,
    explain: () => ({
      message: 'npm refuses the project’s peer dependencies.',
      settings: ['env: { npm_config_legacy_peer_deps: "true" }'],
    }),
  },
  {
    pattern: /(can only install packages when your package\.json and package-lock\.json)/,
    stopsEverything: true,
    explain: () => ({ message: 'package-lock.json is out of date.', settings: ['setup: ["npm install --no-save"]'] }),
  },
];
