type Value = number | null | undefined;

const MISSING_TEXT = "–";
const numberFormats = new Map<number, Intl.NumberFormat>();

/** Format with `digits` decimals and a Unicode minus sign. A missing value gives a dash. */
export function formatDecimal(value: Value, digits = 2): string {
  if (value == null || !Number.isFinite(value)) return MISSING_TEXT;
  let format = numberFormats.get(digits);
  if (!format) {
    format = new Intl.NumberFormat("en", {
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
      signDisplay: "negative",
    });
    numberFormats.set(digits, format);
  }
  return format.format(value).replace("-", "−");
}

export const formatInteger = (value: Value) => formatDecimal(value, 0);

/** Format with up to two decimals, without trailing zeros. */
export const formatScore = (value: Value) => formatDecimal(value).replace(/\.?0+$/, "");

export const formatPercent = (proportion: Value, digits = 0) =>
  proportion == null ? MISSING_TEXT : `${formatDecimal(100 * proportion, digits)}%`;

export const formatRange = (lower: Value, upper: Value, digits = 2) =>
  lower == null || upper == null
    ? MISSING_TEXT
    : `${formatDecimal(lower, digits)} to ${formatDecimal(upper, digits)}`;

/** "1 student", "2,000 students". */
export const formatCount = (count: number, singular: string, plural = `${singular}s`) =>
  `${formatInteger(count)} ${count === 1 ? singular : plural}`;

const listFormat = new Intl.ListFormat("en-GB");
export const formatList = (words: readonly string[]) => listFormat.format(words);

const dateFormat = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
export const formatDateTime = (iso: string) => dateFormat.format(new Date(iso));

export function formatDuration(seconds: number): string {
  if (seconds < 60) return `${formatDecimal(seconds, seconds < 1 ? 2 : 1)} s`;
  const roundedSeconds = Math.round(seconds);
  return `${Math.floor(roundedSeconds / 60)} min ${roundedSeconds % 60} s`;
}

export const truncateText = (text: string, maxLength: number) =>
  text.length > maxLength ? `${text.slice(0, maxLength - 1).toWellFormed()}…` : text;

export const formatPValue = (p: Value) => (p != null && p < 0.001 ? "< 0.001" : formatDecimal(p, 3));

/** "Min ess" for `min_ess`: the fallback for a field without a label. */
export const formatIdentifier = (name: string) =>
  name
    .replaceAll("_", " ")
    .replace(/\bid\b/, "ID")
    .replace(/^./, (letter) => letter.toUpperCase());
