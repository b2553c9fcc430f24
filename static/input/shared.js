/** Pictures and PDFs that the system's share sheet sends to the installed app. */

import { complain, open } from "../app/jobs.js";
import { takeShared } from "../host/host.js";
import { t } from "../language/phrase.js";

const LOST = t("drop.share-lost");

export async function acceptShared() {
  const files = await takeShared();
  if (files?.length) open(...files.map((blob) => ({ name: blob.name, blob })));
  else if (files) complain(LOST);
}
