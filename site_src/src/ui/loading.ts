import type { ReactiveControllerHost } from "lit";

/**
 * Runs `load` whenever an element comes onto the page, and aborts it when the element leaves.
 * `onTrouble` gets the message of any other failure. Call it in the constructor.
 */
export function loadWhileShown(
  host: ReactiveControllerHost,
  load: (signal: AbortSignal) => Promise<void>,
  onTrouble: (message: string) => void,
): void {
  let job: AbortController | undefined;
  host.addController({
    hostConnected() {
      job = new AbortController();
      const { signal } = job;
      load.call(host, signal).catch((error: Error) => signal.aborted || onTrouble(error.message));
    },
    hostDisconnected: () => job?.abort(),
  });
}
