"use strict";
// The Label view: going from story to story, saving, and showing conflicts.

(() => {
  const PAUSE_MS = 100;
  const retraining = retrainingPanel();
  const progress = make("div", "label-line label-progress"), body = make("div", "label-body");
  const alert = make("div", "label-alert"), state = make("span");
  const search = Object.assign(make("input"), { type: "search", placeholder: "Only stories with…", ariaLabel: "Only offer stories with these words" });
  const labelled = Object.assign(make("select"), { ariaLabel: "Go back to a labelled story" });
  // What this tab remembers across a reload.
  const memory = { skipped: [], offer: null, type: null, ...JSON.parse(sessionStorage.getItem("cascade-label")) };
  let root, overview = null, editor = null, isBusy = false, isWeighing = false;

  function remember(changes) {
    sessionStorage.setItem("cascade-label", JSON.stringify(Object.assign(memory, changes)));
  }

  // Keys and clicks are ignored while a story is on its way, so none lands on an unseen one.
  const exclusively = (action) => async (...args) => {
    if (isBusy) return;
    root.ariaBusy = isBusy = true;
    try {
      await action(...args);
    } finally {
      root.ariaBusy = isBusy = false;
    }
  };

  const loop = {
    accept: exclusively(save),
    noEvents: exclusively(() => {
      editor.change(() => editor.edits.events.splice(0));
      return save();
    }),
    skip: exclusively(() => {
      remember({ skipped: [...memory.skipped, editor.story.id] });
      return offerNext();
    }),
    back: exclusively(() => {
      const ids = overview.labelled.map((each) => each.id), at = ids.indexOf(editor?.story.id);
      const id = at < 0 ? ids.at(-1) : ids[at - 1];
      return id === undefined ? workbench.notify("There is no earlier labelled story.") : workbench.go({ label: id });
    }),
    undo: () => (editor.edits.undo(), editor.draw()),
    redo: () => (editor.edits.redo(), editor.draw()),
    retrain: retraining.start,
    search: () => search.focus(),
  };

  async function save() {
    const { story, edits } = editor;
    const answer = await api("label/save", { id: story.id, events: edits.events, revision: edits.revision });
    if (answer.conflict) return showConflict(answer.conflict);
    edits.forget();
    remember({ type: edits.events.at(-1)?.type ?? memory.type });
    LabelEditor.lastType = memory.type;
    editor = null;
    await offerNext();
  }

  async function offerNext({ replace = false } = {}) {
    remember({ offer: await api("label/next", { skipped: memory.skipped, search: search.value }) });
    if (memory.offer) return workbench.go({ label: memory.offer.id }, { replace });
    await refreshOverview();
    const again = exclusively(() => {
      remember({ skipped: [] });
      search.value = "";
      return offerNext();
    });
    const left = overview.total - overview.labelled.length;
    if (left) showMessage(`The ${left} unlabelled stories were skipped, or do not match the search.`, action("Offer them again", "", again));
    else showMessage(overview.total ? "Every story is labelled." : "There are no stories. Start the workbench with --texts.");
  }

  function showMessage(text, ...controls) {
    editor = null;
    const side = overview && make("aside", "label-side", retraining.element);
    body.replaceChildren(make("div", "label-message", make("p", "", text), ...controls), side || "");
    root.focus();
  }

  function showConflict(theirs) {
    const { story, edits } = editor;
    const useTheirs = () => {
      edits.forget();
      open(theirs);
    };
    const useMine = exclusively(() => {
      // The positions that my events had in the earlier version mean nothing in this one.
      for (const event of edits.events) delete event.origin;
      edits.revision = theirs.revision;
      return save();
    });
    const listed = theirs.events.map((event) => make("li", "", LabelEditor.summary(event)));
    const what = theirs.revision ? `changed this story, which now has ${listed.length ? "these events:" : "no events."}` : "removed this story's labels.";
    alert.replaceChildren(
      make("p", "", make("b", "", "Not saved. "), `Another tab or program has ${what}`),
      theirs.revision ? make("ul", "", ...listed) : "",
      make("div", "label-line", action("Use that version", "", useTheirs), theirs.text === story.text && action("Replace it with mine", "", useMine)));
  }

  function action(text, key, run, className = "") {
    return button(`label-button ${className}`, () => run(), text, key && " ", key && labelKey(key));
  }

  function showState() {
    if (!editor) return;
    const { edits, story } = editor;
    const [text, hue] = edits.isChanged ? ["Not saved yet", AMBER] : story.revision ? ["Saved", GREEN] : ["From the model", BLUE];
    state.replaceChildren(pill(text, hue));
  }

  function open(story) {
    editor = new LabelEditor(story, overview, showState);
    const { text } = editor, reason = !story.revision && memory.offer?.id === story.id && memory.offer.reason;
    const grow = (sign, by, title) => Object.assign(action(sign, "", () => text.grow(by)), { title, ariaLabel: title });
    alert.replaceChildren();
    body.replaceChildren(
      make("div", "label-main", alert,
        make("div", "label-heading",
          make("div", "label-line", make("h2", "", story.title || story.id), story.title && quiet(story.id), state),
          reason && make("p", "label-reason", make("b", "", "Why this story? "), reason)),
        make("article", "label-story", text.element),
        make("div", "label-line label-actions",
          action("Accept", "Enter", loop.accept, "primary"), action("No events", "x", loop.noEvents),
          action("Skip", "s", loop.skip), action("Back", "b", loop.back), action("Undo", "u", loop.undo))),
      make("aside", "label-side",
        make("div", "label-line", editor.selected, grow("+←", -1, "Select one more word before"), grow("→+", 1, "Select one more word after")),
        editor.cards,
        make("div", "label-line",
          action("New event", "e", () => editor.addEvent()), action("Type", "r", () => editor.retype()),
          action("Merge", "m", () => editor.merge()), action("Delete", "d", () => editor.deleteEvent())),
        retraining.element));
    editor.turnTo(0);
    // The words that the story was chosen for are selected, unless they are only in the headline.
    const cited = reason && memory.offer.spans.find(([start]) => start >= text.tokens[0]?.start);
    if (cited) text.select({ start: cited[0], end: cited[1] });
    root.focus();
  }

  async function refreshOverview() {
    overview = await api("label/overview");
    const done = overview.labelled, positive = done.filter((each) => each.events).length;
    const bar = Object.assign(make("progress"), { max: overview.total || 1, value: done.length, title: overview.file });
    progress.replaceChildren(bar, make("span", "", make("b", "", `${done.length} of ${overview.total.toLocaleString("en")}`), " labelled"), quiet(`${positive} with events`));
    labelled.replaceChildren(new Option("Labelled stories", ""));
    for (const { id, events } of done.toReversed()) labelled.add(new Option(`${id} (${events || "no"} event${events === 1 ? "" : "s"})`, id));
    retraining.setObstacle(overview.obstacle);
    if (editor) editor.types = overview.types;
  }

  // The server weighs stories only while this view is open, and so never slows the editing of rules.
  async function weigh() {
    if (isWeighing) return;
    isWeighing = true;
    while (!root.hidden && (await api("label/weigh").catch(() => 0))) {
      while (isBusy) await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    }
    isWeighing = false;
  }

  async function show({ label }) {
    try {
      await refreshOverview();
      if (!label) return await offerNext({ replace: true });
      const story = await api("label/story", { id: label });
      if (workbench.address().label !== label) return;
      if (editor?.story.id === label && editor.edits.isChanged) editor.draw();
      else open(story);
      root.focus();
      weigh();
    } catch (error) {
      showMessage(error.message, overview && label && action("Go to another story", "", () => {
        remember({ skipped: [...memory.skipped, label] });
        return offerNext();
      }));
    }
  }

  // A new model or schema changes the slots on offer, but never the events under the user's eyes.
  async function onNews() {
    if (root.hidden || isBusy) return;
    if (!overview) return show(workbench.address());
    await refreshOverview();
    editor?.draw();
    weigh();
  }

  function mount(element) {
    root = Object.assign(element, { tabIndex: -1 });
    root.append(make("div", "label-line label-top", progress, search, labelled), body);
    LabelEditor.lastType = memory.type;
    labelled.onchange = () => labelled.value && workbench.go({ label: labelled.value });
    search.onkeydown = (event) => {
      if (event.key === "Enter") exclusively(offerNext)();
      if (event.key === "Escape") root.focus();
    };
    // A click leaves the focus where it is, so that Enter still accepts the story.
    root.onmousedown = (event) => event.target.closest("button") && event.preventDefault();
    addEventListener("keydown", (event) => {
      const command = !root.hidden && !isBusy && overview && labelCommand(event, editor, loop);
      if (!command) return;
      event.preventDefault();
      command();
    });
    workbench.on("recompiled", onNews);
    return retraining.refresh();
  }

  workbench.register({ name: "label", title: "Label", keys: LABEL_KEY_HELP, mount, show });
})();
