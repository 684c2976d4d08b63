/** Walks the line by the arrow keys: left and right along it, up and down among the last turn's actions. */
import type { PreflopTurn } from "../../core/api";

/** The words before the flop, then the flop as one word, then the words after it. */
export type Path = readonly string[];

export interface Standing {
  path: Path;
  /** The turn that is to act, and the one that led here. */
  next?: PreflopTurn;
  last?: PreflopTurn;
}

/** These have their own use for the arrow keys. */
const OWNERS = "input, select, textarea, pn-grid, .pn-scroll, [data-md-component=search]";

const starts = (path: Path, start: Path) => start.every((word, index) => path[index] === word);

export class Arrows {
  /** The longest line that passes through the present one, so that the right arrow undoes the left. */
  #walked: Path = [];

  see(path: Path): void {
    if (!starts(this.#walked, path)) this.#walked = path;
  }

  /** Where a key leads, if anywhere. */
  target(event: KeyboardEvent, { path, next, last }: Standing): Path | undefined {
    const from = event.target instanceof Element ? event.target : document.body;
    if (event.altKey || event.metaKey || event.ctrlKey || event.shiftKey || from.closest(OWNERS)) return;
    if (event.key === "ArrowLeft") return path.length ? path.slice(0, -1) : undefined;
    if (event.key === "ArrowRight") {
      const commonest = next?.options.toSorted((a, b) => (b.percent ?? 0) - (a.percent ?? 0))[0].word;
      const word = (starts(this.#walked, path) && this.#walked[path.length]) || commonest;
      return word ? [...path, word] : undefined;
    }
    // Anywhere else, these scroll the page.
    const by = from.closest(".pn-turns, .pn-solver-actions") && { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const other = by && last?.options[last.options.findIndex(({ word }) => word === last.chosen) + by];
    return other ? [...path.slice(0, -1), other.word] : undefined;
  }
}
