/** Ticks the steps that are passed, in the list that the page brings, and marks the next one. */
import { passedSteps } from "../../store/course";

class CourseSteps extends HTMLElement {
  #stop = () => {};

  connectedCallback(): void {
    this.#stop = passedSteps.watch(() => this.#tick());
    this.#tick();
  }

  disconnectedCallback(): void {
    this.#stop();
  }

  #tick(): void {
    const links = [...this.querySelectorAll("a")];
    const isPassed = (link: HTMLElement) => passedSteps.value.includes(link.dataset.step ?? "");
    const next = links.find((link) => !isPassed(link));
    for (const link of links) {
      link.classList.toggle("passed", isPassed(link));
      link.classList.toggle("next", link === next);
    }
  }
}

customElements.define("pn-course", CourseSteps);
