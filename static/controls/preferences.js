/** The settings menu, and the first screen's choice between solving and trying. */

import { element, input, radios } from "../app/dom.js";
import { PIXEL_LIMIT } from "../app/limits.js";
import { forgetReveals, revealOf } from "../app/reveal.js";
import { saveSettings, settings } from "../app/settings.js";
import { set, state } from "../app/store.js";

export function offerPreferences() {
  element("limit").textContent = `${PIXEL_LIMIT}.`;

  const box = input("hide-route");
  const checkIntent = radios("intent", (intent) => hide(intent === "try"));
  const show = () => {
    box.checked = settings.hideRoute;
    checkIntent(settings.hideRoute ? "try" : "solve");
  };
  const hide = (/** @type {boolean} */ hideRoute) => {
    saveSettings({ hideRoute });
    show();
    forgetReveals();
    if (state.job) set({ reveal: revealOf(state.job) });
  };
  box.onchange = () => hide(box.checked);
  show();

  const checkTheme = radios("theme", (theme) => {
    saveSettings({ theme });
    document.documentElement.dataset.theme = theme;
  });
  checkTheme(settings.theme);
  document.documentElement.dataset.theme = settings.theme;
}
