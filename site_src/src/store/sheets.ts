/** Decisions in the compact form that Python reports on: a sheet for each block of hands. */
import { call } from "../core/python";
import type { DigestOptions, Keyed } from "./collection";
import { imported, played } from "./collections";

/** The number is the version of the layout in pycore/trainer/history/sheet.py. */
const DIGEST = "sheet-1";

/** What Leaks reads of one. */
export interface ImportedHand extends Keyed {
  record: {
    hero: number | null;
    tournament: string | null;
    site: string;
    time: string;
    players: { cards?: string }[];
    boards: string[];
  };
  review?: { decisions?: object[] };
}

const sheet = (hands: object[]) => call<object>("history.sheet", { hands });

export const playedSheets = (options?: DigestOptions) => played.digests(DIGEST, sheet, options);

/** A hand without a hero is somebody else's play. */
const own = ({ key, record, review }: ImportedHand) =>
  typeof record?.hero === "number" && review?.decisions
    ? [
        {
          key,
          drill: { drill: record.tournament === null ? "cash" : "tournament" },
          decisions: review.decisions,
        },
      ]
    : [];

export const importedSheets = (options?: DigestOptions) =>
  imported.digests(DIGEST, (hands) => sheet((hands as ImportedHand[]).flatMap(own)), options);
