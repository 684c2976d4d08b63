/** Decisions in the compact form that Python scores: a sheet for each block of hands. */
import { call } from "../core/python";
import type { Collection, DigestOptions, Keyed } from "./collection";

/** Python's, and opaque here. */
export type Sheet = object;

export const sheetsOf = <Item extends Keyed>(hands: Collection<Item>, options?: DigestOptions) =>
  hands.digests<Sheet>("sheet-1", (block) => call("history.sheet", { hands: block }), options);
