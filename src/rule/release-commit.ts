import type { ProblemBase } from "./problem.js";

/** A stamped file that the release commit would leave out. `path` is the file as the fix must name it. */
export type CommitProblem = ProblemBase & { readonly path: string } & (
    | { readonly kind: "untracked-file"; readonly ignored: boolean }
    | { readonly kind: "not-in-assets"; readonly cause: "assets" | "order" | "outside" }
  );
