/** The box to type or paste a maze into. It keeps its text, so that a maze can be corrected and opened again. */

import { all, button, closeMenus, element } from "../app/dom.js";
import { open } from "../app/jobs.js";
import { t } from "../language/phrase.js";
import { textOf } from "../language/write.js";
import { openLink } from "./links.js";

const NAME = t("name.typed");

export function offerTyping() {
  const dialog = /** @type {HTMLDialogElement} */ (element("typing"));
  const box = /** @type {HTMLTextAreaElement} */ (element("typed"));
  for (const opener of all(".type")) {
    opener.onclick = () => {
      closeMenus();
      dialog.showModal();
    };
  }
  button("close-typing").onclick = () => dialog.close();
  dialog.onsubmit = () => {
    if (!openLink(box.value.trim())) open({ name: textOf(NAME), blob: new Blob([box.value]), pasted: true });
  };
}
