/** The four tool panels, of which at most one is open. */

import { all, element } from "../app/dom.js";
import { set, state, watch } from "../app/store.js";

export function offerPanels() {
  for (const tab of all("#tabs button")) {
    const name = tab.getAttribute("aria-controls") ?? "";
    const panel = element(name);
    tab.onclick = (event) => {
      set({ panel: state.panel === name ? null : name });
      const byKeyboard = event.detail === 0;
      if (byKeyboard && !panel.hidden) panel.focus();
    };
    panel.tabIndex = 0; // it scrolls on a small screen
    watch(["panel"], () => {
      if (state.panel !== name && panel.contains(document.activeElement)) tab.focus();
      panel.hidden = state.panel !== name;
      tab.ariaExpanded = String(!panel.hidden);
    });
  }
}
