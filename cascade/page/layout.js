// What layout.html gives every report: its data and the switch between light and dark.
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const BATCH = 80;

$("theme").onclick = () => {
  const style = document.documentElement.style;
  const dark = style.colorScheme ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
};
