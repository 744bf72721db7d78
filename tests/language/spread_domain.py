"""A domain spread over every kind of file."""

MAIN = """
    import parts/words  # A comment.
    template T
        v: text

    phase domain
    rule r X
        => T(v = match)
    """
FILES = {
    "parts/words.grammar": 'words X = one, file("list.txt")\nlexicon "forms.tsv"',
    "parts/list.txt": "two",
    "parts/forms.tsv": "three\tX",
}
