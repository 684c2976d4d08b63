/**
 * Changes page without reloading, so that Python keeps running.
 *
 * Material's own instant navigation needs a sitemap that matches the server's port and path. This does
 * not, so one build works wherever it is put.
 */
import { siteRoot } from "./site";

/** Fired on the window when the address or the page changes. */
export const ROUTE = "pn-route";

const CONTAINER = "[data-md-component=container]";
const appOf = (page: Document) => page.querySelector<HTMLMetaElement>("meta[name=pn-app]")?.content;
let shownPath = location.pathname;
let latest = 0;
let prepare = async (_page: Document): Promise<unknown> => undefined;

/** Null if it cannot be had, or is of another release. */
export async function fetchPage(url: URL): Promise<Document | null> {
  try {
    const response = await fetch(url.pathname);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!response.ok || appOf(page) !== appOf(document)) return null;
    await prepare(page);
    return page;
  } catch {
    return null;
  }
}

function show(page: Document): void {
  document.title = page.title;
  for (const selector of [CONTAINER, "[data-md-component=skip]", "[data-md-component=header-topic]"]) {
    const next = page.querySelector(selector);
    // The parser had scripts off, so it made elements of what is inside <noscript>.
    for (const hidden of next?.querySelectorAll("noscript") ?? []) hidden.remove();
    if (next) document.querySelector(selector)?.replaceWith(next);
  }
  shownPath = location.pathname;
  (window as { document$?: { next(page: Document): void } }).document$?.next(document);
  const main = document.querySelector("main");
  main?.setAttribute("tabindex", "-1");
  main?.focus({ preventScroll: true });
}

function closeOverlays(): void {
  for (const toggle of document.querySelectorAll<HTMLInputElement>("[data-md-toggle]:checked"))
    toggle.click();
}

/** Opens a page of this site. With `stay`, the window keeps its scroll position. */
export async function navigate(address: string | URL, { stay = false, record = true } = {}): Promise<void> {
  const url = new URL(address, location.href);
  const turn = ++latest;
  const page = url.pathname === shownPath ? undefined : await fetchPage(url);
  if (turn !== latest) return;
  if (page === null) return record ? location.assign(url) : location.reload();

  const left = scrollY;
  if (record) {
    history.replaceState({ scroll: left }, "");
    history.pushState(null, "", url);
  }
  if (page) show(page);
  closeOverlays();
  dispatchEvent(new Event(ROUTE));
  const anchor = document.getElementById(url.hash.slice(1));
  if (!record && page) requestAnimationFrame(() => scrollTo(0, history.state?.scroll ?? 0));
  else if (anchor) anchor.scrollIntoView();
  else if (record) scrollTo(0, stay ? left : 0);
}

function onClick(event: MouseEvent): void {
  const link = (event.target as Element).closest?.("a");
  const modified = event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link?.href || event.defaultPrevented || modified || link.target || link.hasAttribute("download"))
    return;
  const url = new URL(link.href);
  if (!url.href.startsWith(siteRoot.href) || !url.pathname.endsWith("/")) return;
  if (url.pathname === shownPath && document.getElementById(url.hash.slice(1))) {
    closeOverlays();
    return;
  }
  event.preventDefault();
  void navigate(url, { stay: Boolean(link.closest("[data-stay]")) });
}

/** `loadTools` runs the code of a page's tools before that page is shown, so that they are drawn with it. */
export function startNavigation(loadTools: typeof prepare): void {
  prepare = loadTools;
  // These outlive the page that their relative addresses were written for.
  for (const link of document.querySelectorAll<HTMLAnchorElement>(
    "header.md-header a[href], head link[href]",
  )) {
    if (link.rel !== "stylesheet") link.setAttribute("href", link.href);
  }
  addEventListener("click", onClick);
  addEventListener("popstate", () => void navigate(location.href, { record: false }));
}
