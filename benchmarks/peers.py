"""The peers' side of each comparison. It runs in their Python, which need not have Cascade."""

import gc
import json
import statistics
import sys
import time


def timed(call):
    gc.collect()
    gc.freeze()
    started = time.process_time()
    result = call()
    return time.process_time() - started, result


def pipeline(texts):
    import spacy

    nlp = spacy.load("en_core_web_sm")
    nlp(texts[0])
    seconds, _ = timed(lambda: sum(1 for _ in nlp.pipe(texts)))
    return f"spaCy {spacy.__version__} `en_core_web_sm`", seconds


def matcher(patterns, texts):
    import spacy
    from spacy.matcher import Matcher
    from spacy.tokenizer import Tokenizer

    vocab = spacy.blank("en").vocab
    match = Matcher(vocab)
    for name, pattern in patterns.items():
        match.add(name, [pattern])
    tokenizer = Tokenizer(vocab)
    tokenizing, docs = timed(lambda: list(map(tokenizer, texts)))
    match(docs[0])
    seconds, found = timed(lambda: [match(doc) for doc in docs])
    matches = [
        (number, vocab.strings[rule], doc[start:end].start_char, doc[start:end].end_char)
        for number, doc in enumerate(docs)
        for rule, start, end in found[number]
    ]
    return f"spaCy {spacy.__version__} `Matcher`", tokenizing, seconds, matches


def chunker(grammar, sentences, runs):
    import nltk

    parser = nltk.RegexpParser(grammar)
    tagged = [list(enumerate(tags)) for tags in sentences]
    times = [timed(lambda: sum(1 for _ in map(parser.parse, tagged)))[0] for _ in range(runs)]
    chunks = [
        (number, chunk.label(), chunk.leaves()[0][0], chunk.leaves()[-1][0] + 1)
        for number, tree in enumerate(map(parser.parse, tagged))
        for chunk in tree.subtrees()
        if chunk is not tree
    ]
    return f"NLTK {nltk.__version__} `RegexpParser`", statistics.median(times), chunks


if __name__ == "__main__":
    json.dump(globals()[sys.argv[1]](**json.load(sys.stdin)), sys.stdout)
