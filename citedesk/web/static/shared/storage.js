// The tab's storage, in browsers where it may be switched off or full. The pages work without it.

let held = null;
let stillStored = []; // the keys that reach the browser's storage while the rest is held

function attempt(action) {
  try {
    return action(held ?? sessionStorage);
  } catch {
    return null;
  }
}

export const tabStore = {
  read: (key) => attempt((area) => JSON.parse(area[key] ?? null)),
  write(key, value) {
    attempt((area) => (area[key] = JSON.stringify(value)));
    if (stillStored.includes(key)) attempt(() => sessionStorage.setItem(key, JSON.stringify(value)));
  },
  clear: (but = []) =>
    attempt(() => Object.keys(sessionStorage).forEach((key) => but.includes(key) || sessionStorage.removeItem(key))),

  /** Moves all but these keys into memory, until the function that it returns is called. */
  hold(but = []) {
    held = attempt((area) => ({ ...area })) ?? {};
    this.clear(stillStored = but);
    return () => {
      const kept = held;
      held = null;
      attempt((area) => Object.assign(area, kept));
    };
  },
};

const VISIT_MS = 30 * 24 * 3600 * 1000;

/** A visitor who waits for staff keeps their token beyond the tab, or could never read the reply. */
export const keptVisit = {
  read() {
    const { token, until } = attempt(() => JSON.parse(localStorage.visit)) ?? {};
    return until > Date.now() ? token : null;
  },
  write: (token) => attempt(() => (localStorage.visit = JSON.stringify({ token, until: Date.now() + VISIT_MS }))),
  clear: () => attempt(() => localStorage.removeItem("visit")),
};
