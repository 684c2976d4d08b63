/**
 * The study screen: one hand of any game, from the first seat to the river. `link.ts` lists its link's keys.
 *
 * Its own question is the one before the flop, which a shipped game answers at once. The rest are `Asked` after it.
 */
import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import type { Explored, ExploreFields, Postflop, SolvedFlopSpot } from "../../core/api";
import { STREET_NAMES } from "../../core/constants";
import { ROUTE } from "../../core/navigation";
import { fetchPack } from "../../core/packs";
import { call } from "../../core/python";
import { settings } from "../../core/settings";
import { writeFragment } from "../../core/site";
import { splitCards } from "../../ui/cards";
import type { HandGrid } from "../../ui/grid";
import { CELL_NAMES } from "../../ui/grid-data";
import "../../ui/keep-offline";
import { splitList } from "../../ui/table-form/lists";
import { pick } from "../../ui/table-form/prize-tool";
import { SeatedTool } from "../../ui/table-form/seated-tool";
import type { Fields } from "../../ui/tool";
import { gamePicker, type Series } from "../preflop/games";
import { GAME_KEYS, gameRequest, PLAY_KEYS } from "../preflop/request";
import { type Box, rakeForm } from "../preflop/rules";
import { acrossFlops } from "./across-flops";
import { goTo, postflopPane } from "./after-flop";
import { Arrows, type Path } from "./arrows";
import { Asked } from "./asked";
import { preflopPane } from "./before-flop";
import "./compare";
import { closePopups, details, heading, help, summary } from "./frame";
import {
  type Depths,
  flopActions,
  flopOf,
  fromFlopLink,
  handRequest,
  POT_KEYS,
  spotFields,
  words,
} from "./link";
import { type Pane, type Screen, TABS, type Tab } from "./pane";
import { linkButton, progress } from "./progress";
import { centreTurn, dealColumn, turnColumn } from "./strip";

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
export class Study extends SeatedTool<"preflop.explore"> implements Screen {
  @property({ type: Array }) series: Series[] = [];
  @property({ type: Object }) rakes: Record<string, Fields> = {};
  /** The names of the ready-made opponents, by their keys. */
  @property({ type: Object }) opponents: Record<string, string> = {};
  /** The flop library's. */
  @property({ type: Array }) spots: SolvedFlopSpot[] = [];
  @property({ type: Object }) depths: Depths = {};
  /** On the page that opens on a flop: its answer there. That page also reads the flop explorer's links. */
  @property({ type: Object }) flop?: Postflop;

  /** The shipped game that was just chosen, while Python finds the line there. */
  @state() private coming = "";
  @state() private hovered = -1;

  readonly box: Box = (key, label, options) =>
    this.field(key, label, { error: this.#errorAt(key), ...options });

  #postflop = new Asked(this, "study.postflop");
  #details = new Asked(this, "study.preflop", true);
  #report = new Asked(this, "flop.show");
  #opening = new Asked(this, "study.open");
  #arrows = new Arrows();
  #isTyped = false;
  #hadFocus = false;
  #centred = "";

  get cell(): number {
    return this.hovered >= 0 ? this.hovered : CELL_NAMES.indexOf(this.fields.hand);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.flop) [this.#postflop.answer, this.#postflop.answered] = [this.flop, handRequest(this.example)];
    addEventListener("keydown", this.#onKey);
    addEventListener("click", this.#onClick);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener("keydown", this.#onKey);
    removeEventListener("click", this.#onClick);
  }

  protected override request(fields: Fields): ExploreFields {
    return { ...gameRequest(fields), ...pick(fields, ["line", "simple", "compare"]) };
  }

  protected override fromLink(link: Fields): Fields {
    if (this.flop) return fromFlopLink(link, this.spots, this.depths);
    const game = settings.value.game;
    const isKnown = this.series.some(({ games }) => games.some(({ key }) => key === game));
    return link === this.example && game && isKnown && game !== link.game ? { game } : link;
  }

  protected override doing(): string {
    return DOING[this.current ? this.result.stage : "done"];
  }

  /** Whatever belongs to a table, a pot or a flop is left behind with it. */
  override set(changes: Fields): void {
    const { fields } = this;
    const differs = (key: string) => key in changes && changes[key] !== (fields[key] ?? "");
    const [before, after] = [fields.stacks, changes.stacks];
    const isResized = before && after && splitList(before).length !== splitList(after).length;
    const isTurned = "straddle" in changes && !changes.straddle !== !fields.straddle;
    const isPasted = after && "line" in changes;
    const left = [
      ...(isResized || isTurned || isPasted ? ["line", "flop", ...PLAY_KEYS] : []),
      ...(["line", ...GAME_KEYS].some(differs) ? POT_KEYS : []),
      ...(differs("flop") ? ["ahead", "locks", "only"] : []),
    ];
    this.#isTyped = true;
    super.set({ ...pick({}, left), decision: "", ...changes });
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

  get #isOnFlop(): boolean {
    const { ending } = this.result;
    const isDealt = this.fields.flop && this.#postflop.problem?.field !== "flop";
    return Boolean(isDealt) && ending?.kind === "flop" && ending.seats.length === 2;
  }

  get #isReport(): boolean {
    return this.fields.view === "report";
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

  #errorAt(key: string): string | undefined {
    return (
      this.errorAt(key) ??
      (this.#postflop.problem?.field === key ? this.#postflop.problem.message : undefined)
    );
  }

  protected override willUpdate(): void {
    const { fields, result } = this;
    this.#opening.ask(fields.decision ? { decision: fields.decision } : undefined);
    if (this.#opening.current) queueMicrotask(this.#open);
    const isSolved = this.#isSolved;
    const isDealt = fields.flop && result.ending?.kind === "flop" && result.ending.seats.length === 2;
    const hand =
      isSolved && isDealt && !this.#isReport ? { ...handRequest(fields), only: fields.only } : undefined;
    this.#postflop.ask(hand, this.#isTyped ? TYPING_PAUSE_MS : 0);
    const here = { ...gameRequest(fields), line: fields.line, blockers: this.#tab === "blockers" };
    this.#details.ask(isSolved && result.decision && !this.#isReport ? here : undefined);
    const spot = isSolved && this.#isReport && this.#spot?.name;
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

  protected override updated(changed?: PropertyValues): void {
    super.updated(changed);
    this.#arrows.see(this.#path);
    const strip = this.querySelector<HTMLElement>(".pn-turns");
    const place = `${this.result.seats.length} ${this.result.line} ${this.#onFlop?.line} ${this.#isOnFlop}`;
    if (!strip || place === this.#centred) return;
    this.#centred = place;
    centreTurn(strip);
    // The button that was pressed may be gone, and the keyboard must not lose its place.
    if (this.#hadFocus && !this.contains(document.activeElement))
      this.querySelector<HTMLElement>("h2")?.focus({ preventScroll: true });
  }

  override render() {
    const pane = this.#isReport ? undefined : this.#pane();
    // Before the flop, the tool itself blanks an answer that is out of date.
    const isOld =
      Boolean(this.fields.decision) || (this.#isOnFlop && this.current && !this.#postflop.current);
    return html`<div class="pn-study">
      <div class="pn-study-bar">
        ${this.#picker()}
        <button class="pn-button" aria-label="Edit table" aria-pressed=${this.#tab === "table"} @click=${this.#edit}>Edit<span> table</span></button>
        ${pane && summary(pane, isOld)} ${help()}
      </div>
      ${this.#strip()} ${pane ? this.#moment(pane, isOld) : this.#across()}
    </div>`;
  }

  #strip() {
    const { turns, line, ending, pot } = this.result;
    const toLine = (to: string[]) =>
      this.go({ line: to.join(","), seat: "", ...(this.#isReport && { view: "" }) });
    const before = turns.map((turn) => turnColumn(turn, turn.line.length === line.length, toLine));
    const answer = this.#isReport ? undefined : this.#onFlop;
    const pickFlop = () => this.go({ flop: "", view: "", post: flopActions(this.fields.post) });
    const card = this.#isOnFlop && !this.#isReport ? (answer?.flop ?? this.fields.flop) : "";
    const hasFlop = ending?.kind === "flop" && ending.seats.length === 2;
    let street = 1;
    const after = answer?.turns.map((turn) =>
      "card" in turn
        ? dealColumn(STREET_NAMES[++street], turn, () => goTo(this)(turn.line))
        : turnColumn(turn, turn.chosen === null, goTo(this)),
    );
    return html`<div class="pn-turns pn-result" role="group" aria-label="The betting" ?inert=${Boolean(this.fields.decision)}>
      ${before} ${hasFlop ? dealColumn("flop", { card, pot }, pickFlop) : nothing} ${after}
    </div>`;
  }

  #moment(own: Pane, isOld: boolean) {
    const pane = { ...own, tabs: { ...own.tabs, table: () => this.#table(), save: () => this.#saving() } };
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
    const flopError = this.#errorAt("flop");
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

  #picker() {
    const { stacks, game } = this.fields;
    const { shipped, seats } = this.result;
    const depth = Math.min(...seats.map(({ stack_bb }) => stack_bb));
    const key = this.coming || (stacks ? "" : game || shipped);
    return gamePicker(this.series, key, depth, (to) => this.#choose(to), this.#edit);
  }

  /** The line comes along, as far as the other game has it. One that was at fault is left behind. */
  async #choose(game: string): Promise<void> {
    const post = this.#postflop.current?.portable.join(",") ?? "";
    this.coming = game;
    const { line } = !this.fields.line
      ? { line: [] }
      : await call("preflop.carry", { ...this.request(this.fields), to: game }).catch(() => ({ line: [] }));
    if (this.coming !== game || !this.isConnected) return;
    this.coming = "";
    const tab = this.#tab === "table" ? "" : this.fields.tab;
    this.go({ ...pick({}, GAME_KEYS), game, line: line.join(","), post, tab: tab ?? "" });
  }

  /** The same game, written out. */
  #edit = async (): Promise<void> => {
    const { fields } = this;
    const view: Fields = this.#isReport ? { view: "" } : {};
    if (fields.stacks) this.set({ tab: this.#tab === "table" ? "" : "table", ...view });
    else if (this.current)
      this.go({
        game: "",
        stack: "",
        ...this.result.fields,
        ...pick(fields, ["flop", ...POT_KEYS]),
        tab: "table",
        ...view,
      });
    // The first edit then finds the solver loaded. A failure shows with that question.
    call("preflop.explore", { stacks: [9, 9] }, { background: true }).catch(() => {});
    this.requestUpdate();
    await this.updateComplete;
    this.querySelector("[data-tab=table]")?.scrollIntoView({ block: "nearest" });
  };

  #table() {
    if (!this.fields.stacks) return html`<p class="pn-note">${linkButton("Edit this table", this.#edit)}</p>`;
    const names = this.seatNames;
    const chosen = Math.max(names.indexOf(this.fields.seat), 0);
    const choose = (seat: number) => this.set({ seat: names[seat] });
    return html`<div class="pn-study-table">
      ${this.tableForm(chosen, choose, () => ({ caption: "" }), rakeForm(this, this.box, this.rakes))}
      ${this.pasteForm("preflop.paste")}
    </div>`;
  }

  #saving() {
    return html`<div class="pn-row">${this.linkButtons()}</div>
      ${this.savedSpots("preflop", () => scrollTo(0, 0))}
      <div class="pn-form">${this.field("line", "The line before the flop, as text", { placeholder: "fold fold raise:3 call", wide: true })}</div>
      <pn-keep-offline></pn-keep-offline>`;
  }

  /** If it fails again, the answer says so. */
  #refetch = async (spot: string): Promise<void> => {
    await fetchPack(spot).catch(() => {});
    if (this.isConnected) await (this.#isReport ? this.#report : this.#postflop).run();
  };

  #hover = (event: PointerEvent): void => {
    const grid = this.querySelector<HandGrid>(".pn-study-grid pn-grid");
    const isInside =
      event.type === "pointerover" && event.target instanceof Node && grid?.contains(event.target);
    const cell = isInside && event.pointerType === "mouse" ? grid?.indexOf(event.target) : undefined;
    // The gaps between the cells keep the last one.
    if (cell !== -1) this.hovered = cell ?? -1;
  };

  get #path(): Path {
    const { line, flop, post } = this.fields;
    const before = this.current ? this.result.line : words(line);
    const isOnFlop = this.#isOnFlop && before.length === this.result.line.length;
    return isOnFlop ? [...before, `/${flop}`, ...(this.#postflop.current?.line ?? words(post))] : before;
  }

  #onKey = (event: KeyboardEvent): void => {
    closePopups(this, event);
    if (this.#isReport) return;
    const answer = this.#isOnFlop ? this.#postflop.current : this.current ? this.result : undefined;
    const turns = answer?.turns.flatMap((turn) => ("seat" in turn ? [turn] : []));
    const turnAt = (length: number) => turns?.find(({ line }) => line.length === length);
    const length = answer?.line.length ?? 0;
    const path = this.#arrows.target(event, {
      path: this.#path,
      next: turnAt(length),
      last: turnAt(length - 1),
    });
    if (!path) return;
    event.preventDefault();
    const deal = path.findIndex((word) => word.startsWith("/"));
    const [line, [flop = "/", ...post]] = deal < 0 ? [path, []] : [path.slice(0, deal), path.slice(deal)];
    this.go({ line: line.join(","), flop: flop.slice(1), post: post.join(","), only: "", seat: "" });
  };

  #onClick = (event: Event): void => closePopups(this, event);
}
