/** The Edit panel: the choice of tool, how the picture is read, and undo. */

import { all, button, element, input, radios } from "../app/dom.js";
import { hasEdits, NO_EDITS } from "../app/job.js";
import { edit, redo, undo } from "../app/jobs.js";
import { set, state, watch } from "../app/store.js";
import { t } from "../language/phrase.js";
import { write } from "../language/write.js";
import { bridge } from "./bridge.js";
import { brush, showBrushSize } from "./brush.js";
import { crop } from "./crop.js";
import { look, placing } from "./look.js";
import { askWhereWrong, lineShown } from "./not-here.js";
import { addTool } from "./pointer.js";

export function offerEditing() {
  offerTools();
  showBrushSize();
  offerReading();
  offerWallSwitch();
  button("not-here").onclick = askWhereWrong;
  watch(["answer", "reveal"], () => button("not-here").toggleAttribute("disabled", !lineShown()));
  button("undo").onclick = undo;
  button("redo").onclick = redo;
  button("reset").onclick = () => edit(NO_EDITS);
  watch(["job", "past", "future"], () => {
    button("undo").disabled = !state.past.length;
    button("redo").disabled = !state.future.length;
    button("reset").disabled = !hasEdits(state.job?.edits ?? NO_EDITS);
  });
}

function offerTools() {
  for (const [name, tool] of Object.entries({ look, ends: placing, wall: brush, eraser: brush, bridge, crop }))
    addTool(name, tool);
  const checkTool = radios("tool", (tool) => set({ tool, pending: null }));
  watch(["size"], () => state.panel === "edit" && set({ tool: "ends" }));
  watch(["tool"], () => {
    checkTool(state.tool);
    for (const part of all("[data-tool]")) part.hidden = !part.dataset.tool?.includes(state.tool);
    element("maze").classList.toggle("aiming", !["look", "ends"].includes(state.tool));
  });
  const size = input("brush-size");
  size.valueAsNumber = state.brush;
  size.oninput = () => set({ brush: size.valueAsNumber });
  button("uncrop").onclick = () => edit({ crop: null });
}

/** Read a text maze again with the other characters as wall. Ends and strokes were made for the old walls. */
export const swapWall = () => edit({ ...NO_EDITS, wall: state.answer?.otherWall }, t("change.wall-swapped"));

function offerWallSwitch() {
  button("swap-wall").onclick = swapWall;
  watch(["answer"], () => {
    if (!state.answer) return;
    element("notation").hidden = !state.answer.otherWall;
    element("wall-characters").textContent = state.answer.wall.replaceAll(" ", "␣");
  });
}

function offerReading() {
  const [threshold, automatic, figure] = [input("threshold"), input("auto-threshold"), element("threshold-figure")];
  const checkPolarity = radios("polarity", (walls) =>
    edit({ lightWalls: walls === "auto" ? null : walls === "light" }),
  );
  threshold.oninput = () => figure.replaceChildren(threshold.value);
  threshold.onchange = () => edit({ threshold: threshold.valueAsNumber });
  automatic.onchange = () => edit({ threshold: automatic.checked ? null : threshold.valueAsNumber });

  watch(["job", "picture"], () => {
    const edits = state.job?.edits ?? NO_EDITS;
    checkPolarity(edits.lightWalls === null ? "auto" : edits.lightWalls ? "light" : "dark");
    automatic.checked = edits.threshold === null;
    threshold.valueAsNumber = edits.threshold ?? 128;
    write(figure, edits.threshold === null ? t("edit.automatic") : String(edits.threshold));
    button("uncrop").hidden = !edits.crop;
    // A maze that came as a matrix was never read from a picture.
    element("reading").hidden = !state.picture;
    for (const radio of all("input[value=crop]")) radio.toggleAttribute("disabled", !state.picture);
  });
}
