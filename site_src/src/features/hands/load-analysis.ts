/** The analysis starts only when there is work. */
import { analysisState } from "./analysis-state";

/** Lets a page load and answer before the analysis starts Python. */
const RESUME_AFTER_MS = 3000;

export const loadAnalysis = async () => (await import("./analysis")).analysis;

export function resumeAnalysis(): void {
  const resume = async () => {
    const { paused, request } = analysisState.value;
    if (request && !paused) (await loadAnalysis()).start();
  };
  setTimeout(resume, RESUME_AFTER_MS);
  analysisState.watch(resume);
}
