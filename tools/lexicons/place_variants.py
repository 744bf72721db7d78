"""The place names of news that the databases lack, as `Name: variant, variant` entries."""


def _entries(text: str) -> dict[str, list[str]]:
    rows = (entry.partition(":") for entry in " ".join(text.split()).split(";"))
    return {
        name.strip(): [variant.strip() for variant in variants.split(",") if variant]
        for name, _, variants in rows
    }


COUNTRIES = _entries("""
United States: U.S., U.S, U.S.A., USA, United States of America, America;
United Kingdom: U.K., U.K, UK, Britain, Great Britain; England; Scotland; Wales; Northern Ireland;
Soviet Union: USSR, U.S.S.R.; West Germany: Federal Republic of Germany, FRG; East Germany: GDR;
Czechoslovakia; Yugoslavia; Czech Republic: Czechia; Netherlands: The Netherlands, Holland;
Myanmar: Burma; Democratic Republic of the Congo: Zaire, DRC; Congo: Republic of the Congo;
China: People's Republic of China, PRC; South Korea: Korea, Republic of Korea;
Russia: Russian Federation; United Arab Emirates: UAE, U.A.E.; Ivory Coast: Cote d'Ivoire;
Cape Verde: Cabo Verde; East Timor: Timor Leste, Timor-Leste; Eswatini: Swaziland; Macao: Macau;
North Macedonia: Macedonia; Palestine: Palestinian Territory; Cambodia: Kampuchea;
Bosnia and Herzegovina: Bosnia, Bosnia-Herzegovina; Trinidad and Tobago: Trinidad;
Turkey: Turkiye; Vatican: Vatican City, Holy See; North Yemen; South Yemen; Suriname: Surinam;
Guinea-Bissau; Iran: Islamic Republic of Iran
""")

NATIONALITIES = _entries("""
United States: American; United Kingdom: British, Briton; England: English; Wales: Welsh;
Scotland: Scottish, Scot; Soviet Union: Soviet; West Germany: West German;
East Germany: East German; Czechoslovakia: Czechoslovak; Yugoslavia: Yugoslav, Yugoslavian;
El Salvador: Salvadorean, Salvadorian; Argentina: Argentine, Argentinian; Ecuador: Ecuadoran,
Ecuadorian; Saudi Arabia: Saudi; South Korea: Korean; Philippines: Philippine; Spain: Spaniard;
Denmark: Dane; Sweden: Swede; Finland: Finn; Turkey: Turk; Iceland: Icelandic; Serbia: Serb;
Croatia: Croat; Slovenia: Slovenian; Kazakhstan: Kazakh; Uzbekistan: Uzbek; Tajikistan: Tajik;
Kyrgyzstan: Kyrgyz; Nepal: Nepali; Kosovo: Kosovar; Suriname: Surinamese; Maldives: Maldivian;
Cape Verde: Cape Verdean; Dominican Republic: Dominican
""")

STATES = _entries("""
Alabama: Ala.; Arizona: Ariz.; Arkansas: Ark.; California: Calif.; Colorado: Colo.;
Connecticut: Conn.; Delaware: Del.; District of Columbia: D.C.; Florida: Fla.; Georgia: Ga.;
Illinois: Ill.; Indiana: Ind.; Kansas: Kan., Kans.; Kentucky: Ky.; Louisiana: La.; Maryland: Md.;
Massachusetts: Mass.; Michigan: Mich.; Minnesota: Minn.; Mississippi: Miss.; Missouri: Mo.;
Montana: Mont.; Nebraska: Neb., Nebr.; Nevada: Nev.; New Hampshire: N.H.; New Jersey: N.J.;
New Mexico: N.M.; New York: N.Y.; North Carolina: N.C.; North Dakota: N.D.; Oklahoma: Okla.;
Oregon: Ore.; Pennsylvania: Pa., Penn.; Rhode Island: R.I.; South Carolina: S.C.;
South Dakota: S.D.; Tennessee: Tenn.; Texas: Tex.; Vermont: Vt.; Virginia: Va.;
Washington: Wash.; West Virginia: W.Va.; Wisconsin: Wis., Wisc.; Wyoming: Wyo.;
British Columbia: B.C.; Ontario: Ont.; Newfoundland; Bavaria; Saxony; Hesse; Catalonia;
North Rhine-Westphalia; Andalusia; Sicily; Sardinia; Tuscany; Lombardy; Corsica; Normandy;
Brittany; Flanders; Tibet; Xinjiang; Guangdong; Sichuan; Fujian; Jiangsu; Zhejiang; Hokkaido;
Okinawa; Kashmir; Chechnya; Crimea; Yorkshire; Lancashire; Essex; Surrey; Sussex; Hampshire;
Jammu and Kashmir; Ladakh
""")

CITIES = _entries("""
New York: New York City; Washington: Washington D.C., Washington DC; Beijing: Peking;
Mumbai: Bombay;
Kolkata: Calcutta; Chennai: Madras; Kyiv: Kiev; Saint Petersburg: Leningrad; Cologne; Frankfurt;
Ho Chi Minh City: Saigon; Yangon: Rangoon; Tehran: Teheran; Geneva; Zurich; Hanover; Seville;
Antwerp; Mecca; Tel Aviv; Bangalore; The Hague; West Berlin; East Berlin; Duesseldorf; Armonk;
Oxford; Davos; Cannes
""")

REGIONS = _entries("""
Africa; Antarctica; Asia; Europe; Oceania; North America; South America; Central America;
Latin America; Americas; Caribbean; Middle East: Mideast; Near East; Far East; Southeast Asia;
East Asia; South Asia; Central Asia; Asia-Pacific; Western Europe; Eastern Europe; Central Europe;
Scandinavia; Balkans; Caucasus; Siberia; North Africa; West Africa; East Africa; Southern Africa;
Horn of Africa; Sahara; Sahel; Andes; Alps; Himalayas; Arctic; Antarctic; West Indies; West Bank;
Gaza Strip; New England; Midwest; Silicon Valley; Atlantic Ocean: Atlantic; Pacific Ocean: Pacific;
Indian Ocean; Arctic Ocean; South Pacific; Mediterranean Sea: Mediterranean; Caribbean Sea;
North Sea; Baltic Sea: Baltic; Black Sea; Red Sea; Caspian Sea; Arabian Sea; Aegean Sea;
Adriatic Sea; South China Sea; East China Sea; Sea of Japan; Persian Gulf; Gulf of Mexico;
Strait of Hormuz; English Channel; Great Lakes; Rocky Mountains: Rockies; North Pole; South Pole;
Arctic Circle; Great Plains; Amazon Basin; Golan Heights; Gaza; Manhattan;
Sub-Saharan Africa; Central Africa; Maghreb; Eurasia; Indo-Pacific; Arabian Peninsula; Levant;
Korean Peninsula; Kurdistan; Sinai; Darfur; Tigray; Donbas; Nagorno-Karabakh; Somaliland; Persia;
Patagonia; Borneo; Sumatra; Luzon; Mindanao; Nile; Mekong; Ganges; Yangtze; Euphrates; Tigris;
Danube; Rhine; Thames; Zambezi; Kilimanjaro; Everest; Taiwan Strait
""")
