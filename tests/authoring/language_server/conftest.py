"""One small domain, which is edited only in memory."""

from inspect import cleandoc

import pytest

from cascade.authoring.language_server.index import Index
from tests.small_domain import write

SCHEMA = """
    import english

    # Something that was sold.
    template Sale
        firm: text
        buyer: Party
    template Auction < Sale
        lot: text
    template Loan
        firm: text
    entity Party
        name: text = it
    """
RULES = """
    # Verbs of <b>selling</b>.
    words Selling = verb(sell)
    class Denying
    let seller = firm:Organization
    let twice(x) = x x
    define firm_of(deal) = deal.firm
    define lender(deal) = deal.firm
    define named = text(firm)

    phase domain
    rule sale
        seller VG[Selling] who:NG  # firm
        => Sale(firm = firm or named, buyer = who)
        example "The firm sold it." gives buyer.name = "it"
    rule loan
        firm:NG twice(Denying) => Loan(firm = firm)
    view s: Auction => Loan(firm = firm_of(s))
    view s: Loan => Loan(firm = lender(x)) for x in s
    """


class Editor:
    def __init__(self, folder):
        self.folder = folder
        self.path = folder / "main.grammar"
        self.text = cleandoc(RULES) + "\n"

    def cursor(self, marked, added=""):
        """The line and column of the `|` in `marked`, and the text, with `added` at its end."""
        text = self.text + added
        offset = text.index(marked.replace("|", "")) + marked.index("|")
        before = text[:offset].split("\n")
        return len(before), len(before[-1]) + 1, text

    def name(self, marked, added=""):
        line, column, text = self.cursor(marked, added)
        index = Index(self.path, {self.path: text})
        return index, index.mention_at(line, column)


@pytest.fixture(scope="session")
def editor(tmp_path_factory):
    folder = tmp_path_factory.mktemp("edited").resolve()
    return Editor(write(folder, RULES, {"schema.grammar": SCHEMA}))
