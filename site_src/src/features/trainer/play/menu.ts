/** The drills. One tap starts any of them as it was last set up. */
import { html, nothing } from "lit";
import type { DrillSetting, MenuDrill, TrainerMenu } from "../../../core/api";
import { settings } from "../../../core/settings";
import { pageUrl } from "../../../core/site";
import { type Choice, checkField, chips, selectField } from "../../../ui/fields";
import type { Fields } from "../../../ui/tool";
import { prefer, preferences } from "./preferences";

/** The player's own game serves until another is chosen for the drill, and again once they name a new one. */
function savedFields(name: string, { depths }: TrainerMenu, settingsOf: DrillSetting[]): Fields {
  const saved = preferences.value.drills[name] ?? {};
  const { game } = settings.value;
  const key = settingsOf.find(({ is_game }) => is_game)?.key;
  if (!key || !game || (key in saved && saved.instead_of === game)) return saved;
  return { ...saved, [key]: depths[game] ?? game };
}

function drillCard({ name, title, text, settings: listed }: MenuDrill, whole: TrainerMenu) {
  const { drills } = preferences.value;
  const saved = savedFields(name, whole, listed);
  const fields: Fields = {};
  const offered = ({ choices, given = [], barred }: DrillSetting) =>
    choices.filter((_, index) => !barred?.[given.map((key) => fields[key]).join("|")].includes(index));
  const choice = (setting: DrillSetting) =>
    offered(setting).find(([value]) => value === saved[setting.key]) ?? setting.choices[0];
  for (const setting of listed) fields[setting.key] = choice(setting)[0];
  const summary = listed.map(choice).flatMap(([value, label]) => (value ? [label] : []));
  const select = (setting: DrillSetting) => {
    const change = (value: string) => {
      const chosen: Fields = { ...drills[name], [setting.key]: value };
      if (setting.is_game) chosen.instead_of = settings.value.game ?? "";
      prefer({ drills: { ...drills, [name]: chosen } });
    };
    if (offered(setting).length < 2) return nothing;
    return selectField(setting.label, fields[setting.key], offered(setting), change, { wide: setting.wide });
  };
  return html`<section class="pn-drill" data-drill=${name}>
    <a href=${pageUrl("train/", { drill: name, ...fields })}>
      <strong>${title}</strong><span>${text}</span><b class="pn-button primary">Play</b>
    </a>
    <details class="pn-more">
      <summary>${summary.join(" · ") || "Any spot"}</summary>
      <div class="pn-form">${listed.map(select)}</div>
    </details>
  </section>`;
}

export function menu(whole: TrainerMenu, due: number) {
  const { drills, levels } = whole;
  const { level, dice, pause, watch } = preferences.value;
  const names = levels.map(({ name, label }): Choice => [name, label]);
  return html`${
    due
      ? html`<p><a class="pn-button primary" href=${pageUrl("train/", { drill: "due" })}>Review ${due} missed ${due === 1 ? "spot" : "spots"}</a></p>`
      : nothing
  }
    <div class="pn-drills">${drills.map((drill) => drillCard(drill, whole))}</div>
    <div class="pn-row">
      ${chips("Difficulty", level, names, (name) => prefer({ level: name }))}
      <span class="pn-hint">${levels.find(({ name }) => name === level)?.text}</span>
    </div>
    <div class="pn-row pn-play-options">
      ${checkField("Dice choose among mixed options", dice, (on) => prefer({ dice: on }))}
      ${checkField("Pause after good decisions too", pause, (on) => prefer({ pause: on }))}
      ${checkField("Watch the rest of a hand after folding", watch, (on) => prefer({ watch: on }))}
    </div>`;
}
