"""Wrap-Up's F on MUC-4's unread stories, as it is trained on more and more of the others."""

import argparse
import gc
from pathlib import Path
from random import Random

from cascade import Extractor
from cascade.language.domain import load_domain
from cascade.learning.policies.cases import cases_of
from cascade.scoring.keyed import Keyed, read_keyed
from merger.training.cases import Settings
from merger.training.wrapup import LEARNERS, train_wrapup
from tools.retrain import is_unread, scores, with_interval


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.learning_curve", description=__doc__)
    parser.add_argument("corpora", type=Path, metavar="CORPORA")
    parser.add_argument("--sizes", type=int, nargs="+", default=[50, 200, 500, 1100])
    parser.add_argument("--learner", choices=LEARNERS, default=LEARNERS[0])
    options = parser.parse_args()
    gc.disable()
    domain = load_domain("terrorism")
    folders = [options.corpora / "muc4/dev", options.corpora / "muc4/tst1"]
    keyed = read_keyed(domain, folders, folders)
    unread = Keyed(keyed.metric, [s for s in keyed.stories if is_unread(s.id)], keyed.keys, ())
    cases = [case for case in cases_of(domain, keyed, candidates=True) if not is_unread(case.id)]
    Random(0).shuffle(cases)
    print("| Training stories | F |\n|---|---|")
    for size in options.sizes:
        policy = train_wrapup(cases[:size], Settings(folds=3, learner=options.learner)).policy
        print(
            f"| {size:,} | {with_interval(scores(Extractor(domain, policy), unread))} |", flush=True
        )


if __name__ == "__main__":
    main()
