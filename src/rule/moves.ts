import { NEXT } from "../versions/semver-pins.js";
import { textOf, type Span } from "../io/syntax/source.js";
import type { Edit, Manifest, Mirror, Placeholder, Project, TableFloor, ValueSpan } from "./model.js";
import { moveRequirement } from "./requirements/move-requirement.js";
import { stamp } from "../versions/stamp-format.js";

/** Each gives the value that a thing moves to, or nothing to leave it. */
export interface Moves {
  floor(floor: TableFloor): string | undefined;
  mirror(mirror: Mirror): string | undefined;
  placeholder(placeholder: Placeholder): string | undefined;
  manifest(manifest: Manifest): string | undefined;
}

/** The edits that make these moves, and the project as it will be after them. */
export function move(project: Project, moves: Moves): { edits: Edit[]; after: Project } {
  const edits: Edit[] = [];

  const mirrors = project.mirrors.map((mirror) => {
    const since = moves.mirror(mirror) ?? mirror.since;
    if (since !== mirror.since) edits.push(replace(mirror.at, leadingV(mirror.at) + since));
    return { ...mirror, since };
  });

  const placeholders = project.placeholders.filter((placeholder) => {
    const version = moves.placeholder(placeholder);
    if (version !== undefined) edits.push(replace(placeholder.at, stamp(placeholder.format, version)));
    return version === undefined;
  });

  const manifests = project.manifests.map((manifest) => {
    const { declared } = manifest;
    const floor = moves.manifest(manifest);
    if (declared === undefined || floor === undefined || floor === declared.floor) return manifest;
    const edit = requirementEdit(declared, floor);
    if (edit === undefined) return manifest;
    edits.push(edit);
    return { ...manifest, declared: { ...declared, text: edit.to, floor } };
  });

  const floors = project.floors.map((floor) => {
    const since = moves.floor(floor) ?? floor.since;
    if (since !== floor.since)
      edits.push(replaceValue(floor.at, since === NEXT ? NEXT : leadingV(floor.at) + since));
    return { ...floor, since };
  });

  return { edits, after: { ...project, floors, mirrors, placeholders, manifests } };
}

export function requirementEdit(
  declared: NonNullable<Manifest["declared"]>,
  floor: string,
): Edit | undefined {
  const text = moveRequirement(declared.text, floor);
  return text === undefined ? undefined : replaceValue(declared.at, text);
}

function leadingV(at: Span): string {
  return /^v/i.exec(textOf(at))?.[0] ?? "";
}

function replace(at: Span, text: string): Edit {
  return { at, text, from: textOf(at), to: text };
}

/** A bare number is replaced by a string, and a bare word by another only where YAML reads that as it stands. */
function replaceValue(at: ValueSpan, text: string): Edit {
  const staysBare = /^[\^~]?(?:next|v?\d+\.\d+\.\d+[\w.-]*)$/.test(text) && /\.ya?ml$/i.test(at.source.file);
  return { ...replace(at, text), text: at.bare && !staysBare ? JSON.stringify(text) : text };
}
