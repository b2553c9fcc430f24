/** The settings menu, and the first screen's copy of its switch that hides routes. */

import { all, element, radios } from "../app/dom.js";
import { MAX_PIXELS } from "../app/limits.js";
import { forgetReveals, revealOf } from "../app/reveal.js";
import { saveSettings, settings } from "../app/settings.js";
import { set, state } from "../app/store.js";
import { t } from "../language/phrase.js";
import { write } from "../language/write.js";

export function offerPreferences() {
  write(element("limit"), t("limit.page", { limit: MAX_PIXELS / 1e6 }));

  const boxes = /** @type {HTMLInputElement[]} */ (all("#hide-route, #intent input"));
  const show = () => {
    for (const box of boxes) box.checked = settings.hideRoute;
  };
  const hide = (/** @type {boolean} */ hideRoute) => {
    saveSettings({ hideRoute });
    show();
    forgetReveals();
    if (!state.job) return;
    const reveal = revealOf(state.job);
    const endsTheGame = reveal === 1 && state.panel === "play";
    set({ reveal, panel: endsTheGame ? null : state.panel, problem: null });
  };
  for (const box of boxes) box.onchange = () => hide(box.checked);
  show();

  const checkTheme = radios("theme", (theme) => {
    saveSettings({ theme });
    document.documentElement.dataset.theme = theme;
  });
  checkTheme(settings.theme);
  document.documentElement.dataset.theme = settings.theme;
}
