import { setImmediate } from "node:timers/promises";
import type { Repository } from "./repository.js";

/** Lets calls that are made together, as a workspace's packages make them, share one git process. */
export function batched<Request, Result>(
  serve: (repository: Repository, requests: readonly Request[]) => Promise<Result>,
): (repository: Repository, request: Request) => Promise<Result> {
  const waiting = new WeakMap<
    Repository,
    { readonly requests: Request[]; readonly served: Promise<Result> }
  >();
  return (repository, request) => {
    let batch = waiting.get(repository);
    if (batch === undefined) {
      const requests: Request[] = [];
      const served = setImmediate().then(() => {
        waiting.delete(repository);
        return serve(repository, requests);
      });
      waiting.set(repository, (batch = { requests, served }));
    }
    batch.requests.push(request);
    return batch.served;
  };
}
