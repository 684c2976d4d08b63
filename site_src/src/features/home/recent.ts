/** What the home page knows of the latest play. Python is asked only if the hands or the scale have changed. */
import type { LastSitting, RecentImports, RecentTraining, WorstHand } from "../../core/api";
import { call } from "../../core/python";
import { settings } from "../../core/settings";
import { imported, played } from "../../store/collections";
import { recall } from "../../store/recall";
import { playedSheets } from "../../store/sheets";
import { importedSheets } from "../hands/leak-sheets";
import { showsSamples } from "../hands/samples";
import { type Glance, importedGlances, playedGlances } from "../trainer/history/hand-rows";

export type Sitting = Omit<LastSitting, "worst"> & { worst: (WorstHand & { glance?: Glance })[] };
export type Trained = Omit<RecentTraining, "sitting"> & { sitting?: Sitting };
export type Imported = Omit<RecentImports, "sitting"> & { sitting?: Sitting; samples: boolean };

async function withGlances(
  sitting: LastSitting | null,
  look: typeof playedGlances,
): Promise<Sitting | undefined> {
  if (!sitting) return undefined;
  const glances = await look(sitting.worst.map(({ hand }) => hand));
  return { ...sitting, worst: sitting.worst.map((hand, index) => ({ ...hand, glance: glances[index] })) };
}

/** Nothing if no hand has been played. `meanwhile` takes the last answer, if that is out of date. */
export async function recentTraining(meanwhile: (last: Trained) => void, signal: AbortSignal) {
  if (!(await played.revision())) return undefined;
  const { scale } = settings.value;
  const work = async (): Promise<Trained> => {
    const found = await call("today.training", { sheets: await playedSheets({ signal }), scale }, { signal });
    return { ...found, sitting: await withGlances(found.sitting, playedGlances) };
  };
  return recall("today training", { hands: played, question: null, given: scale, work, meanwhile, signal });
}

/** The same for imported hands. */
export async function recentImports(meanwhile: (last: Imported) => void, signal: AbortSignal) {
  if (!(await imported.revision())) return undefined;
  const { scale } = settings.value;
  const work = async (): Promise<Imported> => {
    const found = await call(
      "today.imports",
      { sheets: await importedSheets({ signal }), scale },
      { signal },
    );
    return {
      ...found,
      sitting: await withGlances(found.sitting, importedGlances),
      samples: await showsSamples(),
    };
  };
  return recall("today imports", { hands: imported, question: null, given: scale, work, meanwhile, signal });
}
