// What layout.html gives every report: its data and the switch between light and dark.
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const BATCH = 80;

// A search is words, and phrases in double quotes. All must be found, in any order.
const termsOf = (query) => [...folded(query).matchAll(/["“]([^"”]+)["”]?|[^\s"“”]+/g)]
  .map(([word, phrase]) => (phrase ?? word).trim()).filter(Boolean);
const patternOfTerms = (terms) => (terms.length
  ? new RegExp(terms.toSorted((a, b) => b.length - a.length).map(patternFor).join("|"), "gi") : null);

$("theme").onclick = () => {
  const style = document.documentElement.style;
  const dark = style.colorScheme ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
};

// The focus lets keys scroll a popover. A notebook's frame forbids the autofocus attribute.
for (const popover of document.querySelectorAll("[popover]")) {
  popover.addEventListener("toggle", ({ newState }) => {
    if (newState === "open") popover.focus({ preventScroll: true });
  });
}
