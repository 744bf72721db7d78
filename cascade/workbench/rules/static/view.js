"use strict";
// The Rules view. It joins the panes, and runs the loop that tries each edit on the stories.

(() => {
  const PAUSE_IN_TYPING_MS = 120;
  let files, results, reading, timer;
  // `asked` is the stamp of the last question. A change on disk makes any question a new one.
  let asked = "", isRunning = false, diskChanges = 0;

  const question = () => ({ texts: files.buffers.unsavedTexts, rule: files.editor.ruleAtCursor });
  const stamp = () => JSON.stringify([question(), diskChanges]);
  const isShown = () => workbench.address().view === "rules";

  function changed() {
    clearTimeout(timer);
    timer = setTimeout(run, PAUSE_IN_TYPING_MS);
  }

  // One request is out at a time, and each is about the newest text.
  async function run() {
    if (isRunning) return;
    isRunning = true;
    try {
      while (isShown() && asked !== stamp()) await tryEdit(asked = stamp());
    } finally {
      isRunning = false;
    }
  }

  async function tryEdit(current) {
    const about = question();
    results.isStale = true;
    for (let done = 0, isFirst = true; ; isFirst = false) {
      const answer = await api("rules/step", { ...about, done });
      if (current !== stamp()) {
        asked = "";
        return;
      }
      if (isFirst || answer.complete) files.showProblems(answer.errors, answer.failing ?? []);
      if (answer.errors.length) return;
      results.show(answer, about.rule);
      if (isFirst) reading.refresh();
      if (answer.complete) return;
      done = answer.done;
    }
  }

  async function draftRule(words) {
    const buffer = files.current;
    const draft = await api("rules/draft_rule", { ...words, texts: files.buffers.unsavedTexts, name: buffer.name });
    if (buffer === files.current) files.editor.append(draft);
  }

  function onKey(event) {
    if (!isShown() || document.querySelector("dialog[open]")) return;
    const isSave = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase() === "s";
    const action = isSave ? () => files.save() : {
      F2: () => reading.draftRule(),
      F4: () => reading.askWhy(),
      F8: () => reading.move(event.shiftKey ? -1 : 1),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  async function mount(element) {
    files = new FilePane(await api("rules/files"), changed);
    await files.buffers.openDrafts();
    const goTo = (place) => files.goTo(place);
    reading = new ReadingPane({ texts: () => question().texts, rule: () => question().rule, draftRule, goTo });
    results = new ResultsPane({
      onPlace: goTo,
      onStory(story, span) {
        reading.open(story, span);
        workbench.go({ story });
      },
    });
    element.append(...files.nodes, results.node, reading.node);
    addEventListener("keydown", onKey);
    for (const kind of ["recompiled", "keys changed"]) {
      workbench.on(kind, async () => {
        await files.refresh();
        diskChanges++;
        changed();
      });
    }
  }

  async function show({ file, story }) {
    const names = files.buffers.ownNames, ids = workbench.stories.map((each) => each.id);
    const likeliest = Object.keys(files.buffers.unsavedTexts)[0] ?? names.find((name) => /rules|events/.test(name));
    const isKnown = names.includes(file) || files.buffers.listing.general.includes(file);
    await files.open(isKnown ? file : likeliest ?? names[0] ?? "rules.grammar");
    if (!isKnown) return workbench.go({ file: files.current.name }, { replace: true });
    reading.open(ids.includes(story) ? story : ids[0]);
    changed();
  }

  const command = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";
  workbench.register({
    name: "rules", title: "Rules", mount, show,
    keys: [
      [`${command} S`, "save"], ["F2", "draft a rule for the selected words"], ["F4", "why not this rule?"],
      ["F8", "next story"], ["Shift F8", "previous"], [`${command} F`, "find"], [`${command} /`, "comment"],
      ["Esc Tab", "leave the editor"],
    ],
  });
})();
