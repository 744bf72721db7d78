"use strict";
// What an edit does over all the stories: the score, the matches, the changes and the examples.

// A line that names a problem, and leads to its place.
function drawProblem(problem, onPlace) {
  const place = problem.file && `${problem.file}${problem.line ? `:${problem.line}` : ""}`;
  return button("result", () => problem.file?.endsWith(".grammar") && onPlace(problem),
    make("code", "", place), " ", problem.message);
}

function drawDifference(by, digits) {
  const size = Math.abs(by).toFixed(digits);
  return Number(size) > 0 && pill(`${by > 0 ? "+" : "−"}${size}`, digits ? (by > 0 ? GREEN : RED) : BLUE);
}

class ResultsPane {
  #tab = "Matches";
  #figures = make("div", "figures");
  #progress = make("progress");
  #tabs = make("div", "result-tabs");
  #list = make("div", "result-list");
  node = make("section", "results", this.#figures, this.#progress, this.#tabs, this.#list);

  constructor({ onStory, onPlace }) {
    Object.assign(this, { onStory, onPlace });
  }

  // The last results stay in view, dimmed, while they are out of date.
  set isStale(value) { this.node.classList.toggle("stale", value); }

  show(answer, rule) {
    Object.assign(this, { answer, rule, isStale: false });
    const total = workbench.stories.length, { before, after, done } = answer;
    const figure = (label, key, digits) => key in after && make("span", "figure", quiet(label),
      make("b", "", after[key].toFixed(digits), " ", before && key in before && drawDifference(after[key] - before[key], digits)));
    const stories = done < total ? `${done} of ${total} stories so far` : `${total} ${total === 1 ? "story" : "stories"}`;
    this.#figures.replaceChildren(...[
      figure("F", "f", 1), figure("Recall", "recall", 1), figure("Precision", "precision", 1), figure("Events", "events", 0),
      quiet(`${stories}, ${after.keyed || "none"} keyed`),
    ].filter(Boolean));
    Object.assign(this.#progress, { max: total + 1, value: answer.complete ? 0 : done });
    this.node.ariaBusy = String(!answer.complete);
    this.#drawList();
  }

  #drawList() {
    const { match_count, change_count, failing, examples, warnings } = this.answer;
    const tabs = {
      Matches: [pill(`${match_count}`, BLUE), () => this.#matches()],
      Changes: [pill(`${change_count}`, change_count ? AMBER : BLUE), () => this.#changes()],
      Examples: [failing?.length ? pill(`${failing.length} failing`, RED) : pill(failing ? `${examples}` : "…", GREEN), () => this.#examples()],
    };
    this.#tabs.replaceChildren(...Object.entries(tabs).map(([name, [count]]) => {
      const choose = () => { this.#tab = name; this.#drawList(); this.#tabs.querySelector("[aria-pressed=true]").focus(); };
      return Object.assign(button("", choose, name, " ", count), { ariaPressed: String(name === this.#tab) });
    }));
    const problems = warnings.map((warning) => make("p", "result problem", warning));
    this.#list.replaceChildren(...problems, ...tabs[this.#tab][1]().filter(Boolean));
  }

  #rest(shown, count) {
    return count > shown.length && make("p", "empty", `And ${count - shown.length} more.`);
  }

  #matches() {
    const { matches, match_count, complete } = this.answer;
    if (!this.rule) return [make("p", "empty", "Put the cursor in a rule or a guard to see where it matches.")];
    const piece = ([text, slot]) => slot ? Object.assign(styled(make("mark", "", text), "--hue", hueOf({ slot })), { title: slot }) : text;
    return [
      make("p", "result quiet", !match_count && complete ? "No story has a match of " : "Matches of ", make("code", "", this.rule)),
      ...matches.map((match) => button("result match", () => this.onStory(match.story, match.span),
        quiet(match.story),
        make("span", "", match.before, make("b", "", ...match.pieces.map(piece)), match.after, " ", match.note && pill(match.note, AMBER)))),
      this.#rest(matches, match_count),
    ];
  }

  #changes() {
    const { changes, change_count, before } = this.answer;
    if (!before) return [make("p", "empty", "The saved grammar has errors, so there is nothing to compare with.")];
    if (!change_count) return [make("p", "empty", "The events are the same as with the saved grammar.")];
    const event = (label, hue) => (text) => make("span", "event", pill(label, hue), " ", text);
    return [
      ...changes.map((change) => button("result match", () => this.onStory(change.story),
        make("span", "", quiet(change.story), " ", change.f && drawDifference(change.f, 1)),
        make("span", "", ...change.lost.map(event("lost", RED)), ...change.gained.map(event("gained", GREEN))))),
      this.#rest(changes, change_count),
    ];
  }

  #examples() {
    const { failing, examples } = this.answer;
    if (failing?.length) return failing.map((problem) => drawProblem(problem, this.onPlace));
    return [make("p", "empty", failing ? `${examples} of ${examples} examples pass.` : "Checking…")];
  }
}
