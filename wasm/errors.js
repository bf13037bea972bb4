// Every error about input has the fields of Fault in fastttt.d.ts, so that none needs its text read.

export class EngineError extends Error {
  name = "EngineError";
}

export function fault(Kind, reason, cause, fields = {}) {
  const message = [cause, fields.mend].filter(Boolean).join("; ");
  return Object.assign(new Kind(message), fields, { reason, cause });
}

export function badOption(Kind, option, wanted) {
  return fault(Kind, "option", `${option} must be ${wanted}`, { option });
}

export function shown(value) {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 20));
  return Object(value) === value ? "an object" : String(value);
}
