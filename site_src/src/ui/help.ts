/** A link to a heading behind a page's "?" opens it. The "?" itself is site_src/templates/help.html. */
import { ROUTE } from "../core/navigation";

function reveal(): void {
  const heading = document.getElementById(location.hash.slice(1));
  const help = heading?.closest<HTMLDetailsElement>("details.pn-help");
  if (!help || help.open) return;
  help.open = true;
  heading?.scrollIntoView();
}

addEventListener(ROUTE, reveal);
reveal();
