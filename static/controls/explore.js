/** The zoom buttons, and the switch between picture and matrix. */

import { button, element, input, radios } from "../app/dom.js";
import { set, state, watch } from "../app/store.js";
import { centre, centreOn, fit, isInView, toPicture, ZOOM_STEP, zoomBy } from "../view/camera.js";
import { nearestOf } from "../view/route.js";

/** Zoom in on the centre, unless that would lose sight of a route that is in view. */
function zoomIn() {
  const route = state.reveal ? state.answer?.route : undefined;
  const nearest = route?.length ? nearestOf(route, state.reveal, toPicture(centre())) : null;
  const losing = nearest && isInView(nearest) && !isInView(nearest, 1.5 * ZOOM_STEP);
  zoomBy(ZOOM_STEP);
  if (losing) centreOn(nearest, true);
}

export function offerExploring() {
  button("zoom-in").onclick = zoomIn;
  button("zoom-out").onclick = () => zoomBy(1 / ZOOM_STEP);
  button("fit").onclick = () => fit();

  const checkLayer = radios("layer", (layer) => set({ layer }));
  const box = /** @type {HTMLInputElement} */ (element("matrix-choice").firstElementChild); // a phone's switch
  box.onchange = () => set({ layer: box.checked ? "matrix" : "picture" });
  watch(["layer"], () => {
    checkLayer(state.layer);
    box.checked = state.layer === "matrix";
  });
  watch(["size"], () => set({ layer: "picture" }));
  watch(["grid"], () => {
    input("layer").disabled = box.disabled = !state.grid;
  });
}
