import { expect, test } from 'vitest';
import { readHtml } from '../../../executors/research/readers/html.ts';
import { htmlText } from '../../../executors/shared/html.ts';

const read = (html) => readHtml('/page.html', `<!doctype html><html><body><p>Always here.</p>${html}</body></html>`);
const styled = (css, html = '<div class="a" id="b"><p>The fact.</p></div>') => `<style>${css}</style>${html}`;
const inline = (css) => `<div style="${css}"><p>The fact.</p></div>`;
const LINKED = '<link rel="stylesheet" href="site.css">';

test.each([
  styled('@media print { .z { display: none } .a { display: none } }'),
  '<style media="print">.a { display: none }</style><p class="a">The fact.</p>',
  styled('@media (max-width: 500px) { .z { top: 0 } .a { display: none } }'),
  styled('.a { display: none } @media screen and (min-width: 48em) { .a { display: block } }'),
  styled('.a { display: none } @media (600px <= width < 900px) { .a { display: block } }'),
  styled('.a { font-size: 0 } .a > p { font: bold 1rem/2 serif }'),
  styled('.a { visibility: hidden } p { visibility: visible }'),
  styled('.a { display: none } .a { display: block }'),
  styled('#b { display: block } div.a { display: none }'),
  styled('.a { display: block !important } #b { display: none }'),
  styled('@layer base { #b { display: none } } div { display: block }'),
  styled('.a::before, .a:hover, .other .a { display: none }'),
  styled('/* .a { display: none } */ .z { content: "} .a { display: none }" }'),
  styled('.a { opacity: 0; animation: appear 1s forwards }'),
  styled('.a { opacity: 0; transition: opacity .3s }'),
  styled('body { display: none }'),
  styled('.a { height: 0; padding-bottom: 56%; overflow: hidden }'),
  styled('.a { color: #fff; background: url(night.jpg) }'),
  styled('body { background: #123 } .a { color: white }'),
  styled('[v-cloak] { display: none }', '<p v-cloak>The fact.</p>'),
  styled('x-card:not(:defined) { visibility: hidden }', '<x-card>The fact.</x-card>'),
  styled('.a { display: block }', '<p class="a" hidden>The fact.</p>'),
  inline('opacity: 0; transform: translateY(20px)'),
  inline('opacity: 0.5; font-size: 0.8em; left: -20px'),
  LINKED + inline('color: white'),
  '<p class="wow" style="visibility: hidden">The fact.</p>',
  '<p hidden="until-found">The fact.</p>',
  '<p aria-hidden="true">The fact.</p>',
  '<details><summary>More</summary>The fact.</details>',
  '<button>The fact.</button>',
  '<noscript><style>p { display: none }</style></noscript><p>The fact.</p>',
  '<x-a><template shadowrootmode="open"><p>The fact.</p></template></x-a>',
  '<x-a><template shadowrootmode="open"><style>p { display: none }</style><slot></slot></template><p>The fact.</p></x-a>',
  '<template id="pl-0"></template><template id="0"><p>The fact.</p></template><script>$df("0")</script>',
  '<span id="afph0"></span><div id="af0" style="display:none">The fact.</div><script>$af(0)</script>',
  inline('opacity: 0; transition: .3s cubic-bezier(0, 0, 1, 1)'),
  inline('visibility: hidden; opacity: 0; transition: color 1s, opacity 1s'),
  inline('max-height: 0; overflow: hidden; transition: max-height 1s'),
  styled('.a { color: #fff } .a::before { content: ""; background: #000 }'),
  styled('p { color: #fff } body > :after { background-image: url(night.jpg) }'),
  styled('body { color: #fff }'),
  inline('color: #fff; mix-blend-mode: difference'),
  inline('left: -9999px'),
  styled('.a { text-indent: -9999px } p { text-indent: 0 }'),
  inline('height: 0; min-height: 400px; overflow: hidden'),
  inline('max-width: 0; min-width: 50%; overflow: hidden'),
  styled('td { color: #fff } table > tbody > tr { background: #000 }', '<table><tr><td>The fact.</table>'),
])('text that visitors see is read: %s', (html) => {
  expect(read(html).text).toContain('The fact.');
});

test.each([
  styled('div > p:first-child { display: none }'),
  styled('@media screen { .a { display: none } }'),
  styled('@media (min-width: 1px) { .a { display: none } }'),
  styled('@media (max-width: 600px) { .a { display: none } } @media (min-width: 601px) { #b { display: none } }'),
  styled('.a { display: none } @media print { .a { display: block } }'),
  styled('.a { display: none } @media (min-width: 9000px) { .a { display: block } }'),
  styled('@supports (display: grid) { .a { & p { display: none } } }'),
  styled('.a { display: none !important }', '<p class="a" style="display: block">The fact.</p>'),
  styled('.md\\:off { DISPLAY: None /* why */ }', '<p class="md:off">The fact.</p>'),
  styled('.z { color: ; ]] } .a { display: none }'),
  styled('.a { font-size: 0 } .a p { font-size: 2em }'),
  styled('.a { opacity: 0 } .a p { opacity: 1 }'),
  styled('.a { opacity: 0; position: absolute; transition: opacity 1s }'),
  inline('visibility: hidden'),
  inline('position: absolute; left: -9999px'),
  inline('text-indent: -100em'),
  inline('height: 0; overflow: hidden'),
  inline('position: absolute; clip: rect(0, 0, 0, 0)'),
  inline('transform: scale(0)'),
  inline('font-size: 1px'),
  inline('color: #FFF'),
  inline('color: transparent'),
  `${LINKED}<p style="color: rgb(0, 0, 0); background: black">The fact.</p>`,
  `${LINKED}<div class="modal" aria-hidden="true">The fact.</div>`,
  '<p hidden>The fact.</p>',
  '<dialog>The fact.</dialog>',
  '<template><p>The fact.</p></template>',
  '<template id="B:0"></template><div hidden id="S:0">The fact.</div>',
  '<div hidden><template id="B:0"></template></div><div hidden id="S:0">The fact.</div><script>$RC("B:0","S:0")</script>',
  '<x-a><template shadowrootmode="open">No slot.</template><p>The fact.</p></x-a>',
  ...['color .2s', 'all .2s'].flatMap((transition) =>
    ['visibility: hidden', 'opacity: 0', 'height: 0; overflow: hidden', 'transform: scale(0)'].map((hiding) =>
      styled(`* { transition: ${transition} } .a { ${hiding} }`),
    ),
  ),
  inline('opacity: 0; transition: color .2s ease-in-out'),
  inline('height: 0; min-height: 0; overflow: hidden; transition: opacity 1s'),
  inline('opacity: 0; transform: none'),
  inline('opacity: 0; transform: translate3d(0, 0, 0)'),
  inline('visibility: hidden; transform: translateY(20px)'),
  styled('.a { color: #fff } .a::before { display: block }'),
  '<p style="text-indent: -9999px"><span style="text-indent: 0">The fact.</span></p>',
  styled('tbody td { display: none }', '<table><tr><td>The fact.</table>'),
  `${LINKED}<div style="font-size: 0"><p class="a">The fact.</p></div>`,
  '<title>Zoo</title><title>The fact.</title>',
  '<title hidden>The fact.</title>',
  '<div style="visibility: hidden"><title>The fact.</title></div>',
])('text that nobody sees is left out: %s', (html) => {
  const { text } = read(html);
  expect(text).toContain('Always here.');
  expect(text).not.toContain('The fact.');
});

test.each(['', '<html>', '<html><head>', '<head></head>'])('a page has a body after %j without its tag', (start) => {
  const css = 'html > body { background: #111 } p { color: #fff } body > .off { display: none }';
  const html = `${start}<title>Zoo</title><style>${css}</style><p>The fact.</p><p class="off">Lies.</p>`;
  expect(readHtml('/page.html', html).text).toBe('# Zoo\n\nThe fact.\n');
});

test('a streamed part takes the place of its fallback, and keeps its own line', () => {
  const page = read(`<!--$?--><template id="B:0"></template><p>Loading</p><!--/$-->
<p>Footer.</p>
<div hidden id="S:0"><p>First.</p><template id="P:1"></template></div>
<div hidden id="S:1"><p>Second.</p></div>
<script>$RS("S:1","P:1");$RC("B:0","S:0")</script>`);
  expect(page.text).toBe('Always here.\n\nFirst.\n\nSecond.\n\nFooter.\n');
  expect([0, 2, 4, 6].map((index) => page.placeOfLine(index).line)).toEqual([1, 3, 4, 2]);
});

test('a watched page gives a price once, as it is written for screen readers, and no menu', () => {
  const html = styled(
    '.spoken { clip: rect(0 0 0 0) }',
    '<nav>Sale</nav><span class="spoken">$9.99</span><span aria-hidden="true">$9<sup>99</sup></span>',
  );
  expect(htmlText(html).text).toBe('$9.99');
});

test('a page that leaves thousands of tags open is read', () => {
  expect(read(`${'<font>'.repeat(8000)}The fact.`).text).toContain('The fact.');
});

test('a page whose styles would take very long to match is refused', () => {
  const html = styled('[a]:not([b]) { display: none }'.repeat(20_000), '<i></i>'.repeat(100_000));
  expect(() => htmlText(html, 100)).toThrow('too many styles');
});

const toggle = (attributes) => `<button aria-controls="x" ${attributes}>Refunds</button>`;

test.each([
  [
    true,
    toggle('aria-expanded="false"') + styled('.a:not(.show) { display: none }', '<p id="x" class="a">The fact.</p>'),
  ],
  [true, `${toggle('role="tab"')}<div id="x" role="tabpanel" hidden><p>The fact.</p></div>`],
  [true, `${toggle('role="tab"')}<div id="x" style="background:#123"><p style="color:#fff">The fact.</p></div>`],
  [false, `${toggle('role="tab"')}<p id="x" style="font-size:0">The fact.</p>`],
  [false, `${toggle('aria-expanded="false"')}<dialog id="x">The fact.</dialog>`],
  [false, `${toggle('aria-expanded="false" hidden')}<p id="x" hidden>The fact.</p>`],
  [false, `${toggle('aria-expanded="false"')}<p id="y" hidden>The fact.</p>`],
  [false, `${toggle('aria-expanded="false"')}<div id="x" hidden><p hidden>The fact.</p></div>`],
  [false, `${toggle('aria-expanded="false"')}<p id="x" class="mobile-menu" hidden>The fact.</p>`],
])('a hidden section is read only if a visible button or tab opens it: %s for %s', (isRead, html) => {
  expect(read(html).text.includes('The fact.')).toBe(isRead);
});
