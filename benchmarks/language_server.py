"""Time the language server's answers, on the starter domain and on `succession`.

Each is the median CPU time of five answers, each after a new edit to a rule in an unsaved file.
"""

import gc
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from benchmarks.bench import machine, print_table
from cascade.authoring.language_server.completion import complete
from cascade.authoring.language_server.diagnostics import diagnose, quick_look
from cascade.authoring.language_server.hover import hover
from cascade.authoring.language_server.index import Index
from cascade.authoring.language_server.mentions import Role
from cascade.authoring.scaffold import new_domain
from cascade.language.domain import domain_folder, grammar_files

RUNS = 5


def times(folder: Path) -> Iterator[tuple[str, float]]:
    """The edits are to the last domain rule of the largest file that has one."""
    index = Index(grammar_files(folder).paths[0], {})
    rules = [node for node in index.sources.nodes("domain_rule") if index.sources.is_own(node)]
    rule = max(rules, key=lambda node: (Path(node.place.file).stat().st_size, node.place.line))
    path = Path(rule.place.file)
    label = [each.place for each in index.outline.mentions[rule] if each.role is Role.LABEL][-1]
    line, column, edits = label.line, label.column, count()

    def edited() -> dict[Path, str]:
        lines = index.lines(path)
        lines[line - 1] += f" # {next(edits)}"
        return {path: "\n".join(lines)}

    def at_cursor(answer: Callable[..., object]) -> object:
        fresh = Index(path, edited())
        return answer(fresh, fresh.mention_at(line, column))

    answers = {
        "Errors in the edited statement": lambda: quick_look(path, range(line, line + 1), edited()),
        "Errors and lints of the whole domain": lambda: diagnose(folder, edited()),
        "Hover": lambda: at_cursor(hover),
        "References": lambda: at_cursor(Index.references),
        "Completion": lambda: complete(path, line, column, edited()),
    }
    diagnose(folder, edited())
    for name, answer in answers.items():
        yield name, statistics.median(_time(answer) for _ in range(RUNS))


def _time(answer: Callable[[], object]) -> float:
    started = time.process_time()
    answer()
    return time.process_time() - started


def main() -> None:
    # As the command sets it.
    gc.set_threshold(2_000_000, 20, 100)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CASCADE_CACHE"] = str(Path(scratch, "cache"))
        new_domain(starter := Path(scratch, "starter").resolve())
        small, large = (
            dict(times(each.resolve())) for each in (starter, domain_folder("succession"))
        )
    print(machine())
    rows = ([name, *(f"{each[name] * 1000:,.0f} ms" for each in (small, large))] for name in small)
    print_table(("Answer", "Starter domain", "`succession`"), rows)


if __name__ == "__main__":
    main()
