/** Runs on every page. A tool's code loads only where its element appears: `pn-icm` is tools/icm.ts. */
import { navigate, ROUTE, startNavigation } from "./core/navigation";
import { startOffline } from "./core/offline";
import { refreshPacks } from "./core/packs";
import { call, startPython } from "./core/python";
import { resumeAnalysis } from "./hands/analysis-state";
import "./ui/chart-page";
import "./ui/copy";
import "./ui/grid";

function loadTools(): void {
  for (const { localName } of document.querySelectorAll(".pn-tool > :not(:defined)")) {
    void import(`./tools/${localName.slice("pn-".length)}.ts`);
  }
}

const starting = document.querySelector(".pn-tool > [data-start]")
  ? startPython().catch(() => {})
  : undefined;

startNavigation();
loadTools();
addEventListener(ROUTE, loadTools);
void startOffline(starting).then(refreshPacks);
resumeAnalysis();

// For the console, the tests and the benchmarks.
Object.assign(window, { pocketnash: { call, navigate } });
