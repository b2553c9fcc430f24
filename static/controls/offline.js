/** What the page says about working offline, and about new versions. */

import { element } from "../app/dom.js";
import { state, watch } from "../app/store.js";
import { licencesUrl, singleFileUrl, watchOffline } from "../host/host.js";
import { note } from "./notes.js";

export function offerOffline() {
  watchOffline({
    onReady: () => note("Ready to work offline."),
    onUpdate(apply) {
      // Reloading would discard the maze, so it is offered only while there is none.
      if (state.job) return void note("A new version is ready for your next visit.");
      const offer = note("A new version is ready.", { label: "Reload", act: apply });
      watch(["job"], () => state.job && offer.remove());
    },
  });

  Object.assign(element("single-file"), { href: singleFileUrl ?? "", hidden: !singleFileUrl });
  element("licences").setAttribute("href", licencesUrl);
}
