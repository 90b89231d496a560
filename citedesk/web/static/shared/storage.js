// Web storage, for browsers in which it may be switched off or full. The pages work without it.

function store(name) {
  const attempt = (action) => {
    try {
      return action(window[name]);
    } catch {
      return null;
    }
  };
  return {
    read: (key) => attempt((area) => JSON.parse(area.getItem(key))),
    write: (key, value) => attempt((area) => area.setItem(key, JSON.stringify(value))),
    clear: () => attempt((area) => area.clear()),
  };
}

export const tabStore = store("sessionStorage");
export const browserStore = store("localStorage");
