// Light or dark.

/** `listener()` runs once the stylesheet's colours have changed. */
export const onTheme = (listener) => matchMedia("(prefers-color-scheme: dark)").addEventListener("change", listener);
