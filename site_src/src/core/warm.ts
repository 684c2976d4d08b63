/** Where the snapshot of worker/warm.ts is kept, beside the unpacked archives. Pages and workers share this. */

const root = new URL("../../", import.meta.url);

export const UNPACKED = `pocketnash-unpacked-${root.pathname}`;
export const WARM_SNAPSHOT = new URL("warm.unpacked", import.meta.url).href;
