"""`cascade train`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

import cascade
from cascade.cli.options import DomainOption, KeysOption, TextsOption
from cascade.cli.output import print_lines, warn
from cascade.cli.progress import estimated_progress
from cascade.cli.reading import Reading, reads_stories
from cascade.errors import InputError


@reads_stories
def train(
    reading: Reading,
    domain: DomainOption,
    policy: Annotated[
        str | None,
        Option(
            metavar="NAME", help="The policy to train, or best to try them all. Default: wrapup."
        ),
    ] = None,
    confidence: Annotated[
        bool,
        Option("--confidence", help="Train only the confidence model, for the domain's policy."),
    ] = False,
    view: Annotated[
        str | None, Option(metavar="NAME", help="With --confidence: a named view, such as flat.")
    ] = None,
    discount: Annotated[
        float, Option(min=0, max=0.5, help="confidence: the precision lost on new stories.")
    ] = 0.1,
    texts: TextsOption = None,
    keys: KeysOption = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Default: in the domain's models folder."),
    ] = None,
    export_labels: Annotated[
        Path | None, Option(metavar="FILE", help="Only write the texts' merges, to be labelled.")
    ] = None,
    labels: Annotated[
        Path | None, Option(metavar="FILE", help="Train on such a file, in place of keys.")
    ] = None,
    seed: Annotated[int, Option(min=0, help="For the folds and the searches.")] = 0,
    folds: Annotated[int, Option(min=2, max=10, help="Of the cross-validation.")] = 5,
    smallest_node: Annotated[int, Option(min=1, help="tree: the fewest merges in a node.")] = 100,
    cost: Annotated[
        float, Option(min=0.01, max=100, help="tree, maxent: the cost of refusing a right merge.")
    ] = 1.0,
    tune_threshold: Annotated[
        bool, Option("--tune-threshold", help="tree, maxent: choose it by end-to-end F.")
    ] = False,
    search: Annotated[
        str, Option(metavar="auto|cma|hill", help="cluster: how to search.")
    ] = "auto",
    learner: Annotated[
        str, Option(metavar="boosted|id3", help="wrapup: its classifiers.")
    ] = "boosted",
    trials: Annotated[int | None, Option(min=1, help="cluster: how long to search.")] = None,
    label_by: Annotated[
        str, Option(metavar="auto|score|objects", help="wrapup: where its labels come from.")
    ] = "auto",
    show_model: Annotated[
        bool, Option("--show-model", help="Also print the trees or the weights.")
    ] = False,
) -> None:
    """Train a merge policy and its confidence model, and cross-validate them.

    Example: cascade train -d succession --policy tree --texts a.jsonl --keys a.key -o tree.json
    """
    from cascade.language.default_policy import check_changeable
    from cascade.language.domain import load_domain
    from cascade.language.models import BEST, check_writable, known_policy, model_path
    from cascade.learning.policies.label_files import export_merges

    loaded = load_domain(domain)
    options: dict[str, Any] = {
        "discount": discount,
        "seed": seed,
        "folds": folds,
        "smallest_node": smallest_node,
        "cost": cost,
        "tune_threshold": tune_threshold,
        "search": search,
        "learner": learner,
        "trials": trials,
        "label_by": label_by,
    }
    if confidence:
        if labels or export_labels:
            raise InputError("A confidence model is trained from --keys, and not from labels.")
        if output:
            check_writable(output)
        with estimated_progress() as report:
            fitted = cascade.train_confidence(
                loaded, reading.files(texts), keys or (), view, policy, report=report, **options
            )
        warn(fitted.warnings)
        saved_to = fitted.save(output)
        print_lines([*fitted.lines(model=show_model), f"Saved the model to {saved_to}."])
        return
    if view:
        raise InputError("A policy serves every view, so --view needs --confidence.")
    policy = policy or "wrapup"
    if export_labels:
        if not texts:
            raise InputError("Exporting merges needs --texts.")
        count = export_merges(loaded, reading.stories(texts), export_labels)
        warn([f'Wrote {count:,} merges to {export_labels}. Set each "label" to true or false.'])
        return
    path = output or (None if policy == BEST else model_path(loaded, known_policy(policy)))
    if path:
        check_writable(path)
    else:
        check_changeable(loaded)
    with estimated_progress() as report:
        training = cascade.train(
            loaded, policy, reading.files(texts), keys or (), labels, report=report, **options
        )
    warn(training.warnings)
    if path:
        training.save(path)
        saved = [f"Saved the model to {path}."] if path.is_file() else []
    else:
        training.make_default()
        saved = [f"It is now the default policy of '{loaded.name}'."]
    reliability = training.confidence.lines(model=show_model) if training.confidence else ()
    print_lines([*training.lines(model=show_model), *reliability, *saved])
