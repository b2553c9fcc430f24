/** "New maze": a dialog that asks Python to generate one. */

import { all, button, clamp, closeMenus, element, input } from "../app/dom.js";
import { open } from "../app/jobs.js";

/** Enough loops to give several ways through, and few enough to leave a puzzle. */
const LOOPS = 0.1;

export function offerNewMaze() {
  const dialog = /** @type {HTMLDialogElement} */ (element("new-maze"));
  for (const opener of all(".generate")) {
    opener.onclick = () => {
      closeMenus();
      dialog.showModal();
    };
  }
  button("close-new-maze").onclick = () => dialog.close();
  dialog.onsubmit = () => {
    const [columns, rows] = [input("columns").valueAsNumber, input("rows").valueAsNumber];
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    open({
      name: `maze-${columns}x${rows}`,
      puzzle: true,
      recipe: { columns, rows, seed, loops: input("loops").checked ? LOOPS : 0 },
    });
  };
}

/** Open a new maze of about the size of the one in `game`. @param {import("../play/game.js").Game} game */
export function openAnother({ corridors: { corners, pitch } }) {
  const [columns, rows] = [0, 1].map((axis) =>
    clamp(Math.floor((corners[1][axis] - corners[0][axis]) / pitch), 5, 100),
  );
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  open({ name: `maze-${columns}x${rows}`, puzzle: true, recipe: { columns, rows, seed, loops: 0 } });
}
