/** What the page says about working offline, and about new versions. */

import { element } from "../app/dom.js";
import { licencesUrl, singleFileUrl, watchOffline } from "../host/host.js";
import { isKept } from "../keep/index.js";
import { t } from "../language/phrase.js";
import { note } from "./notes.js";

export function offerOffline() {
  watchOffline({
    onReady: () => note(t("offline.ready")),
    async onUpdate(apply) {
      // A reload is offered only as long as it would lose nothing.
      const later = () => note(t("offline.next-visit"));
      if (!(await isKept())) return void later();
      const act = async () => {
        offer.remove();
        return (await isKept()) ? apply() : later();
      };
      const offer = note(t("offline.update"), { label: t("offline.reload"), act });
    },
  });

  Object.assign(element("single-file"), { href: singleFileUrl ?? "", hidden: !singleFileUrl });
  element("licences").setAttribute("href", licencesUrl);
}
