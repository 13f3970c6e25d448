import type { Config } from "../../io/config/read-config.js";
import { selectFiles } from "../../io/read/listing.js";
import type { Manifest } from "../../rule/requirements/model.js";
import type { ClaimQuery } from "../claim-query.js";
import { readManifests } from "./read-manifests.js";

/** The manifests that the config names. */
export async function readRequirements(
  query: ClaimQuery,
  manifests: NonNullable<Config["manifests"]>,
): Promise<Manifest[]> {
  const { location: folders, table } = query;
  const listing = await query.listing();
  const configured = selectFiles(folders, listing, manifests);
  return readManifests({ folders, listing, configured, chosen: configured, key: manifests.key, table });
}
