/** The settings menu. */

import { element, input, radios } from "../app/dom.js";
import { PIXEL_LIMIT } from "../app/limits.js";
import { forgetReveals } from "../app/reveal.js";
import { saveSettings, settings } from "../app/settings.js";
import { set } from "../app/store.js";

export function offerPreferences() {
  element("limit").textContent = `${PIXEL_LIMIT}.`;

  const hideRoute = input("hide-route");
  hideRoute.checked = settings.hideRoute;
  hideRoute.onchange = () => {
    saveSettings({ hideRoute: hideRoute.checked });
    forgetReveals();
    set({ reveal: hideRoute.checked ? 0 : 1 });
  };

  const checkTheme = radios("theme", (theme) => {
    saveSettings({ theme });
    document.documentElement.dataset.theme = theme;
  });
  checkTheme(settings.theme);
  document.documentElement.dataset.theme = settings.theme;
}
