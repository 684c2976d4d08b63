/** Registers the service worker, says when the site is ready without a network, and offers updates. */
import { html, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import { prepareWarmStart } from "../core/python";
import { siteRoot } from "../core/site";
import { toast } from "../core/toast";
import { everyTabIdle, thisTabIdle } from "../core/work";
import { installsApart, stepsUrl } from "../store/moving";
import { LightElement } from "./element";

type Status = "off" | "unavailable" | "saving" | "failed" | "ready" | "updating";

/** Firefox ends a service worker that has had no event for about a minute, even while it installs. */
const NUDGE_MS = 10_000;
const UPDATING = "The update waits until no tab is importing, solving or in a trainer hand.";

let status: Status = "off";
let share = 0;
let withdrawOffer = () => {};
let installPrompt: (Event & { prompt(): void }) | undefined;

function announce(next: Status): void {
  status = next;
  for (const badge of document.querySelectorAll<OfflineBadge>("pn-offline")) badge.requestUpdate();
}

function install(): void {
  installPrompt?.prompt();
  installPrompt = undefined;
  announce(status);
}

@customElement("pn-offline")
export class OfflineBadge extends LightElement {
  override render() {
    const text = {
      off: "",
      unavailable: "This browser cannot keep the site for offline use here.",
      saving: `Saving for offline use… ${Math.round(100 * share)}%`,
      failed: "Could not save for offline use. Reload to try again.",
      ready: "Ready offline",
      updating: UPDATING,
    }[status];
    return html`<span class="pn-offline" data-status=${status}>${text}</span>
      ${installPrompt ? html`<button class="pn-link" @click=${install}>Install as an app</button>` : nothing}
      ${installsApart && status !== "off" ? html`<a href=${stepsUrl()}>Install as an app</a>` : nothing}`;
  }
}

async function update(registration: ServiceWorkerRegistration): Promise<void> {
  await everyTabIdle(() => {
    announce("updating");
    toast(UPDATING);
  });
  registration.waiting?.postMessage({ type: "SKIP_WAITING" });
}

/** Follows every install for as long as the tab is open, whoever began it and however the last one ended. */
function followInstalls(registration: ServiceWorkerRegistration): void {
  const offer = () => {
    if (!navigator.serviceWorker.controller) return;
    withdrawOffer();
    withdrawOffer = toast("A new version is ready.", {
      label: "Update",
      run: () => void update(registration),
    });
  };
  const follow = () => {
    const worker = registration.installing;
    worker?.addEventListener("statechange", () => {
      if (worker.state === "installed") offer();
      if (worker.state === "redundant" && status === "saving") announce("failed");
    });
  };
  if (registration.waiting) offer();
  follow();
  registration.addEventListener("updatefound", follow);
}

/** Saving waits for `first`, so that it does not slow the first answer. */
export async function startOffline(first?: Promise<unknown>): Promise<void> {
  if (!document.querySelector("meta[name=pn-app][data-offline]")) return;
  addEventListener("beforeinstallprompt", (event) => {
    installPrompt = event as typeof installPrompt;
    announce(status);
  });
  if (!navigator.serviceWorker) return announce("unavailable");

  let controlled = Boolean(navigator.serviceWorker.controller);
  announce(controlled ? "ready" : "saving");
  navigator.serviceWorker.addEventListener("message", ({ data }) => {
    if (data?.type !== "pn-saving" || status !== "saving") return;
    share = data.share;
    announce("saving");
  });
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    // The old build's files are gone, so every tab moves to the new one. Its state is in its address.
    if (controlled) return void thisTabIdle().then(() => location.reload());
    controlled = true;
    announce("ready");
    toast("Ready offline: every page and tool now works without a network.");
  });
  await first;
  try {
    const registration = await navigator.serviceWorker.register(new URL("sw.js", siteRoot));
    followInstalls(registration);
    if (registration.active) announce("ready");
    setInterval(() => registration.installing?.postMessage({ type: "pn-nudge" }), NUDGE_MS);
    navigator.serviceWorker.ready.then(prepareWarmStart).catch(() => {});
    // An installed app may stay open for days without loading a page.
    document.addEventListener("visibilitychange", () => registration.update().catch(() => {}));
  } catch {
    if (!controlled) announce("unavailable");
  }
}
