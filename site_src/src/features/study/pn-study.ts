/**
 * The study screen: one hand of any game, from the first seat to the river. `link.ts` lists its link's keys.
 *
 * Its own question is the one before the flop, which a shipped game answers at once. The rest are `Asked` after it.
 */
import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import type { Explored, Postflop, SolvedFlopSpot } from "../../core/api";
import { STREET_NAMES } from "../../core/constants";
import { ROUTE } from "../../core/navigation";
import { fetchPack } from "../../core/packs";
import { writeFragment } from "../../core/site";
import { splitCards } from "../../ui/cards";
import type { HandGrid } from "../../ui/grid";
import { CELL_NAMES } from "../../ui/grid-data";
import { pick } from "../../ui/table-form/prize-tool";
import type { Fields } from "../../ui/tool";
import { listen } from "../../ui/watch";
import { isHeadsUpFlop } from "../preflop/ending";
import { GAME_KEYS, gameRequest } from "../preflop/request";
import { acrossFlops } from "./across-flops";
import { postflopPane } from "./after-flop";
import { Arrows, type Standing } from "./arrows";
import { Asked } from "./asked";
import { preflopPane } from "./before-flop";
import "./compare";
import { closePopups, details, heading, help, summary } from "./frame";
import { GameTool } from "./game-tool";
import { type Depths, flopOf, fromFlopLink, handRequest, spotFields, words } from "./link";
import { type Pane, type Screen, TABS, type Tab } from "./pane";
import { progress } from "./progress";
import { centreTurn, strip } from "./strip";

const DOING: Record<Explored["stage"], string> = {
  unlocked: "Ranking the hands…",
  table: "Solving the table…",
  line: "Solving this line…",
  beside: "Solving the comparison…",
  done: "Working…",
};
/** These fields are not typed in a box of their own, so each gets a way out. */
const REPAIRS: Fields = {
  line: "Start the line again",
  lock: "Unlock all",
  locks: "Unlock all",
  add: "Remove the added moves",
  styles: "Remove the opponents",
  only: "Show all hands",
  decision: "Start from the first seat",
};
/** A street takes seconds to solve, so its sizes wait longer for more typing than other boxes do. */
const TYPING_PAUSE_MS = 500;

const isTab = (name = ""): name is Tab => name === "table" || Object.hasOwn(TABS, name);

@customElement("pn-study")
export class Study extends GameTool implements Screen {
  /** The names of the ready-made opponents, by their keys. */
  @property({ type: Object }) opponents: Record<string, string> = {};
  /** The flop library's. */
  @property({ type: Array }) spots: SolvedFlopSpot[] = [];
  @property({ type: Object }) depths: Depths = {};
  /** On the page that opens on a flop: its answer there. That page also reads the flop explorer's links. */
  @property({ type: Object }) flop?: Postflop;

  @state() private hovered = -1;

  #postflop = new Asked(this, "study.postflop");
  #details = new Asked(this, "study.preflop", true);
  #report = new Asked(this, "flop.show");
  #opening = new Asked(this, "study.open");
  #arrows = new Arrows();
  #isTyped = false;
  #hadFocus = false;
  #centred = "";

  constructor() {
    super();
    listen(this, window, "keydown", this.#onKey);
    listen(this, window, "click", (event) => closePopups(this, event));
  }

  get cell(): number {
    return this.hovered >= 0 ? this.hovered : CELL_NAMES.indexOf(this.fields.hand);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.flop) [this.#postflop.answer, this.#postflop.answered] = [this.flop, handRequest(this.example)];
  }

  protected override fromLink(link: Fields): Fields {
    return this.flop ? fromFlopLink(link, this.spots, this.depths) : super.fromLink(link);
  }

  protected override doing(): string {
    return DOING[this.current ? this.result.stage : "done"];
  }

  override set(changes: Fields): void {
    this.#isTyped = true;
    super.set(changes);
  }

  go(changes: Fields): void {
    this.#hadFocus = this.contains(document.activeElement);
    this.step(changes);
    this.#isTyped = false;
    // On a phone the kinds of hand are listed far below the grid that they change.
    if (changes.only) this.querySelector(".pn-study-grid")?.scrollIntoView({ block: "nearest" });
    // A tap needs no pause for more typing.
    if (this.phase === "working" && !this.current) void this.run();
  }

  /** Whether the answer before the flop is final. It may still wait for its comparison. */
  get #isSolved(): boolean {
    return this.current && !this.fields.decision && ["done", "beside"].includes(this.result.stage);
  }

  /** Whether the link has a flop, legible or not, and the line gets to one. */
  get #isDealt(): boolean {
    return Boolean(this.fields.flop) && isHeadsUpFlop(this.result.ending);
  }

  get #isOnFlop(): boolean {
    return this.#isDealt && this.#postflop.problem?.field !== "flop";
  }

  /** The latest answer after the flop, if it is for this pot and this flop. */
  get #onFlop(): Postflop | undefined {
    const { answer, answered } = this.#postflop;
    return this.#isOnFlop && flopOf(answered) === flopOf(handRequest(this.fields)) ? answer : undefined;
  }

  get #spot(): SolvedFlopSpot | undefined {
    const { shipped, line, locks } = this.result;
    const game = locks.length || this.fields.styles ? "" : shipped;
    return this.spots.find(
      ({ depth, preflop }) => this.depths[depth].game === game && preflop === line.join(","),
    );
  }

  get #tab(): Tab {
    const { tab, compare, lock, styles } = this.fields;
    return isTab(tab) ? tab : !this.#isOnFlop && (compare || lock || styles) ? "compare" : "hands";
  }

  /** A street that is still being solved has no answer, but the one before it has. */
  protected get portablePost(): string {
    const { line = [], portable = [] } = this.#onFlop ?? {};
    const post = words(this.fields.post).map((word, index) =>
      word === line[index] ? portable[index] : word,
    );
    return (this.#postflop.current?.portable ?? post).join(",");
  }

  protected override errorAt(key: string): string | undefined {
    const { problem } = this.#postflop;
    return super.errorAt(key) ?? (problem?.field === key ? problem.message : undefined);
  }

  protected override willUpdate(): void {
    const { fields, result } = this;
    this.#opening.ask(fields.decision ? { decision: fields.decision } : undefined);
    if (this.#opening.current) queueMicrotask(this.#open);
    const isSolved = this.#isSolved;
    const hand =
      isSolved && this.#isDealt && !this.isReport ? { ...handRequest(fields), only: fields.only } : undefined;
    this.#postflop.ask(hand, this.#isTyped ? TYPING_PAUSE_MS : 0);
    const here = { ...gameRequest(fields), line: fields.line, blockers: this.#tab === "blockers" };
    this.#details.ask(isSolved && result.decision && !this.isReport ? here : undefined);
    const spot = isSolved && this.isReport && this.#spot?.name;
    this.#report.ask(spot ? { spot, ...pick(fields, ["view", "at", "texture"]) } : undefined);
    this.#isTyped = false;
  }

  /** A graded decision's link becomes an ordinary one, and leaves no entry of its own in the history. */
  #open = (): void => {
    const opened = this.fields.decision && this.#opening.current;
    if (!opened) return;
    history.replaceState(null, "", `#${writeFragment(opened.fields)}`);
    dispatchEvent(new Event(ROUTE));
  };

  protected override firstUpdated(): void {
    new ResizeObserver(() => centreTurn(this)).observe(this.querySelector(".pn-turns") ?? this);
  }

  protected override updated(changed?: PropertyValues): void {
    super.updated(changed);
    this.#arrows.see(this.#standing);
    const place = `${this.result.seats.length} ${this.result.line} ${this.#onFlop?.line} ${this.#isOnFlop}`;
    if (place === this.#centred) return;
    this.#centred = place;
    centreTurn(this);
    // The button that was pressed may be gone, and the keyboard must not lose its place.
    if (this.#hadFocus && !this.contains(document.activeElement))
      this.querySelector<HTMLElement>("h2")?.focus({ preventScroll: true });
  }

  override render() {
    const pane = this.isReport ? undefined : this.#pane();
    // Before the flop, the tool itself blanks an answer that is out of date.
    const isOld =
      Boolean(this.fields.decision) || (this.#isOnFlop && this.current && !this.#postflop.current);
    return html`<div class="pn-study">
      <div class="pn-study-bar">${this.gameControls()} ${pane && summary(pane, isOld)} ${help()}</div>
      ${strip(this, this.#isOnFlop && !this.isReport, this.#onFlop)}
      ${pane ? this.#moment(pane, isOld) : this.#across()}
    </div>`;
  }

  #moment(own: Pane, isOld: boolean) {
    const pane = {
      ...own,
      tabs: { ...own.tabs, table: () => this.tableEditor(), save: () => this.saving() },
    };
    const part = (name: string, content: unknown) =>
      html`<div class="pn-study-${name} pn-result" ?inert=${isOld}>${content}</div>`;
    // A solve reports its progress many times a second, which does not change the grid.
    const grid = guard(
      [this.result, this.fields, this.#onFlop, this.#details.current, this.#isOnFlop],
      () => pane.grid,
    );
    const train = pane.train ? html`<a class="pn-button primary" href=${pane.train}>Train this</a>` : nothing;
    return html`${heading(pane, this.#status(), isOld)}
      <div class="pn-study-body" @pointerover=${this.#hover} @pointerleave=${this.#hover}>
        ${part("choices", pane.choices)} ${part("grid", grid)} ${part("views", html`${pane.views} ${pane.report} ${train}`)}
        ${details(pane, this.#tab, (tab) => this.set({ tab }), isOld)}
      </div>`;
  }

  #pane(): Pane {
    const answer = this.#onFlop;
    const compare = () =>
      this.#isOnFlop && !this.#postflop.current
        ? nothing
        : html`<pn-compare .screen=${this} .series=${this.series} .postflop=${answer}></pn-compare>`;
    const report = this.#spot
      ? html`<button class="pn-button" @click=${() => this.go({ view: "report" })}>All solved flops</button>`
      : nothing;
    if (this.#isOnFlop) return postflopPane(this, answer, { compare, report, refetch: this.#refetch });
    const flopError = this.errorAt("flop");
    return preflopPane(this, {
      details: this.#details,
      opponents: this.opponents,
      compare,
      flopError,
      report,
    });
  }

  #across() {
    const choose = (spot: SolvedFlopSpot) =>
      this.go({ ...pick({}, GAME_KEYS), ...spotFields(spot, this.depths), post: spot.start });
    const library = { spots: this.spots, spot: this.#spot, choose, refetch: this.#refetch };
    return this.#isSolved
      ? acrossFlops(this, this.#report, library)
      : html`${this.status()} ${this.#repair()}`;
  }

  #status() {
    if (this.fields.decision)
      return html`${progress(this.#opening, "Finding that decision…")} ${this.#repair()}`;
    if (!this.#isOnFlop || !this.#isSolved) return html`${this.status()} ${this.#repair()}`;
    const dealt = splitCards(this.fields.post ?? "").length;
    return html`${progress(this.#postflop, `Solving the ${STREET_NAMES[1 + Math.min(dealt, 2)]}…`)} ${this.#repair()}`;
  }

  #repair() {
    const key = (this.#opening.problem ?? this.problem ?? this.#postflop.problem)?.field ?? "";
    if (!Object.hasOwn(REPAIRS, key)) return nothing;
    const last = key === "line" ? this.result.line.join(",") : this.answeredFields[key];
    const now = this.fields[key] ?? "";
    const canGoBack = last && (key === "line" ? now.startsWith(`${last},`) : now !== last);
    return html`<div class="pn-row">
      ${canGoBack ? html`<button class="pn-button" @click=${() => this.go({ [key]: last })}>Take that back</button>` : nothing}
      <button class="pn-button" @click=${() => this.go({ [key]: "" })}>${REPAIRS[key]}</button>
    </div>`;
  }

  /** If it fails again, the answer says so. */
  #refetch = async (spot: string): Promise<void> => {
    await fetchPack(spot).catch(() => {});
    if (this.isConnected) await (this.isReport ? this.#report : this.#postflop).run();
  };

  #hover = (event: PointerEvent): void => {
    const grid = this.querySelector<HandGrid>(".pn-study-grid pn-grid");
    const isInside =
      event.type === "pointerover" && event.target instanceof Node && grid?.contains(event.target);
    const cell = isInside && event.pointerType === "mouse" ? grid?.indexOf(event.target) : undefined;
    // The gaps between the cells keep the last one.
    if (cell !== -1) this.hovered = cell ?? -1;
  };

  get #standing(): Standing {
    const { fields, result, current } = this;
    // While a line is on its way, the answer is still that of the last one.
    const isOnFlop = this.#isOnFlop && (current || words(fields.line).length === result.line.length);
    return { fields, isOnFlop, before: current ? result : undefined, after: this.#postflop.current };
  }

  #onKey = (event: KeyboardEvent): void => {
    closePopups(this, event);
    const changes = this.isReport ? undefined : this.#arrows.target(event, this.#standing);
    if (!changes) return;
    event.preventDefault();
    this.go(changes);
  };
}
