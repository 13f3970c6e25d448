import type { History } from "../../../history/history.js";
import type { Release } from "../../../rule/timeline.js";
import { readPasts } from "./file-past.js";
import { originFinder } from "./find-origin.js";
import type { Lineage } from "./lineage.js";
import type { MarkReader } from "./marks.js";
import type { Probe } from "./probe.js";
import { readTurnovers, type Newcomer } from "./turnover.js";

/** Follows annotations back from file to file, for as long as they came from somewhere. */
export async function followMoves<Followed extends Lineage>(
  history: History,
  reader: MarkReader,
  lineages: readonly Followed[],
  releases: readonly Release[],
  newcomerOf: (lineage: Followed) => Newcomer | undefined,
): Promise<void> {
  const followed = new Map<Lineage, Set<string>>();
  // Had the other place been followed, it might have shown the thing to be older.
  const guessed = new Set<Lineage>();
  for (let open = lineages; open.length > 0;) {
    const newcomers = open.flatMap((lineage) => newcomerOf(lineage) ?? []);
    const moves: (Newcomer & { readonly probe: Probe })[] = [];
    for (const [turnover, group] of newcomers.length > 0
      ? await readTurnovers(history, reader, newcomers)
      : []) {
      const originOf = originFinder(turnover);
      for (const newcomer of group) {
        const { lineage, lacking } = newcomer;
        const origin = originOf(newcomer);
        if ("clues" in origin) {
          lineage.clues = guessed.has(lineage) ? { ...origin.clues, mayBeRenamed: true } : origin.clues;
          if (origin.clues.hiddenBy !== undefined) lineage.hideIn(lacking);
          continue;
        }
        if (origin.hasRival) guessed.add(lineage);
        const place = [lacking.version, origin.probe.path, origin.probe.mark.key].join();
        const known = followed.get(lineage) ?? new Set();
        if (!known.has(place)) moves.push({ ...newcomer, probe: origin.probe });
        followed.set(lineage, known.add(place));
      }
    }
    const pasts = await readPasts(
      history,
      reader,
      moves.map(({ probe }) => probe),
      releases,
    );
    for (const { lineage, probe, first } of moves) lineage.cameFrom(probe, pasts.get(probe.path)!, first);
    const moved = new Set(moves.map(({ lineage }) => lineage));
    open = open.filter((lineage) => moved.has(lineage));
  }
}
