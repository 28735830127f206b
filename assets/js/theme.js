// Light or dark: the system's, until the user chooses. components/page.py sets it first, before anything is painted.

const KEY = "hedgerow.theme";
const root = document.documentElement;
const system = matchMedia("(prefers-color-scheme: dark)");
const listeners = [];

/** `listener()` runs once the stylesheet's colours have changed. */
export const onTheme = (listener) => listeners.push(listener);

function apply(choice) {
  root.toggleAttribute("data-theme-chosen", Boolean(choice));
  root.dataset.theme = choice ?? (system.matches ? "dark" : "light");
  for (const listener of listeners) listener();
}

export function toggleTheme() {
  apply(root.dataset.theme === "dark" ? "light" : "dark");
  try {
    localStorage.setItem(KEY, root.dataset.theme);
  } catch {
    // Without storage, the choice lasts as long as the page.
  }
}

system.addEventListener("change", () => root.hasAttribute("data-theme-chosen") || apply(null));
addEventListener("storage", ({ key, newValue }) => key === KEY && apply(newValue));
