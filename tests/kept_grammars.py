"""Keeps compiled grammars in memory, so that the tests do not pickle and unpickle hundreds.

A process that a test starts uses the real cache, and so do the tests that ask for `real_cache`.
"""

from cascade.files.locations import DOMAINS
from cascade.language import cache, compiler

MOST_DOMAINS = 4
_built_in = {}
_written = {}


def load_grammar(files):
    if files.unsaved:
        return cache.load_grammar(files)
    key = (repr(files), files.folder.resolve())
    if files.folder.is_relative_to(DOMAINS):
        if key not in _built_in:
            _built_in[key] = cache.load_grammar(files)
        return _built_in[key]
    grammar, read, digest = _written.pop(key, (None, [], ""))
    if digest != cache._digest(read):
        with cache.uncollected():
            grammar, read = compiler.compile_grammar(files)
    _written[key] = grammar, read, cache._digest(read)
    for old in list(_written)[:-MOST_DOMAINS]:
        del _written[old]
    return grammar
