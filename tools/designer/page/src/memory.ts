// What this tab keeps through a reload. The path holds the token, so each run has its own.

export function recall<Value>(name: string): Value | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(location.pathname + name) ?? "");
  } catch {
    return undefined;
  }
}

export function remember(name: string, value: () => unknown): void {
  addEventListener("pagehide", () => {
    sessionStorage.setItem(location.pathname + name, JSON.stringify(value()));
  });
}
