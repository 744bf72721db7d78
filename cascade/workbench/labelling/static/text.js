"use strict";
// A story's text with its marks, and a selection that snaps to its tokens.
// Offsets count code points, as Python's do, so the text is held as an array of them.

class LabelText {
  constructor(story, onSelect) {
    const spans = (pairs) => pairs.map(([start, end]) => ({ start, end }));
    this.characters = Array.from(story.text);
    this.shown = Array.from(flowed(story.text));
    this.tokens = spans(story.tokens);
    this.units = { word: this.tokens, phrase: spans(story.phrases), sentence: spans(story.sentences) };
    // The tokens where the selection began and where it ends, in either order.
    this.anchor = this.focus = null;
    this.onSelect = onSelect;
    this.pieces = [];
    this.element = make("div", "story-text label-text");
    this.#listen();
  }

  // The selected words as a key holds them, or null.
  get words() {
    if (this.anchor === null) return null;
    const { start } = this.tokens[Math.min(this.anchor, this.focus)];
    const { end } = this.tokens[Math.max(this.anchor, this.focus)];
    return { text: this.characters.slice(start, end).join(""), start, end };
  }

  // Each mark has `start`, `end`, `hue`, `label` and `isCurrent`. Later ones are drawn on top.
  draw(marks) {
    const edges = [...this.tokens, ...marks].flatMap((span) => [span.start, span.end]);
    const cuts = [...new Set([0, this.shown.length, ...edges])].sort((a, b) => a - b);
    this.pieces = cuts.slice(1).map((end, at) => {
      const span = { start: cuts[at], end };
      const over = marks.filter((mark) => LabelEdits.overlap(mark, span)), top = over.at(-1);
      const node = make(top ? "mark" : "span", "", this.shown.slice(span.start, end).join(""));
      if (top) styled(node, "--hue", top.hue).classList.toggle("other", !top.isCurrent);
      const ending = over.filter((mark) => mark.isCurrent && mark.end === end);
      if (ending.length) node.dataset.label = ending.map((mark) => mark.label).join(" · ");
      node.classList.toggle("unread", end <= this.tokens[0]?.start);
      return Object.assign(node, { span });
    });
    const fragment = new DocumentFragment();
    for (const piece of this.pieces) fragment.append(piece);
    this.element.replaceChildren(fragment);
    this.#paint();
  }

  select(span, { scroll = true } = {}) {
    const covered = (token) => span && LabelEdits.overlap(token, span);
    const first = this.tokens.findIndex(covered);
    [this.anchor, this.focus] = first < 0 ? [null, null] : [first, this.tokens.findLastIndex(covered)];
    this.#paint(scroll);
  }

  // Selects the next word or phrase, or the first word of the next sentence. `by` is 1 or -1.
  move(unit, by) {
    const spans = this.units[unit], { start, end } = this.words ?? { start: 0, end: 0 };
    const isAhead = (span) => (unit === "phrase" ? span.end > end : span.start >= end);
    const target = by > 0 ? spans.find(isAhead) : spans.findLast((span) => span.start < start);
    if (target) this.select(unit === "sentence" ? { start: target.start, end: target.start + 1 } : target);
  }

  // Moves the selection's free end by a word or a phrase.
  extend(unit, by) {
    if (this.anchor === null) return this.move(unit, 1);
    const { start, end } = this.tokens[this.focus], spans = this.units[unit];
    const target = by > 0 ? spans.find((span) => span.end > end) : spans.findLast((span) => span.start < start);
    if (!target) return;
    this.focus = this.tokens[by > 0 ? "findLastIndex" : "findIndex"]((token) => LabelEdits.overlap(token, target));
    this.#paint(true);
  }

  // Grows the selection at its start (-1) or its end (1).
  grow(by) {
    if ((this.focus - this.anchor) * by < 0) [this.anchor, this.focus] = [this.focus, this.anchor];
    this.extend("word", by);
  }

  reveal(span) {
    this.pieces.find((piece) => LabelEdits.overlap(piece.span, span))?.scrollIntoView({ block: "nearest" });
  }

  #paint(scroll = false) {
    const words = this.words;
    for (const piece of this.pieces) piece.classList.toggle("chosen", !!words && LabelEdits.overlap(piece.span, words));
    if (scroll && words) this.reveal(this.tokens[this.focus]);
    this.onSelect(words);
  }

  // A press on the space before a word counts as one on that word.
  #tokenAt({ target }) {
    const isRead = target.span && !target.classList.contains("unread");
    return isRead ? this.tokens.findIndex((token) => token.end > target.span.start) : -1;
  }

  #listen() {
    this.element.onmousedown = (event) => {
      const at = this.#tokenAt(event);
      if (event.button !== 0 || at < 0) return;
      if (!event.shiftKey || this.anchor === null) this.anchor = at;
      this.focus = at;
      this.#paint();
    };
    this.element.onmouseover = (event) => {
      const at = event.buttons === 1 && this.anchor !== null ? this.#tokenAt(event) : -1;
      if (at < 0 || !LabelEdits.overlap(this.tokens[at], event.target.span)) return;
      this.focus = at;
      this.#paint();
    };
    this.element.ondblclick = () => {
      const words = this.words;
      if (words) this.select(this.units.phrase.find((phrase) => LabelEdits.overlap(phrase, words)));
    };
  }
}
