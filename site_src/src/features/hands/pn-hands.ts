/** The Hands page: importing, the list with its filters, and one hand when the address names or holds it. */

import { html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { SAMPLE_SITE } from "../../core/constants";
import { navigate, ROUTE } from "../../core/navigation";
import { Problem } from "../../core/python";
import { settings } from "../../core/settings";
import { pageUrl, readFragment, writeFragment } from "../../core/site";
import { analysis } from "./analysis";
import { analysisState } from "./analysis-state";
import { activeFilters, type FilterForm, filterForm } from "./filter-form";
import { levelReader, ORDERS } from "./filters";
import "./hand-tasks";
import "./hand-view";
import "./import-panel";
import "./shared-hand";
import { StorageBlocked } from "../../store/database";
import { emptyAppHint } from "../../store/moving";
import { handNotes, type Note, notes } from "../../store/notes";
import { recall } from "../../store/recall";
import { LightElement } from "../../ui/element";
import { type Choice, selectField } from "../../ui/fields";
import { type Figure, figures } from "../../ui/figures";
import { counted, num, pct, short } from "../../ui/format";
import type { Fields } from "../../ui/tool";
import { listen, onChange, redrawOnChange } from "../../ui/watch";
import { importer } from "./importer";
import { noteLine, noteSearch } from "./noted";
import { rowLink } from "./rows";
import { hands, Stage } from "./store";
import { Survey, survey } from "./survey";
import { usualGame } from "./usual-game";

interface About {
  formats: string;
  seats: string[];
  reports: [title: string, path: string][];
  /** The names of the levels, by scale. */
  grades: Record<string, string[]>;
}

const PAGE = 30;
const TYPING_PAUSE_MS = 200;
/** A survey takes time from the analysis, so meanwhile the list rests this long for each stored hand. */
const REST_MS = 0.15;
const SORTS = [...ORDERS].map(([key, [label]]): Choice => [key, label]);

@customElement("pn-hands")
export class HandsPage extends LightElement {
  @property({ type: Object }) about!: About;

  /** The filters and the order. */
  @state() private fields: Fields = {};
  @state() private opened: { key?: string; at?: number; shared?: string } = {};
  @state() private notes = new Map<string, Note>();
  @state() private found?: Survey;
  @state() private problem?: Problem;
  @state() private blocked?: StorageBlocked;
  @state() private sorting?: number;
  @state() private panel: "" | "import" | "filters" = "";

  #most = PAGE;
  #path = "";
  #job?: AbortController;
  #timer = 0;
  #isStale = false;
  #stopWatching = () => {};

  constructor() {
    super();
    redrawOnChange(this, settings);
    redrawOnChange(this, analysisState);
    onChange(this, [notes], () => this.#refreshLater());
    listen(this, analysis, "change", () => this.requestUpdate());
    listen(this, importer, "change", () => importer.busy || this.#refresh());
    listen(this, this, "pn-done", () => this.#refresh());
    listen(this, window, ROUTE, this.#followAddress);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#path = location.pathname;
    this.#stopWatching = hands.watch(() => this.#refreshLater());
    this.#followAddress();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopWatching();
    this.#halt();
  }

  override render() {
    const { found, panel, about, opened, blocked } = this;
    if (opened.shared) return this.#shared(opened.shared);
    if (blocked) return html`<p class="pn-error" role="alert">${blocked.message}</p>`;
    const close = () => {
      this.#show("");
      if (this.fields.site === SAMPLE_SITE) this.#set({ site: "" });
    };
    return html`${opened.key || !found?.stored ? nothing : this.#toolbar()}
      <pn-import formats=${about.formats} .open=${!opened.key && (panel === "import" || (found ? !found.stored : Boolean(this.problem)))}
        .offersSamples=${!found?.sites.has(SAMPLE_SITE)} ?hidden=${Boolean(opened.key) && !importer.busy} 
        @pn-importing=${() => opened.key && navigate(this.#address())} @pn-imported=${close}
        @pn-samples=${() => navigate(pageUrl("hands/", { site: SAMPLE_SITE }))}></pn-import>
      ${opened.key ? this.#hand(opened.key) : this.#list()}`;
  }

  #toolbar() {
    const isOpen = this.panel === "import";
    const game = this.fields.game || this.#firstGame();
    return html`<button class="pn-button primary pn-hand-import" aria-expanded=${isOpen}
        @click=${() => this.#show(isOpen ? "" : "import")}>Import</button>
      <nav class="pn-chips pn-reports" aria-label="Your hands">
        ${this.about.reports.map(([title, path]) => html`<a href=${pageUrl(path.replace("from=cash", `from=${game}`))} aria-current=${path === "hands/" ? "page" : nothing}>${title}</a>`)}
      </nav>`;
  }

  /** The player's own, if any graded hand is of it. */
  #firstGame(): string {
    const { games, stakes } = this.found ?? new Survey();
    return !stakes.size || (usualGame() === "tournament" && games.tournament) ? "tournament" : "cash";
  }

  #hand(key: string) {
    const rows = this.found?.rows ?? [];
    const place = rows.findIndex((row) => row.key === key);
    const link = (label: string, step: number) =>
      place >= 0 && rows[place + step]
        ? html`<a class="pn-button" href=${this.#address(rows[place + step].key)}>${label}</a>`
        : nothing;
    return html`<div class="pn-row pn-hand-links">
        <a href=${this.#address()}>‹ The list</a>${link("Previous hand", -1)}${link("Next hand", 1)}
      </div>
      ${keyed(key, html`<pn-hand key=${key} .at=${this.opened.at} @pn-deleted=${() => navigate(this.#address())}></pn-hand>`)}`;
  }

  #shared(link: string) {
    return html`<div class="pn-row pn-hand-links"><a href=${pageUrl("hands/")}>‹ Your hands</a></div>
      ${keyed(link, html`<pn-shared-hand link=${link}></pn-shared-hand>`)}`;
  }

  #list() {
    const { found, fields, problem, about } = this;
    const trouble = problem && (problem.field !== "cards" || this.panel !== "filters") ? problem.message : "";
    const status = html`${trouble ? html`<p class="pn-error" role="alert">${trouble}</p>` : nothing}
      ${this.sorting === undefined ? nothing : html`<div class="pn-status"><progress aria-label="Progress" value=${this.sorting}></progress> Sorting your hands…</div>`}`;
    if (!found?.stored) return html`${status} ${found ? emptyAppHint() : nothing}`;
    const grades = about.grades[settings.value.scale] ?? about.grades.ev;
    const form: FilterForm = { fields, found, problem, grades, seats: about.seats, set: this.#set };
    const isOpen = this.panel === "filters";
    const levelOf = levelReader();
    return html`<pn-hero-choice .found=${found}></pn-hero-choice>
      <pn-sample-notice .found=${found} .shown=${fields.site === SAMPLE_SITE}></pn-sample-notice>
      ${figures(headline(found))} ${this.#analysis(found)}
      <div class="pn-hand-order">
        <button class="pn-button" aria-expanded=${isOpen} @click=${() => this.#show(isOpen ? "" : "filters")}>Filters</button>
        ${selectField("Sort by", fields.sort ?? "", SORTS, (sort) => this.#set({ sort }), { name: "sort" })}
      </div>
      ${isOpen ? filterForm(form) : nothing} ${activeFilters(form)}
      ${noteSearch(this.notes, fields, this.#set)} ${status}
      <ol class="pn-hand-list" aria-label="Hands">
        ${found.rows.map((row) => [rowLink(row, this.#address(row.key), levelOf(row), grades), noteLine(this.notes.get(row.key))])}
      </ol>
      ${found.matching ? nothing : html`<p>No hand passes these filters.</p>`}
      ${
        found.matching > found.rows.length
          ? html`<p class="pn-hint">${num(found.rows.length)} of ${num(found.matching)} shown.
            <button class="pn-button" @click=${this.#showMore}>Show more</button></p>`
          : nothing
      }
      <pn-hand-tasks .fields=${fields} .found=${found}></pn-hand-tasks>`;
  }

  #analysis({ stored, stages }: Survey) {
    if (stages[Stage.done] === stored) return nothing;
    const { paused } = analysisState.value;
    const [fresh, begun] = stages;
    const left = fresh
      ? `${counted(fresh, "hand")} to grade before the flop`
      : `${counted(begun, "hand")} to solve`;
    const share = 1 - (fresh || begun) / stored;
    return html`<div class="pn-status pn-analysis">
      <progress aria-label="Analysis" value=${share}></progress>${paused ? "Paused" : "Analysing"}: ${left}
      <button class="pn-link" @click=${() => analysis.pause(!paused)}>${paused ? "Resume" : "Pause"}</button>
      ${
        analysis.trouble
          ? html`<span class="pn-error" role="alert">${analysis.trouble}</span>
            <button class="pn-link" @click=${() => analysis.wake()}>Try again</button>`
          : nothing
      }
    </div>`;
  }

  #show(panel: HandsPage["panel"]): void {
    this.panel = panel;
  }

  #address(hand = ""): string {
    return pageUrl("hands/", { ...this.fields, hand });
  }

  #set = (changes: Fields): void => {
    this.fields = { ...this.fields, ...changes };
    this.#most = PAGE;
    history.replaceState(null, "", this.#address());
    this.#refresh("cards" in changes || "note" in changes ? TYPING_PAUSE_MS : 0);
  };

  #showMore = (): void => {
    this.#most *= 2;
    this.#refresh();
  };

  #followAddress(): void {
    if (location.pathname !== this.#path) return;
    const { hand: key, at, shared, ...fields } = readFragment() ?? {};
    const isSame = this.found && writeFragment(fields) === writeFragment(this.fields);
    const left = this.opened.key;
    this.opened = { key, at: at ? Number(at) : undefined, shared };
    this.fields = fields;
    if (!isSame) this.#most = PAGE;
    const isLast = key && this.found?.rows[this.#most - 1]?.key === key;
    if (isLast) this.#showMore();
    else if (!isSame || !key) this.#refresh();
    if (left && !key) void this.updateComplete.then(() => this.#returnTo(left));
  }

  #returnTo(key: string): void {
    const link = this.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`);
    link?.focus({ preventScroll: true });
    link?.scrollIntoView({ block: "center" });
  }

  /** Changes come in bursts, and a survey of many hands takes a while. */
  #refreshLater(): void {
    if (importer.busy || this.opened.key) return;
    const isAnalysing = analysisState.value.request && !analysisState.value.paused;
    if (this.#job) this.#isStale = true;
    else this.#refresh(TYPING_PAUSE_MS + REST_MS * (isAnalysing ? (this.found?.stored ?? 0) : 0));
  }

  #refresh(delay = 0): void {
    this.#halt();
    const job = new AbortController();
    this.#job = job;
    this.#timer = setTimeout(() => this.#survey(job.signal), delay);
  }

  async #survey(signal: AbortSignal): Promise<void> {
    const onProgress = (share: number) => {
      if (!this.found) this.sorting = share;
    };
    this.#isStale = false;
    try {
      const [fields, most] = [this.fields, this.#most];
      this.notes = await handNotes();
      const found = await recall(this.localName, {
        hands,
        question: [writeFragment(fields), most, settings.value.scale],
        given: (fields.tag || fields.note) && (await notes.revision()),
        work: () => survey(fields, most, { signal, onProgress }),
        meanwhile: (last) => {
          this.found ??= last;
        },
        signal,
      });
      signal.throwIfAborted();
      [this.found, this.problem] = [found, undefined];
      if (fields.site === SAMPLE_SITE && !found.sites.has(SAMPLE_SITE)) this.#set({ site: "" });
      // As after a restore, which brings hands without asking for their analysis.
      if (found.stages[Stage.done] < found.stored && !analysisState.value.request) analysis.wake();
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof StorageBlocked) this.blocked = error;
      this.problem = error instanceof Problem ? error : new Problem((error as Error).message);
      if (this.problem.field) this.found ??= await survey({}, this.#most).catch(() => undefined);
    }
    if (signal.aborted) return;
    this.#job = this.sorting = undefined;
    if (this.#isStale) this.#refreshLater();
  }

  #halt(): void {
    clearTimeout(this.#timer);
    this.#job?.abort();
    this.#job = undefined;
  }
}

function headline({ stored, matching, decisions, graded, lost, games }: Survey): Figure[] {
  const isMixed = games.cash > 0 && games.tournament > 0;
  const inBlinds = (amount: number) => `${short(amount, amount < 100 ? 1 : 0)} bb`;
  return [
    { label: "Hands", value: num(matching), note: matching < stored && `of ${num(stored)}` },
    {
      label: "Graded",
      value: decisions ? pct(graded / decisions, 0) : "–",
      note: decisions && `of ${counted(decisions, "decision")}`,
    },
    {
      label: isMixed ? "EV lost, cash" : "EV lost",
      value: games.cash + games.tournament ? inBlinds(games.cash ? lost.cash : lost.tournament) : "–",
      note: isMixed && `${inBlinds(lost.tournament)} in tournaments`,
    },
  ];
}
