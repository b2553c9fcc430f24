/** The two answers to a route that may be false: accept the draft, or say where the way does not go. */

import { edit } from "../app/jobs.js";
import { keepReveal } from "../app/reveal.js";
import { settings } from "../app/settings.js";
import { set, state } from "../app/store.js";
import { t } from "../language/phrase.js";
import { projectOnto } from "../view/route.js";
import { apart, NEAR } from "./ends.js";

/** @import { Point } from "../app/types.js" */

/** The chosen maze's route or draft, if all of it is in view. */
export function lineShown() {
  const { answer, reveal } = state;
  return answer && reveal === 1 ? [answer.route, answer.draft].find((line) => line.length) : undefined;
}

/** The place on that line which a tap at `point` means, if any. @param {Point} point */
export function placeOnLine(point) {
  const line = lineShown();
  const place = line && projectOnto(line, point);
  return place && apart(place, point) < NEAR ? place : undefined;
}

export const askWhereWrong = () => set({ pending: { avoid: [] } });

/** @param {Point} place */
export const avoid = (place) => edit({ avoid: [...(state.job?.edits.avoid ?? []), place] }, t("change.ruled-out"));

export function acceptDraft() {
  const { job, answer, panel } = state;
  if (!job || answer?.draftId === undefined) return;
  edit({ accepted: [...job.edits.accepted, answer.draftId] }, t("change.accepted"));
  if (settings.hideRoute || panel === "play") keepReveal(job, 0); // it was shown only to be checked
}
