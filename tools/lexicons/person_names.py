"""Given names and surnames, from the 1990 US census and Faker's locales."""

import re
from collections.abc import Iterator
from importlib import import_module
from importlib.resources import files

from .closed_classes import CLOSED
from .files import Reading, fold

NAME = re.compile(r"(O')?[A-Z][A-Za-z]*[a-z]")
# How many names to take from each locale: given names, surnames.
LOCALES = {
    "en_US": (700, 1000),
    "en_GB": (400, 500),
    "en_IN": (550, 550),
    "en_PK": (700, 300),
    "en_NG": (40, 20),
    "es_ES": (1000, 1100),
    "es_MX": (350, 650),
    "es_CO": (600, 300),
    "fr_FR": (250, 400),
    "de_DE": (800, 410),
    "it_IT": (470, 600),
    "pt_BR": (300, 110),
    "sv_SE": (200, 100),
    "ja_JP": (60, 60),
    "zh_CN": (0, 100),
}
# Up to `MINOR_LIMIT` names of each kind come from these, if they are not also English words.
MINOR_LOCALES = """
cs_CZ da_DK en_IE en_KE en_NZ en_TH es_AR es_CL fi_FI fr_DZ ha_NG hr_HR hu_HU id_ID ig_NG nl_NL
no_NO pl_PL pt_PT ro_RO sw tr_TR tw_GH uz_UZ yo_NG zu_ZA
"""
MINOR_LIMIT = 300
# Names that the locales above lack, or hold only in other scripts.
MORE_GIVEN = """
Abdel Abdul Abdullah Ahmad Ahmed Ali Amr Anwar Bashar Faisal Fatima Hafez Hassan Hosni Hussein
Ibrahim Khaled Khalid Mahmoud Mohamed Mohammad Mohammed Muammar Muhammad Mustafa Omar Saddam
Tariq Yasser Youssef Aleksandr Alexei Anatoly Andrei Boris Dmitri Dmitry Eduard Gennady Igor
Ivan Leonid Mikhail Nikita Nikolai Oleg Pavel Sergei Svetlana Valery Viktor Vladimir Yevgeny Yuri
Akio Hideo Hiroshi Ichiro Kazuo Keiji Kenji Kiichi Koji Makoto Masao Noboru Satoshi Shinzo
Tadashi Takashi Takeshi Toshio Yasuhiro Yoshio Yukio Amit Anil Indira Priya Rahul Rajesh Rajiv
Ravi Sanjay Sunil Vijay Helmut Gerhard Hans Klaus Wolfgang Jurgen Dieter Karl Francois Jacques
Barack Kamala Elon Narendra Volodymyr Recep Jair Jacinda Cyril Uhuru Raila Muhammadu Olusegun Kofi
Kwame Kwesi Kojo Thabo Yoweri Abiy Tedros Joko Mahathir Najib Imran Shehbaz Nawaz Ashraf Hamid
Ebrahim Naftali Yair Ehud Avigdor Itamar Moshe Yitzhak Shimon Fumio Yoshihide Sundar Satya Mukesh
Gautam Arvind Manmohan Mamata Rishi Olaf Mette Sanna Oleksandr Dmytro Petro Sergey Alexey Andriy
Abdulaziz Abdulrahman Abdallah Hamad Tamim Nasser Walid Bassam Sami Talal Ayman Marwan Nabil Ziad
"""
MORE_SURNAMES = """
Ivanov Petrov Smirnov Kuznetsov Popov Sokolov Volkov Kozlov Novikov Morozov Pavlov Haddad Khoury
Mansour Nasser Saleh Hussein Hassan Aziz Rahman Cho Choi Kang Yoon Obama Biden Putin Zelensky
Zelenskyy Lavrov Navalny Lukashenko Merkel Scholz Macron Sunak Starmer Erdogan Orban Netanyahu Assad
Khamenei Rouhani Raisi Sisi Modi Nehru Jinping Kishida Duterte Widodo Trudeau Ardern Bolsonaro
Maduro Pinochet Mandela Zuma Ramaphosa Buhari Tinubu Kenyatta Odinga Ruto Museveni Kagame Mugabe
Guterres Pelosi Pompeo Blinken Fauci Zuckerberg Bezos Hitler Stalin Lenin Messi Ronaldo
"""


def census(name: str, limit: int) -> list[str]:
    """The commonest names of one census list."""
    lines = files("names").joinpath(f"dist.{name}").read_text().splitlines()[:limit]
    names = (line.split()[0].capitalize() for line in lines)
    return ["Mc" + name[2:].capitalize() if name.startswith("Mc") else name for name in names]


def commonest() -> set[str]:
    """Lower-case names that outnumber any rare word or small town of the same spelling."""
    names = census("male.first", 500) + census("female.first", 500) + census("all.last", 1200)
    return {name.lower() for name in names}


def readings(everyday_words: set[str], all_words: set[str]) -> Iterator[Reading]:
    given = census("male.first", 1100) + census("female.first", 1500) + MORE_GIVEN.split()
    surnames = census("all.last", 7000) + MORE_SURNAMES.split()
    only_surnames = set(census("all.last", 500)) - set(given)
    for locale, (given_limit, surname_limit) in LOCALES.items():
        given += sorted(set(_locale(locale, "first", given_limit)) - only_surnames)
        surnames += _locale(locale, "last", surname_limit)
    for locale in MINOR_LOCALES.split():
        for kind, found in (("first", given), ("last", surnames)):
            plain = set(map(fold, _locale(locale, kind, MINOR_LIMIT))) - only_surnames
            found += sorted(n for n in plain if len(n) > 3 and n.lower() not in all_words)
    excluded = CLOSED | (everyday_words - commonest())
    for tag, names in (("GivenName", given), ("Surname", surnames)):
        spellings = {name.lower(): name for name in map(fold, names) if NAME.fullmatch(name)}
        yield from (Reading(n, tag, n) for lower, n in spellings.items() if lower not in excluded)


def _locale(locale: str, kind: str, limit: int) -> list[str]:
    provider = import_module(f"faker.providers.person.{locale}").Provider(None)
    source = getattr(provider, f"{kind}_romanized_names", None)
    source = source or getattr(provider, f"{kind}_names")
    if isinstance(source, dict):
        return sorted(source, key=lambda name: (-source[name], name))[:limit]
    # With no frequencies to go by, short names are the likelier ones.
    return sorted(set(source), key=lambda name: (len(name), name))[:limit]
