/** The product that a page declares for machines: in JSON-LD, in microdata and in Open Graph. */
import { DomUtils, parseDocument } from 'htmlparser2';
import type { Data } from '../../schemas/index.ts';
import { numbersIn, readingsOf } from '../shared/amounts.ts';
import { isObject } from '../shared/is-object.ts';
import { childElementsOf } from '../shared/markup/tree.ts';
import { collapse, type Element, type PageDocument } from './document.ts';

/** Prices that are not what one item costs anyone today. */
const OTHER_PRICE_TYPE = /strikethrough|listprice|msrp|srp|minimumadvertised|invoice|installment|downpayment/i;

interface Offer {
  /** Each value that its price can stand for. None if it has no price. */
  readings: number[];
  currency?: string;
  url?: string;
  availability?: string;
}

export interface Product {
  name?: string;
  offers: Offer[];
}

/** In schema.org, any property may have one value or several. */
const nodesIn = (value: unknown): Data[] => [value].flat(2).filter(isObject);

function textIn(value: unknown): string | undefined {
  const [first] = [value].flat();
  return typeof first === 'string' ? collapse(first) || undefined : undefined;
}

/** Shops write 0 where they have no price. */
function readingsIn(value: unknown): number[] {
  const readings =
    typeof value === 'number'
      ? [value]
      : numbersIn(textIn(value) ?? '')
          .slice(0, 1)
          .flatMap(readingsOf);
  return readings.filter((amount) => amount > 0);
}

function isCurrentPrice({ priceType, validForMemberTier, referenceQuantity }: Data): boolean {
  return !OTHER_PRICE_TYPE.test(textIn(priceType) ?? '') && !validForMemberTier && !referenceQuantity;
}

function offersIn(offer: Data): Offer[] {
  const nested = nodesIn(offer.offers).flatMap(offersIn);
  if (nested.length) return nested;
  const own = [offer.price ?? [offer.lowPrice, offer.highPrice]].flat().map((price) => ({ ...offer, price }));
  const specified = nodesIn(offer.priceSpecification).filter(isCurrentPrice);
  const priced: Data[] = own.some(({ price }) => readingsIn(price).length) ? own : [...own, ...specified];
  return priced.map(({ price, priceCurrency }) => ({
    readings: readingsIn(price),
    currency: textIn(priceCurrency ?? offer.priceCurrency),
    url: textIn(offer.url),
    availability: textIn(offer.availability),
  }));
}

/** Lists of items and related products are not searched, since they are not what the page is about. */
function productsIn(node: Data): Product[] {
  const isOffer = /Offer$/.test(textIn(node['@type']) ?? '') || node.price !== undefined;
  const ofVariants = nodesIn(node.hasVariant).flatMap((variant) => nodesIn(variant.offers));
  const offers = [...nodesIn(node.offers), ...ofVariants];
  if (!offers.length && isOffer) offers.push(node);
  if (!offers.length) return nodesIn([node['@graph'], node.mainEntity]).flatMap(productsIn);
  // JSON-LD is often written with HTML's escapes in it.
  const name = textIn(node.name);
  return [{ name: name && DomUtils.textContent(parseDocument(name)), offers: offers.flatMap(offersIn) }];
}

/** Line breaks inside strings are a common fault, and are mended. A script with any other fault declares nothing. */
function parseJsonLd(script: Element): Data[] {
  try {
    return nodesIn(JSON.parse(collapse(DomUtils.textContent(script))));
  } catch {
    return [];
  }
}

/** A microdata item, in the shape that JSON-LD would give it. */
function readItem(scope: Element, page: PageDocument): Data {
  const properties = new Map<string, unknown[]>([['@type', [scope.attribs.itemtype]]]);
  const visit = (element: Element): void => {
    const { itemprop, content, href } = element.attribs;
    const isItem = 'itemscope' in element.attribs;
    if (itemprop) {
      const link = itemprop === 'name' ? undefined : href;
      const value = isItem ? readItem(element, page) : (content ?? link ?? page.textOf(element).lines.join(' '));
      properties.set(itemprop, [...(properties.get(itemprop) ?? []), value]);
    }
    if (!isItem) childElementsOf(element).forEach(visit);
  };
  childElementsOf(scope).forEach(visit);
  return Object.fromEntries(properties);
}

function readOpenGraph(page: PageDocument): Product[] {
  const prefix = ['product:sale_price', 'product:price', 'og:price'].find((each) => page.meta(`${each}:amount`).length);
  if (!prefix) return [];
  const [currency] = page.meta(`${prefix}:currency`);
  const [availability] = [...page.meta('product:availability'), ...page.meta('og:availability')];
  const offers = page
    .meta(`${prefix}:amount`)
    .map((price) => ({ readings: readingsIn(price), currency, availability }));
  return [{ offers }];
}

/** Of several products, the one that the heading names. If none is, their offers are taken together. */
function chooseMain(products: Product[], heading: string | undefined): Product {
  const named = products.filter(({ name }) => heading && name?.toLowerCase() === heading.toLowerCase());
  const chosen = named.length ? named : products;
  const names = new Set(chosen.map(({ name }) => name).filter(Boolean));
  return { name: names.size === 1 ? [...names][0] : undefined, offers: chosen.flatMap(({ offers }) => offers) };
}

/** An address such as `?variant=2` picks one of a product's offers. */
function narrowToAddress(product: Product, address: string): Product {
  const { href, search } = new URL(address);
  const offers = product.offers.filter(({ url }) => url && URL.canParse(url, href) && new URL(url, href).href === href);
  return search && offers.length ? { ...product, offers } : product;
}

/** The page's main product as each of the three kinds of markup has it, in that order. */
export function declaredProducts(page: PageDocument, url: string): Product[] {
  const scripts = page.named('script').filter(({ attribs }) => /ld\+json/i.test(attribs.type ?? ''));
  const items = page.elements.filter(
    ({ attribs }) => 'itemscope' in attribs && (attribs.itemprop ?? 'mainEntity') === 'mainEntity',
  );
  const declarations = [
    scripts.flatMap(parseJsonLd).flatMap(productsIn),
    items.map((item) => readItem(item, page)).flatMap(productsIn),
    readOpenGraph(page),
  ];
  const heading = page.heading()?.text;
  return declarations
    .filter(({ length }) => length)
    .map((products) => narrowToAddress(chooseMain(products, heading), url));
}
