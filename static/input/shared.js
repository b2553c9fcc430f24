/** Pictures and PDFs that the system's share sheet sends to the installed app. */

import { complain, open } from "../app/jobs.js";
import { takeShared } from "../host/host.js";

const LOST =
  "No picture or PDF came with what was shared, or it did not arrive. Share it again, or choose the file here.";

export async function acceptShared() {
  const files = await takeShared();
  if (files?.length) open(...files.map((blob) => ({ name: blob.name, blob })));
  else if (files) complain(LOST);
}
