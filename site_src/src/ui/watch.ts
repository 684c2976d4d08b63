import type { ReactiveControllerHost } from "lit";
import type { Stored } from "../core/storage";

/** Draws an element again whenever a stored value changes. Call it in the element's constructor. */
export function redrawOnChange<Value>(host: ReactiveControllerHost, stored: Stored<Value>): void {
  let stop = () => {};
  host.addController({
    hostConnected() {
      stop = stored.watch(() => host.requestUpdate());
    },
    hostDisconnected: () => stop(),
  });
}

/** Listens for as long as an element is on the page, with the element as `this`. Call it in the constructor. */
export function listen<Kind extends Event>(
  host: ReactiveControllerHost,
  target: EventTarget,
  type: string,
  listener: (event: Kind) => unknown,
): void {
  const bound = listener.bind(host) as EventListener;
  host.addController({
    hostConnected: () => target.addEventListener(type, bound),
    hostDisconnected: () => target.removeEventListener(type, bound),
  });
}
