import pytest

import cascade

GRAMMAR = """
import english

template Value
    words: text
    amounts: many text
    code: text
    country: text

phase domain

rule value
    VG[verb(note)] ("between" | "from")? head:NG
    => Value(words = head, amounts = join(bounds(head.count or head)), code = currency_code(head),
        country = place_country(head))
"""


@pytest.fixture(scope="module")
def noted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("values")
    (folder / "domain.toml").write_text('format = 2\nname = "values"\n')
    (folder / "rules.grammar").write_text(GRAMMAR)
    extractor = cascade.load(folder)

    def slots(words):
        template = extractor.extract(f"They noted {words}.").templates[0]
        return {name: str(fills[0].value) for name, fills in template.slots.items() if fills}

    return slots


@pytest.mark.parametrize(
    ("words", "amounts"),
    [
        ("one million eighty two thousand kettles", "1082000"),
        ("a hundred and twenty vans", "120"),
        ("two hundred and six thousand vans", "206000"),
        ("between two million and three million vans", "2000000"),
        ("twelve vans", "12"),
        ("half a dozen vans", "6"),
        ("a half-dozen vans", "6"),
        ("a dozen and a half eggs", "18"),
        ("a quarter million vans", "250000"),
        ("three quarters of a million vans", "750000"),
        ("two and a half tons", "2.5"),
        ("one and a half million vans", "1500000"),
        ("two-thirds of it", "0.666667"),
        ("6-3/4 pct", "6.75"),
        ("20-30 vans", "20 30"),
        ("5,000-6,000 vans", "5000 6000"),
        ("85m users", "85000000"),
        ("100k users", "100000"),
        ("2.5 lakh tonnes", "250000"),
    ],
)
def test_numbers(noted, words, amounts):
    assert noted(words)["amounts"] == amounts


@pytest.mark.parametrize(
    ("words", "amounts", "code"),
    [
        ("US$4.7 billion", "4700000000", "USD"),
        ("US $3", "3", "USD"),
        ("C$2bn", "2000000000", "CAD"),
        ("R$ 90", "90", "BRL"),
        ("£85m", "85000000", "GBP"),
        ("EUR 85 million", "85000000", "EUR"),
        ("USD105,000", "105000", "USD"),
        ("RM750mil", "750000000", "MYR"),
        ("ZAR1,7 million", "1700000", "ZAR"),
        ("R75 000", "75000", "ZAR"),
        ("₹21 crore", "210000000", "INR"),
        ("Rs 4,000", "4000", None),
        ("0.5 BTC", "0.5", "BTC"),
        ("$40\u201350 million", "40000000 50000000", "USD"),
        ("$3.18-$3.81", "3.18 3.81", "USD"),
        ("$900,000-$1 million", "900000 1000000", "USD"),
        ("$40 to $50 million", "40000000 50000000", "USD"),
        ("half a million dollars", "500000", "USD"),
        ("16 mln Canadian dlrs", "16000000", "CAD"),
        ("5 million Hong Kong dollars", "5000000", "HKD"),
        ("9 Egyptian pounds", "9", "EGP"),
        ("9 Czech crowns", "9", "CZK"),
        ("9 Saudi riyals", "9", "SAR"),
        ("7 billion won", "7000000000", "KRW"),
        ("7 billion Korean won", "7000000000", "KRW"),
        ("5 US dollars", "5", "USD"),
        ("$5 million Canadian dollars", "5000000", "CAD"),
        ("CAD $5", "5", "CAD"),
        ("9 Russian roubles", "9", "RUB"),
        ("9 Fijian pounds", "9", None),
        ("300 pesos", "300", None),
        ("50 cents", "50", None),
    ],
)
def test_money(noted, words, amounts, code):
    found = noted(words)
    assert (found["words"], found["amounts"], found.get("code")) == (words, amounts, code)


@pytest.mark.parametrize(
    ("words", "country"),
    [
        ("Granada, Nicaragua", "Nicaragua"),
        ("Santiago, Panama", "Panama"),
        ("Zorvano in Peru", "Peru"),
        ("Los Angeles", "United States"),
        ("New York", "United States"),
        ("London, Ontario", "Canada"),
        ("Atlanta, Georgia", "United States"),
        ("Tbilisi, Georgia", "Georgia"),
        ("Cordoba", None),
        ("Zorvano", None),
    ],
)
def test_countries(noted, words, country):
    assert noted(words).get("country") == country
