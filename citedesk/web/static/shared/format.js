// Figures and dates, as the reader's browser writes them.

const NONE = "–";

export function number(value, digits = 0, options = {}) {
  if (value == null) return NONE;
  return value.toLocaleString(undefined, { maximumFractionDigits: digits, ...options });
}

export const percent = (ratio, digits = 0) => number(ratio, digits, { style: "percent" });
export const compact = (value) => number(value, 1, { notation: "compact" });
export const count = (total, one, many = `${one}s`) => `${number(total)} ${total === 1 ? one : many}`;
export const duration = (ms) => (ms == null ? NONE : ms < 1000 ? `${number(ms)} ms` : `${number(ms / 1000, 1)} s`);
export const moment = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
export const inWords = (name) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");

/**
 * A calendar day, which no time zone may shift.
 * @param {string} date
 * @param {Intl.DateTimeFormatOptions} options
 */
export function day(date, options = { dateStyle: "medium" }) {
  return new Date(date).toLocaleDateString(undefined, { ...options, timeZone: "UTC" });
}

/** A table's own value, with no separators: it may be a year or a code. */
export function cell(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return String(value ?? "Not recorded");
}

const ONE_DIGIT = { minimumFractionDigits: 1 };
const SIGNED = { ...ONE_DIGIT, signDisplay: "exceptZero" };
const FIGURES = {
  amount: (value) => number(value, Math.abs(value) >= 100 ? 0 : Math.abs(value) >= 10 ? 1 : 2),
  share: (value) => (value > 0 && value < 0.0005 ? "under 0.1%" : number(value, 1, { style: "percent", ...ONE_DIGIT })),
  change: (value) => number(value, 1, { style: "percent", ...SIGNED }),
  points: (value) => `${number(100 * value, 1, SIGNED)} points`,
  count: (value) => number(value),
  score: (value) => number(value, 1, ONE_DIGIT),
};

/** In one of the market's formats. */
export function figure(value, format) {
  return typeof value === "number" ? (FIGURES[format] ?? String)(value) : (value ?? NONE);
}
