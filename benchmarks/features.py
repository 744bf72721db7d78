"""Every other feature, from the command line and from Python, on a small and a large input."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import Bench, command_time, policies_of
from benchmarks.jobs import (
    Feature,
    Group,
    Input,
    Job,
    described,
    examples,
    first_keyed,
    keyed,
    many_stories,
    one_story,
)
from benchmarks.linking import write_reports
from cascade.formats import WRITERS
from cascade.language.domain import built_in_domains, domain_folder, grammar_files
from cascade.language.models import BASELINE, LEARNED


def _loading(given: Input, policy: str | None = None) -> str:
    return f"extractor = cascade.load({given.domain!r}, {policy!r}); domain = extractor.domain"


def _extract(given: Input, policy: str, format: str) -> Job:
    options = ["--policy", policy, "--format", format]
    results = f"extractor.extract_all(read_stories({given.texts!r}))"
    call = f"WRITERS[{format!r}]({results}, domain, io.TextIOWrapper(io.BytesIO(), 'utf-8'))"
    arguments = ["extract", "-d", given.domain, *options, given.texts]
    return Job(given.name, arguments, _loading(given, policy), call)


def policies(bench: Bench) -> Iterator[Feature]:
    for domain in built_in_domains():
        inputs = one_story(bench, domain), many_stories(bench, domain)
        for policy in policies_of(domain):
            small, large = (_extract(given, policy, "jsonl") for given in inputs)
            yield f"`extract`, `{domain}`, `{policy}`", small, large


def formats(bench: Bench) -> Iterator[Feature]:
    inputs = one_story(bench, "succession"), many_stories(bench, "succession")
    for format in WRITERS:
        small, large = (_extract(given, BASELINE, format) for given in inputs)
        yield f"`extract --format {format}`, `succession`", small, large


def parquet_input(bench: Bench) -> Iterator[Feature]:
    """`formats` times Parquet as output, and the same stories as JSON Lines."""
    import pyarrow.json
    import pyarrow.parquet

    def job(given: Input) -> Job:
        path = str(Path(given.texts).with_suffix(".parquet"))
        pyarrow.parquet.write_table(pyarrow.json.read_json(given.texts), path)
        return _extract(given._replace(texts=path), BASELINE, "jsonl")

    small, large = job(one_story(bench, "succession")), job(many_stories(bench, "succession"))
    yield "`extract` from Parquet, `succession`", small, large


def linking(bench: Bench) -> Iterator[Feature]:
    def job(domain: str, name: str, path: str) -> Job:
        setup = f"extractor = cascade.load({domain!r}, view='flat')"
        return Job(name, ["link", "-d", domain, path], setup, f"link(extractor, {path!r})")

    def made_up(count: int) -> Job:
        path = bench.scratch / f"{count}-rows.jsonl"
        write_reports(count, path)
        return job("acquisitions", f"{count:,} rows", str(path))

    yield "`link` from flat results, `acquisitions`", made_up(10), made_up(20_000)
    changes = described("succession", bench.corpora / "news" / "changes-train.jsonl")
    small, large = (job(*given[:3]) for given in (one_story(bench, "succession"), changes))
    yield "`link` from stories, `succession`", small, large


def converting(bench: Bench) -> Iterator[Feature]:
    def from_keys(given: Input) -> Job:
        arguments = ["convert", given.keys, "-d", given.domain, "--texts", given.texts]
        call = f"convert([{given.keys!r}], domain=domain, texts=[{given.texts!r}]).text"
        return Job(given.name, arguments, _loading(given), call)

    def from_annotated(given: Input) -> Job:
        return Job(given.name, ["convert", given.keys], "", f"convert([{given.keys!r}]).text")

    small, large = from_keys(examples("terrorism")), from_keys(keyed(bench, "terrorism"))
    yield "`convert` from MUC keys, `terrorism`", small, large
    small, large = map(from_annotated, (first_keyed(bench, "cyber", 1), keyed(bench, "cyber")))
    yield "`convert` from annotated stories", small, large


def scoring(bench: Bench) -> Iterator[Feature]:
    def jobs(given: Input) -> Iterator[Job]:
        files = [given.keys]
        for policy in (BASELINE, "wrapup"):
            files.append(str(bench.scratch / f"{policy}-{given.name}.muc"))
            command_time(*_extract(given, policy, "muc").arguments, "-o", files[-1])
        for command, paths in (("score", files[:2]), ("diff", files)):
            figure = "interval" if command == "score" else "change_in_f"
            call = f"{command}(domain, *{paths!r}).{figure}"
            yield Job(given.name, [command, "-d", given.domain, *paths], _loading(given), call)

    names = (f"`{command}`, `terrorism`" for command in ("score", "diff"))
    small, large = jobs(examples("terrorism")), jobs(_tst1(bench))
    yield from zip(names, small, large, strict=True)


def _tst1(bench: Bench) -> Input:
    folder = bench.corpora / "muc4" / "tst1"
    return described("terrorism", folder / "tst1-muc3", folder)


def reporting(bench: Bench) -> Iterator[Feature]:
    def job(given: Input) -> Job:
        results, page = (str(bench.scratch / f"{given.name}.{end}") for end in ("jsonl", "html"))
        command_time("extract", "-d", given.domain, "-o", results, given.texts)
        arguments = ["score", "-d", given.domain, given.keys, results, "--texts", given.texts]
        scored = f"score(domain, {given.keys!r}, {results!r})"
        call = f"of_score({scored}, domain, {results!r}, read_stories({given.texts!r})).html"
        setup = f"from cascade.report import of_score; {_loading(given)}"
        return Job(given.name, [*arguments, "--html", page], setup, call)

    yield "`score --html --texts`, `terrorism`", job(examples("terrorism")), job(_tst1(bench))


def _taught(given: Input, command: str, options: list[str], call: str) -> Job:
    arguments = [command, "-d", given.domain, "--texts", given.texts, "--keys", given.keys]
    setup = f"{_loading(given)}; texts, keys = [{given.texts!r}], [{given.keys!r}]"
    return Job(given.name, [*arguments, *options], setup, call)


def testing(bench: Bench) -> Iterator[Feature]:
    def job(given: Input) -> Job:
        baseline = str(bench.scratch / f"{given.name}.baseline")
        call = f"Suite(extractor, texts, keys, Path({baseline!r})).run()"
        made = _taught(given, "test", ["--baseline", baseline], call)
        command_time(*made.arguments, "--accept")
        return made

    name = "`test`, `succession`, with its rule examples"
    yield name, job(examples("succession")), job(keyed(bench, "succession"))


def explaining(bench: Bench) -> Iterator[Feature]:
    def job(given: Input) -> Job:
        call = f"for story in read_stories({given.texts!r}): list(explain(extractor, story))"
        return Job(given.name, ["explain", "-d", given.domain, given.texts], _loading(given), call)

    yield (
        "`explain`, `succession`",
        job(one_story(bench, "succession")),
        job(many_stories(bench, "succession")),
    )


def learning(bench: Bench) -> Iterator[Feature]:
    def job(given: Input, part: str) -> Job:
        # The command saves what it learns in the domain's folder.
        folder = bench.scratch / f"learning-{given.domain}"

        def fresh_copy() -> None:
            shutil.rmtree(folder, ignore_errors=True)
            shutil.copytree(domain_folder(given.domain), folder)
            command_time("extract", "-d", folder, "--policy", BASELINE, "-", given="A word.")

        call = f"learn({str(folder)!r}, texts, keys, only={part!r})"
        made = _taught(given._replace(domain=str(folder)), "learn", ["--only", part], call)
        return made._replace(before=fresh_copy)

    for part, domain, counts in (("rules", "succession", (10, 80)), ("tagger", "cyber", (10, 40))):
        small, large = (job(first_keyed(bench, domain, count), part) for count in counts)
        yield f"`learn --only {part}`, `{domain}`", small, large


def training(bench: Bench) -> Iterator[Feature]:
    inputs = first_keyed(bench, "succession", 40), keyed(bench, "succession")
    for policy in LEARNED:
        options = ["--policy", policy, "--folds", "2", "-o", str(bench.scratch / "model.json")]
        call = f"train(domain, {policy!r}, texts, keys, folds=2)"
        small, large = (_taught(given, "train", options, call) for given in inputs)
        yield f"`train --policy {policy} --folds 2`, `succession`", small, large


def editing(bench: Bench) -> Iterator[Feature]:
    def job(domain: str, name: str, cold: bool) -> Job:
        folder = bench.scratch / f"edited-{domain}"
        shutil.copytree(domain_folder(domain), folder, dirs_exist_ok=True)
        one, file = one_story(bench, domain).texts, grammar_files(folder).paths[0]
        arguments = ["extract", "-d", str(folder), "--policy", BASELINE, one]

        def edit() -> None:
            with file.open("a") as stream:
                stream.write(f"\nwords Edit{file.stat().st_size} = edit\n")
            if cold:
                shutil.rmtree(bench.scratch / "cache")

        command_time(*arguments)
        call = f"list(cascade.load({str(folder)!r}, 'baseline').extract_all(read_stories({one!r})))"
        return Job(name, arguments, "", call, edit)

    for domain in ("succession", "terrorism"):
        small, large = job(domain, "One file edited", False), job(domain, "Nothing cached", True)
        yield f"First run after an edit, `{domain}`", small, large


GROUPS: dict[str, Group] = {
    "policies": policies,
    "formats": formats,
    "parquet": parquet_input,
    "link": linking,
    "convert": converting,
    "score": scoring,
    "report": reporting,
    "test": testing,
    "explain": explaining,
    "learn": learning,
    "train": training,
    "edit": editing,
}
