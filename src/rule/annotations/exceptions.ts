import type { Release } from "../timeline.js";
import type { AnnotationProblem, Introduction } from "./model.js";
import { doubtful, wrong, type Numbered, type Judgement } from "./numbered.js";
import { compareNumbers, followsDirectly } from "./numbers.js";

/** A reason why an old number may be meant, although git contradicts it. It turns a finding into a notice. */
interface Exception {
  readonly id: string;
  /** Follows "It may be meant: ". */
  readonly sentence: string;
  /** The repository of the corpus in which it prevents a false alarm. */
  readonly repository: string;
  readonly findings: readonly AnnotationProblem["kind"][];
  /** Absent where it takes more than one numbered annotation to tell: see convention.ts and judge-token.ts. */
  applies?(facts: Numbered, problem: AnnotationProblem): boolean;
}

const TOO_EARLY = ["annotation-not-in-release", "annotation-never-released"] as const;
const TOO_LATE = ["annotation-shipped-earlier"] as const;
const CONSTRUCTOR = /^(?:constructor|__construct|__init__|initialize)$/;

/** The first that applies is named. */
export const EXCEPTIONS: readonly Exception[] = [
  {
    id: "renamed",
    sentence:
      "an annotation with the same number went away as it came, so it could be older code under a new name",
    repository: "apache/commons-lang",
    findings: TOO_EARLY,
    applies: ({ trace: { clues } }) => clues.formerName !== undefined || clues.mayBeRenamed === true,
  },
  {
    id: "written-later",
    sentence:
      "the number was looked up after its subject had shipped, and could count from an earlier form of it",
    repository: "rubocop/rubocop",
    findings: ["annotation-not-in-release"],
    applies: ({ own }, { first }) => first !== undefined && own.first?.version !== first,
  },
  {
    id: "override",
    sentence: "it overrides a member or writes out a constructor, which could be used before",
    repository: "apache/commons-io",
    findings: ["annotation-not-in-release"],
    applies: ({ annotation: { subject } }) =>
      subject.isOverride === true ||
      (subject.scope !== "" &&
        !subject.signature &&
        (CONSTRUCTOR.test(subject.name) || subject.name === subject.scope)),
  },
  {
    id: "series",
    sentence:
      "the changelog passes over some patches of that minor, so the number could stand for whichever was published",
    repository: "ansible-collections/community.general",
    findings: ["annotation-not-in-release"],
    applies: ({ value, named, releases, own: { first } }) =>
      first !== undefined &&
      value.numbers[2] === 0 &&
      releases.means({ numbers: value.numbers.slice(0, 2) }, first.version) &&
      releases.timeline.facts.changelog !== undefined &&
      [first, ...named].some(({ notes }) => notes === undefined),
  },
  {
    id: "replaced",
    sentence: "it came as a member of the named release went away, so it could be that one under a new name",
    repository: "hynek/structlog",
    findings: ["annotation-not-in-release"],
    applies: ({ trace }) => trace.clues.replaced !== undefined,
  },
  {
    id: "copied",
    sentence: "something of the same name already had this number, so it could override or copy that",
    repository: "spring-projects/spring-framework",
    findings: TOO_EARLY,
    applies: ({ trace }) => trace.clues.copiedFrom !== undefined,
  },
  {
    id: "mentioned",
    sentence: "the named release uses its name, so it could have been there in another form",
    repository: "ansible-collections/community.docker",
    findings: ["annotation-not-in-release"],
    // A number that was written before its release was a guess, whatever else has that name.
    applies: ({ trace: { clues, announced } }) =>
      clues.declaredIn !== undefined ||
      (clues.mentionedIn !== undefined &&
        !(announced?.subject.kind === "declaration" && clues.commit?.predatesNamed)),
  },
  {
    id: "reworked",
    sentence:
      "the commit that brought it removed or moved other code, so it could be older code in a new form",
    repository: "apache/commons-lang",
    findings: ["annotation-not-in-release"],
    applies: (facts) =>
      facts.trace.clues.commit !== undefined && isRework(facts.trace.clues.commit, isCurrent(facts)),
  },
  {
    id: "imported",
    sentence:
      "it came in a new file, with the number of a release long past, so it could be code from elsewhere",
    repository: "jenkinsci/jenkins",
    findings: ["annotation-not-in-release"],
    applies: (facts) =>
      facts.trace.clues.isInNewFile === true &&
      (isOfEarlierMajor(facts) || releasesSince(facts) >= LONG_PAST),
  },
  {
    id: "promoted",
    sentence:
      "its number was changed once, which could mark the release in which it stopped being experimental",
    repository: "spring-projects/spring-framework",
    findings: ["annotation-moved"],
    applies: (_facts, problem) => problem.kind === "annotation-moved" && problem.moves === 1,
  },
  {
    id: "deadline",
    sentence: "this form of deprecation can be dated ahead",
    repository: "joomla-framework/registry",
    findings: [...TOO_LATE, "annotation-never-released"],
    applies: ({ annotation }) => annotation.mayLookAhead || annotation.mayBeDeadline,
  },
  {
    id: "distant",
    sentence:
      "the number was far from the next release when it shipped, so it could be a goal, or another product's",
    repository: "CMB2/CMB2",
    findings: TOO_LATE,
    applies({ value: { numbers }, isKnown, isAhead, releases }, { first = "0" }) {
      const [major = 0, minor = 0, patch] = releases.numbers(first);
      if (followsDirectly(releases.numbers(first), numbers)) return false;
      // 3.13.0 in 2.12.0 is a typo, since the rest of it fits.
      if (numbers[0] !== major)
        return !isAhead || numbers[0] !== major + 1 || ![minor, minor + 1].includes(numbers[1] ?? 0);
      // Nobody guesses at a patch of a later minor, but 4.4.1 in 4.3.1 is a typo too.
      const isPatch = numbers[1] !== minor && numbers[2] !== patch && numbers.slice(2).some(Boolean);
      return !isAhead && (isKnown || isPatch || (numbers[1] ?? 0) - minor > 2);
    },
  },
  {
    id: "announced",
    sentence: "the changelog announces its subject in the release that it names",
    repository: "gcanti/fp-ts",
    findings: TOO_LATE,
    applies({ trace: { announced }, own, named: [release] }) {
      const mentions = (notes = (): string => ""): boolean =>
        notes()
          .split(/[^\p{L}\d_$-]+/u)
          .includes(announced?.subject.name ?? " ");
      return mentions(release?.notes) && !mentions(own.first?.notes);
    },
  },
  {
    id: "convention",
    sentence: "so many annotations with this number are contradicted that it looks like a convention",
    repository: "ansible-collections/community.general",
    findings: [...TOO_EARLY, ...TOO_LATE],
  },
  {
    id: "other-manual",
    sentence:
      "its file counts releases far above this project's, so it could be a page of another product's manual",
    repository: "pkgjs/parseargs",
    findings: ["token-shipped"],
  },
];

/** In Jenkins, guesses are overtaken by up to four releases, and imported code is hundreds behind. */
const LONG_PAST = 10;

/** How many releases went out after the one that it names, and before its subject came. */
function releasesSince({ value, origin: { lacking }, releases }: Numbered): number {
  const isPast = ({ version }: Release): boolean =>
    releases.means(value, version) || compareNumbers(releases.numbers(version), value.numbers) < 0;
  return releases.line.findIndex((release) => release === lacking) - releases.line.findLastIndex(isPast);
}

function isCurrent(facts: Numbered): boolean {
  const { value, origin, releases } = facts;
  return (
    releasesSince(facts) <= 1 &&
    releases.means({ numbers: value.numbers.slice(0, 2) }, origin.lacking?.version)
  );
}

function isOfEarlierMajor({ value, origin: { lacking }, releases }: Numbered): boolean {
  return (value.numbers[0] ?? 0) < (releases.numbers(lacking?.version ?? "0")[0] ?? 0);
}

/** A commit that only adds a feature still touches a few old lines, such as an import or the end of a list. */
const FEW_LINES = 10;

/** People often write the number that the project has today, so that one takes more to explain. */
function isRework(
  { id, added, removed, removedBeside, predatesNamed }: Introduction,
  namesCurrent: boolean,
): boolean {
  // The release was yet to come, so the number was a guess.
  if (predatesNamed) return false;
  return (
    id === undefined ||
    (namesCurrent ? removed > Math.max(FEW_LINES, added / 2) : removed > FEW_LINES || removedBeside > 1)
  );
}

/** A finding on released code, or a notice where an exception applies. */
export function withExceptions(problem: AnnotationProblem, facts: Numbered): Judgement {
  const { id } =
    EXCEPTIONS.find((row) => row.findings.includes(problem.kind) && row.applies?.(facts, problem)) ?? {};
  return id === undefined ? wrong(problem) : doubtful({ ...problem, expected: undefined, exception: { id } });
}
