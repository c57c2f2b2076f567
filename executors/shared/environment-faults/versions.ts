/** What languages and build tools print when a project needs another version of them. */
import type { Cause, Sign } from './types.ts';

/** A class file's version is that of its Java, plus this. */
const CLASS_FILE_OFFSET = 44;

function needsTool(tool: string, wanted: string): Cause {
  const javaHome = tool === 'Java' ? 'JAVA_HOME: "FOLDER", ' : '';
  return {
    message: `The project needs ${wanted}, which is not the one on PATH.`,
    cure: 'Install that version, and name its folder in the workspace.',
    settings: [`env: { ${javaHome}PATH: ${JSON.stringify(`FOLDER/bin:${process.env.PATH}`)} }`],
  };
}

export const needsVersion = (tool: string, version: string): Cause => needsTool(tool, `${tool} ${version}`);

/** Maven writes "3.9 or later" as `[3.9,)`. */
const inWords = (range: string): string => range.replace(/^\[([\d.]+),\)$/, '$1 or later');

/** A rule of Maven's enforcer may only warn, in the same words. So they count only if the enforcer stopped the build. */
const byEnforcer = (words: RegExp): RegExp =>
  new RegExp(String.raw`^(?=[\s\S]*Failed to execute goal \S*maven-enforcer-plugin)[\s\S]*?${words.source}`);

/** The pattern captures the version that is needed. */
const versionSign = (tool: string, pattern: RegExp): Sign => ({
  pattern,
  stopsEverything: true,
  explain: (version) => needsVersion(tool, inWords(version)),
});

export const WRONG_VERSIONS: Sign[] = [
  versionSign('Go', /requires go >= ?([\d.]+)/),
  versionSign(
    'Rust',
    /requires rustc ([\d.]+)|toolchain '([^']+)' is not installed|syncing channel updates for '?([\w.-]+)/,
  ),
  {
    pattern: /this version of Cargo is older than the `(\d+)` edition|feature `edition(\d+)` is required/,
    stopsEverything: true,
    explain: (edition) => needsTool('Rust', `a Rust that has the ${edition} edition`),
  },
  versionSign('Java', /(?:invalid (?:target|source) release:|release version|languageVersion=|requires JVM) ?(\d+)/),
  versionSign('Java', byEnforcer(/Detected JDK .{0,300} is not in the allowed range (\S+)\.\s/)),
  {
    pattern: /Java Runtime \(class file version (\d+)|class file has wrong version (\d+)/,
    stopsEverything: true,
    explain: (classVersion) => needsVersion('Java', `${Number(classVersion) - CLASS_FILE_OFFSET} or later`),
  },
  versionSign('Maven', byEnforcer(/Detected Maven Version: \S+ is not in the allowed range (\S+)\.\s/)),
  versionSign('Maven', /\[ERROR\] .{0,500} requires Maven version (\S+)/),
  {
    // A project may replace the enforcer's message, which names the version, with its own.
    pattern: byEnforcer(/\.Require(Java|Maven)Version failed with message:\n(?!.*Detected )/),
    stopsEverything: true,
    explain: (tool) => needsTool(tool, `the version of ${tool} that the enforcer in its pom.xml asks for`),
  },
  versionSign('Gradle', /Minimum supported Gradle version is (\d+(?:\.\d+)*)/),
  versionSign('CMake', /CMake (\S+ or higher) is required/),
  versionSign(
    'Python',
    /requires a different Python: \S+ not in '([^']+)'|pyenv: version `([^']+)' is not installed|No interpreter found for Python (\S+)|is not supported by the project \(([^)]+)\)/,
  ),
  versionSign(
    'Node',
    /engine "node" is incompatible.*Expected version "([^"]+)"|requires at least Node\.js (\S+)|Expected version: (.+)\s+Got:/,
  ),
  versionSign(
    'Node',
    /npm (?:error|ERR!) notsup Required: \{.{0,200}?"node":"([^"]+)"|npm error EBADDEVENGINES +required: \{ name: 'node', version: '([^']+)'/,
  ),
];
