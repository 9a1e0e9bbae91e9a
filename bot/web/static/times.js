const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};
const UNITS = Object.entries({ day: 86400, hour: 3600, minute: 60 });

/** Formats `unixSeconds` in one of Discord's timestamp styles. */
export function formatTime(unixSeconds, style) {
  if (style !== "R") return new Date(unixSeconds * 1000).toLocaleString([], STYLES[style]);
  const offsetSeconds = unixSeconds - Date.now() / 1000;
  const [unit, seconds] = UNITS.find(([, seconds]) => Math.abs(offsetSeconds) >= seconds) ?? [];
  return unit ? new Intl.RelativeTimeFormat("en").format(Math.round(offsetSeconds / seconds), unit) : "just now";
}
