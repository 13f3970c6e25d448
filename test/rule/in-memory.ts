// A repository that is only values, and the rule's three commands on it. It has the floors and their mirrors.
import { revisionReader } from "../../src/claims/floors/old-rows.js";
import { parseFloors } from "../../src/claims/floors/parse-rows.js";
import { loadTableParser } from "../../src/claims/floors/read-table.js";
import { stagesOfRows } from "../../src/claims/floors/row-stages.js";
import { describeEdits } from "../../src/commands/steps/write/write-plan.js";
import { commitGraph } from "../../src/io/git/commit-graph.js";
import { editedText, editsByFile } from "../../src/io/write/apply-edits.js";
import { buildTimeline, type Records } from "../../src/releases/timeline/build-timeline.js";
import { describe, describeNotice } from "../../src/reporters/catalogue/index.js";
import { createReport } from "../../src/reporters/report.js";
import { judge, type Plan } from "../../src/rule/judge.js";
import type { Project } from "../../src/rule/model.js";
import { planCut } from "../../src/rule/plan-cut.js";
import { planRepin } from "../../src/rule/plan-repin.js";
import type { Presence } from "../../src/rule/presence.js";
import { WORK_TREE } from "../../src/rule/timeline.js";
import { SEMVER } from "../../src/versions/semver.js";
import { changelog, table } from "../helpers.js";

const TABLE = "src/floors.ts";
const parse = await loadTableParser(TABLE);

type Tree = Readonly<Record<string, string | null | undefined>>;

class Memory {
  files: Tree = {};
  branch = "main";
  readonly commits: { readonly files: Tree; readonly parents: number[] }[] = [];
  readonly branches = new Map<string, number>();
  readonly tags = new Map<string, number>();

  get head() {
    return this.branches.get(this.branch) ?? -1;
  }

  read(file = TABLE) {
    return this.files[file];
  }

  write(files) {
    this.files = { ...this.files, ...files };
    return this;
  }

  /** With `merged`, a merge of that branch that keeps only these files. */
  commit(files = {}, merged?: string) {
    const parents = [this.branch, merged ?? ""].flatMap((name) => this.branches.get(name) ?? []);
    this.branches.set(this.branch, this.commits.push({ files: this.write(files).files, parents }) - 1);
    return this;
  }

  /** A branch that is new starts at the release `from`, or else here. */
  switch(branch, from?) {
    if (!this.branches.has(branch)) this.branches.set(branch, this.tags.get(from) ?? this.head);
    this.branch = branch;
    this.files = this.commits[this.head].files;
    return this;
  }

  tag(version) {
    this.tags.set(version, this.head);
    return this;
  }

  untag(version) {
    this.tags.delete(version);
    return this;
  }

  /** What a release tool does before the cut. The file `version` is the version file. */
  bump(version, notes = "Upkeep.") {
    const section = changelog({ [version]: notes })["CHANGELOG.md"];
    return this.write({ version, "CHANGELOG.md": section + (this.read("CHANGELOG.md") ?? "") });
  }

  /** A release that does not run the cut. */
  release(version, notes?, files = {}) {
    return this.bump(version, notes).commit(files).tag(version);
  }

  check() {
    return this.#carryOut({ verdict: judge(this.#project()), edits: [], refused: false });
  }

  /** By default, of the version that was bumped to. */
  cut(version = this.read("version") ?? "", notes?) {
    const previous = this.commits[this.head].files.version ?? undefined;
    return this.#carryOut(
      planCut(this.#project(version), { version, notes, previous, onlyUnstamped: false }),
    );
  }

  repin(options = {}) {
    const defaults = { names: [], to: undefined, backports: false, stable: false };
    return this.#carryOut(planRepin(this.#project(), { ...defaults, ...options }));
  }

  #carryOut({ verdict: { newest, pins, problems, notices, tallies }, edits }: Plan) {
    for (const edited of editsByFile(edits)) this.write({ [edited.source.file]: editedText(edited) });
    const floors = pins.map(({ floor: { name, since, backports, deprecated, removed }, status, proven }) => {
      return { name, since, backports, deprecated, removed, status, proven };
    });
    return createReport({
      judged: {
        newest: newest ?? null,
        proven: tallies.every(({ total, proven }) => total === proven),
        floors,
      },
      findings: problems.map(describe),
      notices: notices.map(describeNotice),
      written: describeEdits(edits),
      summary: "",
      folder: "",
    });
  }

  #timeline(cutting) {
    const sections = [...(this.read("CHANGELOG.md") ?? "").matchAll(/## (.*)\n\n([^#]*)/g)];
    const notes = new Map(sections.map(([, version, text]) => [version, () => text]));
    const version = this.read("version") ?? undefined;
    const standIns = new Map<string, string>();
    if (version !== undefined && notes.has(version) && !this.tags.has(version)) {
      const bump = this.commits.findIndex(({ files }) => files.version === version);
      standIns.set(version, bump === -1 ? WORK_TREE : String(bump));
    }
    const records = {
      versions: SEMVER,
      changelog: notes.size > 0 ? "CHANGELOG.md" : undefined,
      notes,
      drafts: new Map(),
      tags: new Map([...this.tags].map(([tag, commit]) => [tag, { commit: String(commit) }])),
      versionFile: version && { version, isDevelopment: false },
    };
    const graph = commitGraph(
      this.commits.map(({ parents }, id) => [id, id, ...parents].join(" ")).reverse(),
    );
    const [head, trunk] = [this.head, this.branches.get("main")].map(String);
    const git = { graph, head, trunk, standIns, stated: [], branchNames: [...this.branches.keys()] };
    return buildTimeline(records as unknown as Records, git, { skipped: [], cutting });
  }

  #project(cutting?): Project {
    const timeline = this.#timeline(cutting);
    const sourceOf = (file) => ({ file, path: file, text: this.read(file) ?? "" });
    const source = sourceOf(TABLE);
    const floors = parseFloors(source, parse(source)[0], SEMVER);
    const treeOf = (commit) => (commit === WORK_TREE ? this.files : this.commits[Number(commit)].files);

    const readRows = revisionReader(TABLE, parse);
    const tables = [WORK_TREE, ...timeline.readable.map(({ commit }) => commit)].flatMap((commit) => {
      const text = treeOf(commit)[TABLE];
      return text ? [[commit, readRows(text) ?? "unreadable"] as const] : [];
    });
    const stages = stagesOfRows(floors, new Map(tables), timeline);
    const shows = ({ files, texts }, tree: Tree) =>
      files.some(
        (file) =>
          typeof tree[file] === "string" &&
          (texts.length === 0 || texts.some((text) => tree[file]?.includes(text))),
      );
    const presence = new Map(stages.presence);
    for (const { name, evidence } of floors) {
      const seen: Presence = ({ commit }) =>
        commit === undefined ? "unreadable" : shows(evidence!, treeOf(commit)) ? "carries" : "lacks";
      if (evidence) presence.set(name, seen);
    }

    const docs = sourceOf("docs.md");
    const mirrors = Array.from(docs.text.matchAll(/(\S+) floor:(\w+)/g), ({ 1: since, 2: floor, index }) => {
      const at = { source: docs, start: index, end: index + since.length };
      return { floor, since, at, isRewritable: true, candidates: [since], listedAs: ["docs.md"] };
    });
    return {
      versions: SEMVER,
      timeline,
      floors,
      ...stages,
      presence,
      evidenced: new Set(
        floors.flatMap(({ name, evidence }) => (evidence && shows(evidence, this.files) ? name : [])),
      ),
      untrackedEvidence: new Map(),
      strayEvidence: new Map(),
      likelyFormerNames: new Map(),
      stampedEarlier: new Set(),
      dropped: [],
      mirrors,
      manifests: [],
    };
  }
}

export function repository(files = {}) {
  return new Memory().commit(files);
}

/** Releases 1.3.0 and 1.4.0 with an empty table, then one commit with these files. */
export function released(files = {}) {
  return repository(table()).release("1.3.0").release("1.4.0").commit(files);
}
