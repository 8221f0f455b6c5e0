// The pages follow the device's light or dark setting.
{
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => (document.documentElement.dataset.hrTheme = dark.matches ? "dark" : "light");
  dark.addEventListener("change", follow);
  follow();
}
