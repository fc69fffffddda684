// The browser's storage, which may be full or forbidden.

type Place = "sessionStorage" | "localStorage";

export function parsed<Value>(json: string | null): Value | undefined {
  try {
    return JSON.parse(json ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

export function recall<Value>(place: Place, key: string): Value | undefined {
  try {
    return parsed(window[place].getItem(key));
  } catch {
    return undefined;
  }
}

/** Null forgets it. Returns whether there was room. */
export function remember(place: Place, key: string, value: unknown): boolean {
  try {
    if (value === null) window[place].removeItem(key);
    else window[place].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
