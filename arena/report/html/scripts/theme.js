// The light and dark switch. It runs before the page is drawn, so that a remembered choice never flashes.
{
  const root = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : prefersDark.matches);
  // A mail preview or a private window may refuse storage. The choice then lasts as long as the page.
  try {
    if (localStorage.theme) root.dataset.theme = localStorage.theme;
  } catch {}
  addEventListener("DOMContentLoaded", () => {
    const button = document.getElementById("theme");
    const label = () => button.replaceChildren(isDark() ? "Light" : "Dark");
    button.onclick = () => {
      root.dataset.theme = isDark() ? "light" : "dark";
      label();
      try {
        localStorage.theme = root.dataset.theme;
      } catch {}
    };
    prefersDark.onchange = label;
    label();
  });
}
