/** The preferences that outlast a visit. */

const KEY = "mazefill.settings";
const VERSION = 1;

/** `language` is a language tag, or empty for the browser's own. */
export const settings = { theme: "system", hideRoute: false, language: "" };

try {
  const saved = JSON.parse(localStorage.getItem(KEY) ?? "{}");
  if (saved.version === VERSION) {
    settings.theme = ["light", "dark"].includes(saved.theme) ? saved.theme : "system";
    settings.hideRoute = saved.hideRoute === true;
    settings.language = typeof saved.language === "string" ? saved.language : "";
  }
} catch {
  // Storage is blocked or damaged, so the defaults stand.
}

/** @param {Partial<typeof settings>} patch */
export function saveSettings(patch) {
  Object.assign(settings, patch);
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...settings }));
  } catch {
    // Storage is blocked or full, so the choice lasts for this visit only.
  }
}
