/** The home page's way into the course leads to the step that is next. */
import { ROUTE } from "../../core/navigation";
import { pageUrl } from "../../core/site";
import { nextStep, passedSteps } from "../../store/course";

function point(): void {
  const link = document.querySelector<HTMLAnchorElement>("a.pn-begin");
  if (!link) return;
  const next = nextStep(JSON.parse(link.dataset.steps ?? "[]"));
  if (next) [link.href, link.text] = [pageUrl(`start/${next[0]}/`), `Go on with the course: ${next[1]}`];
  else if (passedSteps.value.length)
    [link.href, link.text] = [pageUrl("train/"), "The course is done. Play hands"];
}

addEventListener(ROUTE, point);
point();
