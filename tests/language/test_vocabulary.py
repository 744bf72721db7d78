import pytest

from tests import small_domain as d

FILES = {
    "list.txt": "# A comment\nred\n\ndark blue",
    "forms.tsv": "go\tverb base\nwent\tverb past\tgo\nmice\tnoun plural\tmouse\nfly\tnoun",
}


@pytest.mark.parametrize(
    ("statements", "text", "wanted"),
    [
        ("words X = cat", "cat cats CAT", ["cat", "CAT"]),
        ("words X = cat\nwords X = dog", "cat dog", ["cat", "dog"]),
        ("words X = noun(city, box)", "cities boxes boxed", ["cities", "boxes"]),
        ('words X = noun("chief of staff")', "two chiefs of staff", ["chiefs of staff"]),
        ("words X = verb(try, ban)", "tried banning tries", ["tried", "banning", "tries"]),
        (
            "words X = verb(tie, veto, panic)",
            "tying vetoes panicked tiing",
            ["tying", "vetoes", "panicked"],
        ),
        ("words X = noun(human, seaman)", "humans seamen", ["humans", "seamen"]),
        ("words X = adjective(red), adverb(soon)", "red reds soon", ["red", "soon"]),
        ('words X = verb(go)\nlexicon "forms.tsv"', "went goed", ["went"]),
        ('words X = verb("go on")\nlexicon "forms.tsv"', "it went on", ["went on"]),
        ('words X = file("list.txt")', "red dark blue blue comment", ["red", "dark blue"]),
        ('words X = noun(file("list.txt"))', "dark blues", ["dark blues"]),
        ("words X = Bush", "a bush or Bush or BUSH", ["Bush", "BUSH"]),
        ('words X = "\'ll", "\'ve"', "She'll say we’ve won", ["'ll", "’ve"]),
        ("words X = café", "cafe or CAFÉ", ["cafe", "CAFÉ"]),
        ('words X = "vice president"', "a vice-president", ["vice-president"]),
        ("words X Abbreviation = corp", "a corp. or corp or", ["corp.", "corp"]),
        ("words X = noun(founder)\nwords Prefix = co", "co-founder ex-founder", ["co-founder"]),
        ("class X\nclass Y < X\nwords Z < Y = cat", "cat dog", ["cat"]),
        ("class X\nset S = A | B < A\nclass A < X\nwords B = cat", "cat", ["cat"]),
        ("feature f = Y\nfeature f = X\nwords X = cat", "cat", ["cat"]),
        (r"shape X = /\p{Lu}+\d/", "see AB1 or AB12 or ab1", ["AB1"]),
        ('class X\nguess adverb X = /.+ly/\nlexicon "forms.tsv"', "fly oddly", ["oddly"]),
        ('let X = unknown\nlexicon "forms.tsv"', "mice blork", ["blork"]),
        ('let X = finite\nlexicon "forms.tsv"', "go went", ["went"]),
        ("let X = initial", "Then came Lee", ["Then"]),
        ("let X = initial", "OSLO, May 3 - Then came Lee - Bo", ["OSLO", "Then"]),
        ("let X = capitalised", "Then came Lee", ["Lee"]),
        ("let X = lowercase", "Then came Lee", ["came"]),
        ("let X = caseless", "LEE CAME", ["LEE", "CAME"]),
        ("let X = caseless", "Lee Came", ["Lee", "Came"]),
    ],
)
def test_which_words_have_a_tag(tmp_path, statements, text, wanted):
    grammar = f"{statements}\ntemplate T v: text\nphase domain\nrule r X => T(v = match)"
    assert d.made(d.load(tmp_path, grammar, FILES), text) == [{"v": [w]} for w in wanted]
