/** The tool panels, of which at most one is open, and a tab for each. */

import { all, create, element, icon } from "../app/dom.js";
import { set, state, watch } from "../app/store.js";
import { watchLanguage } from "../language/write.js";
import { followFreeArea } from "../view/camera.js";

export function offerPanels() {
  watch(["panel"], () =>
    set({ tool: state.panel === "edit" ? "ends" : "look", pending: null, overlay: null, prompt: null }),
  );

  for (const panel of all(".panel")) {
    const tab = element("tabs").appendChild(create("button"));
    watchLanguage(() => tab.replaceChildren(icon(panel.dataset.icon ?? ""), panel.ariaLabel ?? ""));
    tab.setAttribute("aria-controls", panel.id);
    tab.onclick = (event) => {
      const closes = state.panel === panel.id && !panel.hasAttribute("data-stays-open"); // as Play does in a game
      set({ panel: closes ? null : panel.id });
      const byKeyboard = event.detail === 0;
      if (byKeyboard && !panel.hidden) panel.focus();
    };
    panel.tabIndex = 0; // it scrolls on a small screen
    watch(["panel"], () => {
      if (state.panel !== panel.id && panel.contains(document.activeElement)) tab.focus();
      panel.hidden = state.panel !== panel.id;
      tab.ariaExpanded = String(!panel.hidden);
    });
  }
  watch(["panel"], followFreeArea);
}
