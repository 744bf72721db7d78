"use strict";
// The Label view's keys: what the page says of them, and what they do.

const LABEL_KEY_HELP = [
  ["← →", "word"], ["↑ ↓", "phrase"], ["Shift", "with an arrow extends"], [", .", "sentence"],
  ["f", "next mark"], ["t", "trigger"], ["1…9", "slot"], ["⌫", "remove"], ["[ ]", "event"],
  ["U", "redo"], ["/", "search"],
];

// `loop` has the commands that go from story to story. `editor` is null between stories.
function labelCommand(event, editor, loop) {
  if (event.target.closest("input, select, textarea, dialog") || event.altKey) return null;
  // Enter belongs to a control that the user has reached with Tab.
  if (event.key === "Enter" && event.target.closest("button, summary")) return null;
  const isControl = event.ctrlKey || event.metaKey;
  if (isControl && event.key.toLowerCase() !== "z") return null;
  const key = isControl ? (event.shiftKey ? "U" : "u") : event.key;
  const anywhere = { b: loop.back, R: loop.retrain, "/": loop.search };
  if (anywhere[key] || !editor) return anywhere[key];
  // A key that is held down must not label stories unseen.
  const leaving = { Enter: loop.accept, x: loop.noEvents, s: loop.skip }[key];
  if (leaving) return event.repeat ? null : leaving;

  const { text, edits } = editor, slot = editor.form.slots[[...LABEL_KEYS].indexOf(key)];
  const arrow = (unit, by) => () => (event.shiftKey ? text.extend(unit, by) : text.move(unit, by));
  if (slot) return () => editor.fill(slot);
  return {
    ArrowLeft: arrow("word", -1),
    ArrowRight: arrow("word", 1),
    ArrowUp: arrow("phrase", -1),
    ArrowDown: arrow("phrase", 1),
    ",": () => text.move("sentence", -1),
    ".": () => text.move("sentence", 1),
    Escape: () => text.select(null),
    f: () => editor.nextMark(),
    t: () => editor.trigger(),
    Backspace: () => editor.removeFill(),
    Delete: () => editor.removeFill(),
    "[": () => editor.turnTo(edits.current - 1),
    "]": () => editor.turnTo(edits.current + 1),
    e: () => editor.addEvent(),
    d: () => editor.deleteEvent(),
    m: () => editor.merge(),
    r: () => editor.retype(),
    u: loop.undo,
    U: loop.redo,
  }[key];
}
