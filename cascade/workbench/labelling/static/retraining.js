"use strict";
// The button that retrains, with its progress and its scores.

function retrainingPanel() {
  const POLL_MS = 400;
  const element = make("div", "label-retraining");
  let status = { state: "idle" }, obstacle = null, timer;
  // These stay the same elements while the progress changes, so that a click is never lost.
  const bar = make("progress"), activity = make("span", "quiet");
  const cancel = button("label-button", () => api("label/cancel").then(refresh), "Cancel");
  const running = make("div", "label-line", bar, cancel);

  async function start(confirmed) {
    show(await api("label/retrain", { confirmed }));
  }

  async function refresh() {
    show(await api("label/retraining"));
  }

  function show(latest) {
    status = latest;
    clearTimeout(timer);
    if (status.state !== "running") return element.replaceChildren(...atRest().filter(Boolean));
    timer = setTimeout(refresh, POLL_MS);
    bar.value = status.share;
    activity.textContent = `${status.activity}. You can go on labelling.`;
    if (!running.isConnected) element.replaceChildren(running, activity);
  }

  function atRest() {
    if (status.state === "asking") {
      const yes = button("label-button", () => start(true), "Retrain anyway");
      return [make("p", "", status.question), make("div", "label-line", yes, button("label-button", refresh, "Keep it"))];
    }
    const retrain = Object.assign(button("label-button", () => start(false), "Retrain ", labelKey("R")), { disabled: !!obstacle });
    const isDone = status.state === "done";
    const scores = isDone && make("b", "", `Events F ${status.before.toFixed(1)} → ${status.after.toFixed(1)}`);
    const notes = isDone && status.notes.map((note) => make("p", "", note));
    return [
      make("div", "label-line", retrain, scores || quiet(obstacle)),
      isDone && make("div", "quiet", `Cross-validated on ${status.stories} stories.`, ...notes),
      status.state === "cancelled" && quiet("Retraining was cancelled, and nothing was replaced."),
      status.state === "failed" && make("p", "label-problem", `Nothing was replaced. ${status.error}`),
    ];
  }

  function setObstacle(reason) {
    obstacle = reason;
    show(status);
  }

  return { element, refresh, setObstacle, start: () => start(false) };
}
