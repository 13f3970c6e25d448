import { expect, test } from "vitest";
import { formatStepSummary } from "../../src/reporters/github.js";
import { createReport } from "../../src/reporters/report.js";

const LIMIT = 2 ** 20;

test.each([0, LIMIT - 50_000, LIMIT])(
  "a step's summary stays under 1 MiB, with %i bytes written before",
  (used) => {
    const notices = Array.from({ length: 9000 }, (_, at) => ({ kind: `${at}`, text: "é".repeat(5000) }));
    const summary = formatStepSummary(createReport({ notices, summary: "Done.", folder: "" }), used);
    expect(used + Buffer.byteLength(summary)).toBeLessThanOrEqual(LIMIT);
    expect(summary).toMatch(used === LIMIT ? /^$/ : /Done[^]*é\n+The log has the rest/);
  },
);
