/** How far the player has got in the course. Steps go by their names in pycore/lessons/course/. */
import { isRecord, Stored } from "../core/storage";

/** The hands being played at a step: the number of their deal, and whether each answer so far was right. */
export interface Round {
  number: number;
  right: boolean[];
}

/** A list, so that restoring a backup joins the steps of both. */
export const passedSteps = new Stored<string[]>("course", {
  label: "Your progress in the course",
  version: 1,
  initial: [],
  read: (content) => (Array.isArray(content) ? content.map(String) : undefined),
});

const isRound = (entry: [string, unknown]): entry is [string, Round] =>
  isRecord(entry[1]) && Number.isInteger(entry[1].number) && Array.isArray(entry[1].right);

export const rounds = new Stored<Record<string, Round>>("rounds", {
  label: "Your place in the course",
  version: 1,
  initial: {},
  read: (content) =>
    isRecord(content) ? Object.fromEntries(Object.entries(content).filter(isRound)) : undefined,
});

/** Of the course's steps, each with its name and title: the one to go on with, once the course is begun. */
export const nextStep = (steps: [string, string][]) =>
  Object.keys(rounds.value).length ? steps.find(([name]) => !passedSteps.value.includes(name)) : undefined;
