/** The zoom buttons, and the switch between picture and matrix. */

import { button, input, radios } from "../app/dom.js";
import { set, state, watch } from "../app/store.js";
import { fit, zoomBy } from "../view/camera.js";

export const ZOOM_STEP = 2;

export function offerExploring() {
  button("zoom-in").onclick = () => zoomBy(ZOOM_STEP);
  button("zoom-out").onclick = () => zoomBy(1 / ZOOM_STEP);
  button("fit").onclick = () => fit();

  const checkLayer = radios("layer", (layer) => set({ layer }));
  watch(["layer"], () => checkLayer(state.layer));
  watch(["size"], () => set({ layer: "picture" }));
  watch(["grid"], () => {
    input("layer").disabled = !state.grid;
  });
}
