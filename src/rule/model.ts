import type { Annotations } from "./annotations/model.js";
import type { Versioning } from "../versions/versioning.js";
import type { Deadlines } from "./deadlines/model.js";
import type { FloorFacts } from "./floors/model.js";
import type { Mirror } from "./mirrors/model.js";
import type { MissingAnnotations } from "./missing/model.js";
import type { Engine, Manifest } from "./requirements/model.js";
import type { Timeline } from "./timeline.js";

/** Everything that the rule looks at. */
export interface Project extends FloorFacts {
  readonly versions: Versioning;
  readonly timeline: Timeline;
  readonly mirrors: readonly Mirror[];
  /** Files that the globs of mirrors or placeholders match, and that a sparse checkout hides. */
  readonly hiddenFiles?: readonly string[] | undefined;
  readonly manifests: readonly Manifest[];
  /** The packages that this one is a bundle of, where the command does not cover them. */
  readonly engines?: readonly Engine[] | undefined;
  /** Absent where the config has neither `annotations` nor placeholders. */
  readonly annotations?: Annotations | undefined;
  /** The promises of a removal in the source. Absent where they were not looked for. */
  readonly deadlines?: Deadlines | undefined;
  /** Absent where annotations are not required. */
  readonly missing?: MissingAnnotations | undefined;
}
