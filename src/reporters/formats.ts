import type { InputError } from "../io/input-error.js";
import { claimsAsMarkdown } from "./claim-pages.js";
import { formatAnnotations, formatErrorAnnotation } from "./github.js";
import { formatJson, formatJsonError } from "./json.js";
import type { Report } from "./report.js";
import { formatSarif, formatSarifError } from "./sarif.js";
import { formatText, type TextOptions } from "./text.js";

export interface ReporterOptions extends TextOptions {
  /** This tool's own version. */
  readonly toolVersion: string;
}

/** Each returns the text for standard output. */
export interface Reporter {
  report(report: Report, options: ReporterOptions): string;
  /** `folder` is the project's, from the top of the repository. */
  error(error: InputError, folder: string, options: ReporterOptions): string;
}

export const REPORTERS = {
  text: { report: formatText, error: () => "" },
  json: { report: (report) => formatJson(report), error: formatJsonError },
  github: {
    report: (report, options) => formatText(report, options) + formatAnnotations(report, options.verbose),
    error: formatErrorAnnotation,
  },
  sarif: { report: formatSarif, error: formatSarifError },
  markdown: { report: ({ claims = [] }) => claimsAsMarkdown(claims), error: () => "" },
} satisfies Record<string, Reporter>;

export type Format = keyof typeof REPORTERS;
