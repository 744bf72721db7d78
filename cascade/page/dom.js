"use strict";
// Helpers that build and scroll elements. The other components need this file first.
// Everything from the data reaches the page as a text node, never as markup.
const [GREEN, AMBER, RED, VIOLET, BLUE] = [150, 80, 25, 305, 255];

function make(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}
function button(className, action, ...children) {
  return Object.assign(make("button", className, ...children), { onclick: action });
}
function styled(node, name, value) {
  node.style.setProperty(name, value);
  return node;
}
const pill = (text, hue) => styled(make("span", "pill", text), "--hue", hue);
const quiet = (text) => text && make("span", "quiet", text);
const folded = (text) => text.toLowerCase().replace(/\s+/g, " ");
// A regular expression for a text, with any white space between its words.
const patternFor = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replace(/\s+/g, "\\s+");

// The start and end of each match of a global regular expression, if one is given.
const hitsIn = (text, pattern) => (pattern ? [...text.matchAll(pattern)] : [])
  .map((match) => [match.index, match.index + match[0].length]);

// The pieces of a text, with the hits of a search marked.
function withHits(text, pattern) {
  const pieces = [];
  let done = 0;
  for (const [start, end] of hitsIn(text, pattern)) {
    pieces.push(text.slice(done, start), make("span", "hit", text.slice(start, end)));
    done = end;
  }
  return [...pieces, text.slice(done)];
}

function makeCurrent(node, within) {
  for (const other of within.querySelectorAll("[aria-current], [tabindex='0']")) {
    other.removeAttribute("aria-current");
    other.tabIndex = -1;
  }
  node.setAttribute("aria-current", "true");
  node.tabIndex = 0;
  reveal(node, within);
}

// Unlike scrollIntoView, this leaves a notebook around the report where it is.
function reveal(node, within) {
  const inner = node.getBoundingClientRect(), outer = within.getBoundingClientRect();
  if (inner.top < outer.top) within.scrollTop += inner.top - outer.top - 40;
  else if (inner.bottom > outer.bottom) within.scrollTop += inner.bottom - outer.bottom + 40;
}

// Text wrapped at a fixed width is reflowed. Spaces replace the breaks, so no offset moves.
function flowed(text) {
  if (/.{100}/.test(text)) return text;
  return text.replace(/(?<=.{40})\r?\n(?=\S)/g, (end) => " ".repeat(end.length));
}

function step(items, current, by) {
  return items[Math.max(0, Math.min(items.length - 1, items.indexOf(current) + by))];
}
