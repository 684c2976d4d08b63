/** What every tab and page must know of the analysis. */
import { SUMMARY_RULES } from "../../core/constants";
import { isRecord, Stored } from "../../core/storage";

export interface AnalysisState {
  paused: boolean;
  /** Changes each time that hands are given for analysis, and is empty when none wait. */
  request: string;
}

export const analysisState = new Stored<AnalysisState>("analysis", {
  label: "The state of the analysis",
  /** It rises with the rules of grading, which sends the stored hands back for analysis. */
  version: SUMMARY_RULES,
  initial: { paused: false, request: "" },
  read(content, version) {
    if (!isRecord(content)) return undefined;
    return {
      paused: Boolean(content.paused),
      request: version < SUMMARY_RULES ? "regrade" : String(content.request ?? ""),
    };
  },
});
