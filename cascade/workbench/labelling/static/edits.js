"use strict";
// The corrections to one story's events, with their history. They are kept in the browser until
// they are saved. A fill is a list of alternatives, each with a text and perhaps its offsets.

class LabelEdits {
  static TRIGGER = Symbol("trigger");
  static overlap = (a, b) => a.start < b.end && b.start < a.end;
  static same = (a, b) => a.text === b.text && a.start === b.start;

  constructor(file, story) {
    this.name = `cascade-label:${file}:${story.id}`;
    // A tab's own copy comes first, since another tab may be correcting the same story.
    const kept = JSON.parse(sessionStorage.getItem(this.name) ?? localStorage.getItem(this.name));
    this.wasRestored = kept !== null;
    this.events = kept?.events ?? structuredClone(story.events);
    this.revision = kept ? kept.revision : story.revision;
    this.start = JSON.stringify(story.events);
    this.past = kept ? [{ events: story.events, current: 0, revision: story.revision }] : [];
    this.future = [];
    this.current = 0;
  }

  get event() { return this.events[this.current]; }
  get isChanged() { return JSON.stringify(this.events) !== this.start; }

  // Runs `edit` as one step of the history.
  change(edit) {
    const before = this.#snapshot();
    edit();
    this.current = Math.max(0, Math.min(this.current, this.events.length - 1));
    if (JSON.stringify(before.events) === JSON.stringify(this.events)) return;
    this.past.push(before);
    this.future = [];
    this.#keep();
  }

  undo() { this.#travel(this.past, this.future); }
  redo() { this.#travel(this.future, this.past); }

  // Drops the browser's copy, unless it is another tab's.
  forget() {
    if (localStorage.getItem(this.name) === sessionStorage.getItem(this.name) || this.wasRestored) {
      localStorage.removeItem(this.name);
    }
    sessionStorage.removeItem(this.name);
    this.wasRestored = false;
  }

  // Each trigger and fill of an event, as {slot, fill}.
  static parts(event) {
    const fills = Object.entries(event.slots).flatMap(([slot, its]) => its.map((fill) => ({ slot, fill })));
    return [...event.triggers.map((words) => ({ slot: LabelEdits.TRIGGER, fill: [words] })), ...fills];
  }

  add(type) {
    this.current = this.events.push({ type, triggers: [], slots: {} }) - 1;
  }

  // Giving a slot what it already has takes it away. New words replace those that they overlap.
  toggle(slot, words, many) {
    const held = LabelEdits.parts(this.event).filter((part) => part.slot === slot).map((part) => part.fill);
    const isHeld = (fill) => LabelEdits.same(fill[0], words);
    const others = many ? held.filter((fill) => !LabelEdits.overlap(fill[0], words)) : [];
    this.#set(slot, held.some(isHeld) ? held.filter((fill) => !isHeld(fill)) : [...others, [words]]);
  }

  remove({ slot, fill }) {
    const others = LabelEdits.parts(this.event).filter((part) => part.slot === slot && part.fill[0] !== fill[0]);
    this.#set(slot, others.map((part) => part.fill));
  }

  // Moves all that another event has into the current one.
  absorb(index) {
    const event = this.event, [other] = this.events.splice(index, 1);
    this.current = this.events.indexOf(event);
    for (const { slot, fill } of LabelEdits.parts(other)) {
      const held = LabelEdits.parts(event).filter((part) => part.slot === slot).map((part) => part.fill);
      if (!held.some((each) => LabelEdits.same(each[0], fill[0]))) this.#set(slot, [...held, fill]);
    }
  }

  #set(slot, fills) {
    fills.sort((a, b) => (a[0].start ?? 0) - (b[0].start ?? 0));
    if (slot === LabelEdits.TRIGGER) this.event.triggers = fills.map((fill) => fill[0]);
    else if (fills.length) this.event.slots[slot] = fills;
    else delete this.event.slots[slot];
  }

  #snapshot() {
    return structuredClone({ events: this.events, current: this.current, revision: this.revision });
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.#snapshot());
    Object.assign(this, structuredClone(from.pop()));
    this.#keep();
  }

  #keep() {
    if (!this.isChanged) return this.forget();
    const copy = JSON.stringify({ events: this.events, revision: this.revision });
    for (const storage of [sessionStorage, localStorage]) storage.setItem(this.name, copy);
  }
}
