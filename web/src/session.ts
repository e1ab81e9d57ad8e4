// The work outlives a reload in sessionStorage, which the browser keeps for this tab alone.
import { field, stateOf, textAt } from "./state";
import type { Work } from "./work";

/** Every later release must read this key, or migrate it. */
const key = "rollcast.work.v1";

export interface Session {
  work: Work;
  /** What Undo would bring back. */
  before: Work | undefined;
  /** The address's fragment. A share link that is still there has been opened already. */
  fragment: string;
}

function workOf(value: unknown): Work {
  return { ...stateOf(value), example: textAt(value, "example") };
}

export function loadSession(): Session | undefined {
  try {
    const stored: unknown = JSON.parse(sessionStorage.getItem(key) ?? "");
    const before = field(stored, "before");
    return { work: workOf(field(stored, "work")), before: before ? workOf(before) : undefined, fragment: textAt(stored, "fragment") };
  } catch {
    return undefined;
  }
}

/** Reports whether it could. A browser allows about 5 MB, or nothing if storage is turned off. */
export function saveSession(session: Session): boolean {
  for (const attempt of [session, { ...session, before: undefined }]) {
    try {
      sessionStorage.removeItem(key); // older work must not pass for this
      sessionStorage.setItem(key, JSON.stringify(attempt));
      return true;
    } catch {
      continue;
    }
  }
  return false;
}
