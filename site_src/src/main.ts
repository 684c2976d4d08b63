/** Runs on every page. A tool's code runs only where its element appears: `pn-icm` is pn-icm.ts of its feature. */
import { navigate, ROUTE, startNavigation } from "./core/navigation";
import { refreshPacks } from "./core/packs";
import { call, callPython, startPythonSoon } from "./core/python";
import { resumeAnalysis } from "./features/hands/load-analysis";
import "./features/home/course-link";
import "./features/home/live-chart";
import { welcomeToApp } from "./store/moving";
import { noticePlay } from "./store/returning";
import { tellOfCutImports } from "./store/unfinished";
import { startOffline } from "./ui/offline";
import "./ui/chart-page";
import "./ui/copy";
import "./ui/grid";
import "./ui/help";
import "./ui/pack-progress";
import "./ui/your-game";

/** Puts a notice in a tool's place. overrides/main.html defines it, for when this script is the one that fails. */
declare function showUnloaded(tool: Element): void;

const loadTools = (page: Document) =>
  Promise.all(
    [...page.querySelectorAll(".pn-tool > :not(:defined)")].map((tool) =>
      import(
        `./features/${tool.parentElement?.dataset.feature}/pn-${tool.localName.slice("pn-".length)}.ts`
      ).catch((error) => {
        console.error(error);
        showUnloaded(tool);
      }),
    ),
  );

const starting = document.querySelector(".pn-tool > [data-start]")
  ? startPythonSoon().catch(() => {})
  : undefined;

startNavigation(loadTools);
void loadTools(document);
addEventListener(ROUTE, () => loadTools(document));
void startOffline(starting).then(refreshPacks);
resumeAnalysis();
noticePlay();
void tellOfCutImports();
void welcomeToApp();

// For the console, the tests and the benchmarks.
Object.assign(window, { pocketnash: { call, callPython, navigate } });
