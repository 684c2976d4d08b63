/** Walks the line by the arrow keys: left and right along it, up and down among the last turn's actions. */
import type { Explored, Postflop, PreflopTurn } from "../../core/api";
import type { Fields } from "../../ui/tool";
import { words } from "./link";

/** The words before the flop, then "/" and the flop as one word, then the words after it. */
type Path = readonly string[];

export interface Standing {
  fields: Fields;
  isOnFlop: boolean;
  /** The answers before the flop and after it, once they are for these fields. */
  before?: Explored;
  after?: Postflop;
}

/** These have their own use for the arrow keys. */
const OWNERS = "input, select, textarea, pn-grid, .pn-scroll, [data-md-component=search]";

const starts = (path: Path, start: Path) => start.every((word, index) => path[index] === word);

function pathOf({ fields, isOnFlop, before, after }: Standing): Path {
  const line = before?.line ?? words(fields.line);
  return isOnFlop ? [...line, `/${fields.flop}`, ...(after?.line ?? words(fields.post))] : line;
}

function fieldsOf(path: Path): Fields {
  const deal = path.findIndex((word) => word.startsWith("/"));
  const [line, [flop = "/", ...post]] = deal < 0 ? [path, []] : [path.slice(0, deal), path.slice(deal)];
  return { line: line.join(","), flop: flop.slice(1), post: post.join(","), only: "", seat: "" };
}

/** The turn that is to act, or one that many words before it. */
function turnOf({ isOnFlop, before, after }: Standing, back = 0): PreflopTurn | undefined {
  const answer = isOnFlop ? after : before;
  return answer?.turns
    .flatMap((turn) => ("seat" in turn ? [turn] : []))
    .find(({ line }) => line.length === answer.line.length - back);
}

export class Arrows {
  /** The longest line that passes through the present one, so that the right arrow undoes the left. */
  #walked: Path = [];

  see(standing: Standing): void {
    const path = pathOf(standing);
    if (!starts(this.#walked, path)) this.#walked = path;
  }

  /** The fields that a key changes, if it leads anywhere. */
  target(event: KeyboardEvent, standing: Standing): Fields | undefined {
    const from = event.target instanceof Element ? event.target : document.body;
    if (event.altKey || event.metaKey || event.ctrlKey || event.shiftKey || from.closest(OWNERS)) return;
    const path = pathOf(standing);
    if (event.key === "ArrowLeft") return path.length ? fieldsOf(path.slice(0, -1)) : undefined;
    if (event.key === "ArrowRight") {
      const commonest = turnOf(standing)?.options.toSorted((a, b) => (b.percent ?? 0) - (a.percent ?? 0))[0]
        .word;
      const word = (starts(this.#walked, path) && this.#walked[path.length]) || commonest;
      return word ? fieldsOf([...path, word]) : undefined;
    }
    // Anywhere else, these scroll the page.
    const by = from.closest(".pn-turns, .pn-solver-actions") && { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const last = turnOf(standing, 1);
    const other = by && last?.options[last.options.findIndex(({ word }) => word === last.chosen) + by];
    return other ? fieldsOf([...path.slice(0, -1), other.word]) : undefined;
  }
}
