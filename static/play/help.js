/** Notes in a maze's score that its hidden route has been seen, whether or not Play is open at the time. */

import { mazeKey } from "../app/job.js";
import { state, watch } from "../app/store.js";
import { blankScore } from "./game.js";
import { keepScore, scoresOf } from "./scores.js";

/** @import { Job } from "../app/types.js" */

/** @param {(job: Job) => void} onSeen called when the score of the job's maze has gained a look at the route */
export function countLooksAtRoute(onSeen) {
  /** The last job whose route was hidden. @type {Job | null} */
  let hidden = null;
  watch(["answer", "reveal", "overlay"], () => {
    const { job, answer, reveal, overlay } = state;
    if (!job || answer?.status !== "solved") return;
    if (reveal < 1) hidden = job;
    const wasHidden = hidden?.sources === job.sources && mazeKey(hidden) === mazeKey(job);
    if (!wasHidden || !(reveal > 0 || overlay?.givesAway)) return;
    const score = scoresOf(job)[mazeKey(job)] ?? blankScore(answer.ends);
    if (score.won || score.sawRoute) return;
    keepScore(job, { ...score, sawRoute: true });
    onSeen(job);
  });
}
