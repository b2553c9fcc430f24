/** The choice of language in Settings. Each is listed under its own name. */

import { create, input } from "../app/dom.js";
import { saveSettings, settings } from "../app/settings.js";
import { catalogueFor, catalogues, chooseLanguage, LANGUAGE_EVENT, languageInAddress } from "../language/choice.js";

export function offerLanguages() {
  const list = input("language");
  for (const [tag, catalogue] of Object.entries(catalogues)) {
    list.append(create("option", { value: tag, lang: tag, textContent: catalogue["language.name"] }));
  }
  list.value = catalogueFor(languageInAddress()) ?? catalogueFor(settings.language) ?? "";

  list.onchange = () => {
    saveSettings({ language: list.value });
    const address = new URL(location.href);
    if (address.searchParams.has("lang")) {
      address.searchParams.delete("lang"); // or it would overrule the choice
      history.replaceState(history.state, "", address);
    }
    document.documentElement.lang = chooseLanguage();
    document.dispatchEvent(new Event(LANGUAGE_EVENT));
  };
}
