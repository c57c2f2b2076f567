/** The owner's mirrors and repositories for Maven, and the sandbox's proxy, which Maven takes only from its settings. */

import { join } from 'node:path';
import { loadPackage } from '../../../../executors/shared/lazy.ts';
import { HTTP_PROXY_PORT } from '../hosts.ts';
import { basic, type Findings } from './findings.ts';

type Parser = typeof import('htmlparser2');
type Element = ReturnType<Parser['DomUtils']['getElementsByTagName']>[number];

const variable = (name: string): string => `\${env.LOOP_PROXY_${name}}`;

const proxyFor = (protocol: string): string =>
  `<proxy><id>sandbox-${protocol}</id><protocol>${protocol}</protocol><host>127.0.0.1</host>` +
  `<port>${HTTP_PROXY_PORT}</port><username>${variable('USER')}</username>` +
  `<password>${variable('PASSWORD')}</password></proxy>`;

/** The sections that say where artifacts come from, as XML. A profile's properties are left out: they hold passwords. */
function readSources(text: string, findings: Findings): string[] {
  const { parseDocument, DomUtils } = loadPackage<Parser>('htmlparser2');
  const document = parseDocument(text, { xmlMode: true });
  const all = (name: string): Element[] => DomUtils.getElementsByTagName(name, document);
  const field = (parent: Element, name: string): string =>
    DomUtils.textContent(DomUtils.getElementsByTagName(name, parent.children, false))
      .trim()
      .replace(/\$\{env\.(\w+)\}/g, (_, variableName) => findings.env[variableName] ?? '');

  for (const source of ['mirror', 'repository', 'pluginRepository'].flatMap(all)) {
    const url = findings.adopt(field(source, 'url'));
    const [element] = DomUtils.getElementsByTagName('url', source.children, false);
    if (element) element.children = parseDocument(`<![CDATA[${url}]]>`, { xmlMode: true }).children;
    const server = all('server').find((candidate) => field(candidate, 'id') === field(source, 'id'));
    if (!server) continue;
    findings.addLogin(url, basic(field(server, 'username'), field(server, 'password')));
    findings.hasMavenLogin = true;
  }
  for (const properties of all('properties')) DomUtils.removeElement(properties);
  const sections = ['mirrors', 'profiles', 'activeProfiles'].flatMap(all);
  const comments = DomUtils.filter(DomUtils.isComment, sections);
  for (const comment of comments) DomUtils.removeElement(comment);
  return sections.map((section) => DomUtils.getOuterHTML(section, { xmlMode: true }));
}

export function readMavenSettings(findings: Findings, isBehindSandboxProxy: boolean): void {
  const sections =
    findings.parse(join(findings.userHome, '.m2/settings.xml'), (text) => readSources(text, findings)) ?? [];
  if (isBehindSandboxProxy) sections.push(`<proxies>${proxyFor('https')}${proxyFor('http')}</proxies>`);
  if (sections.length) findings.files['.m2/settings.xml'] = `<settings>\n${sections.join('\n')}\n</settings>\n`;
}
