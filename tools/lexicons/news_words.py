"""Words of business and political news that the spelling lists or dictionaries lack."""

_WORDS = {
    "noun": """
        alumina arbitrageur automaker baht bondholder bourse buyback buyout carmaker carryforward
        carryover chipmaker cofounder co-founder cogeneration cybersecurity dinar divestiture
        drugmaker email ethylene eurobond feedgrain gunbattle issuer lithography microchip
        noteholder oilseed outflow payout protectionist rapeseed realignment recapitalisation
        recapitalization redemption renegotiation ringgit riyal rupiah shootout smartphone
        spinoff spokesperson startup steelmaker tranche van warplane website writedown writeoff
        yearend yuan
        adware app backdoor biotech blockchain botnet broadband chipset cryptocurrency cyberattack
        cybercrime cybercriminal dataset firmware hashtag laptop login malware metadata passcode
        plugin podcast ransomware spyware username webcam webpage whistleblower workaround
    """,
    "verb": """
        annualise annualize decouple decrypt encrypt exfiltrate headquarter oversubscribe rebrand
        repurchase
    """,
    "adjective": """
        concessional deliverable exercisable expansionary interbank nonexecutive non-executive
        nonperforming pretax pre-tax protectionist unadjusted underway
    """,
}
NEWS_WORDS = frozenset((word, part) for part, words in _WORDS.items() for word in words.split())

_USUALLY_NOUNS = """
    alert breach bug email exploit flaw hack leak message patch scam text update upgrade
"""
USUALLY_NOUNS = frozenset(_USUALLY_NOUNS.split())
"""Words that today's news uses as nouns far more often than the older counts say."""
