import unicodedata

import pytest

from arena.errors import ArenaError

WELSH = "A,9,1\nN,8,1\nG,3,2\nNG,1,10\nO,8,1\nR,7,1\nB,2,3\nŴ,1,4\nW,5,1\n"
SPELLED = [
    ("french", "été cœur ça Paris maïs", "CA COEUR ETE MAIS"),
    ("german", "Bär straße über café geht läuft NATO", "BÄR CAFE GEHT LÄUFT STRASSE ÜBER"),
    ("german", "BÄR STRAẞE", "BÄR STRASSE"),
    ("spanish", "año ano pingüino llorón perro chico kilo", "ANO AÑO PE[RR]O PINGUINO [CH]ICO [LL]ORON"),
    ("spanish", "[ch]ico pe[rr]o llave", "PE[RR]O [CH]ICO [LL]AVE"),
    ("spanish", "[CH]ICO A[CH]E CA[RR]O", "A[CH]E CA[RR]O [CH]ICO"),
    ("catalan", "col·le coŀla til.la any què caça yoga", "A[NY] CAÇA CO[L·L]A CO[L·L]E TI[L·L]A [QU]E"),
    ("polish", "żółć łąka café taxi", "CAFE ŁĄKA ŻÓŁĆ"),
    ("dutch", "ĳs België reëel", "IJS REEEL"),
    ("norwegian", "blåbær øl kafé", "BLÅBÆR KAFE ØL"),
    ("english", "bär [ch]ico año", "ANO BAR CHICO"),
    (WELSH, "rhâg ŵnâ rong", "RO[NG] ŴNA"),
    (WELSH, "bangor ro[ng]", "BANGOR RO[NG]"),
]


@pytest.mark.parametrize(("tiles", "listed", "expected"), SPELLED)
def test_a_list_is_spelled_in_its_tiles(chosen, tiles, listed, expected):
    for form in ("NFC", "NFD"):
        lexicon, _ = chosen(tiles=tiles, wordlist=unicodedata.normalize(form, listed.replace(" ", "\n")))
        assert sorted(lexicon.text.decode().split()) == sorted(expected.split())
    assert chosen(tiles=tiles, wordlist=lexicon.text)[0].text == lexicon.text


def test_a_word_is_as_long_as_its_tiles(chosen):
    lexicon, note = chosen(
        tiles="spanish", board=".......\n" * 7, wordlist="[ch]urrasco\n[ch]urrascos\n[ch]\n"
    )
    assert lexicon.text == b"[CH]U[RR]ASCO\n"
    assert "longer than 7 letters (`[ch]urrascos`)" in note


def test_words_follow_the_side_of_the_board(chosen):
    assert max(map(len, chosen(wordlist="common", board=".........\n" * 9)[0].words)) == 9
    assert chosen(wordlist="counterrevolutionary\n", board="super")[0].words == {"COUNTERREVOLUTIONARY"}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1250", "iso8859-2"])
def test_polish_is_read_in_its_old_encodings(chosen, encoding):
    listed = "gęś\nłąka\nświat\nźle\nżółć\n"
    assert chosen(tiles="polish", wordlist=listed.encode(encoding))[0].words == set(listed.upper().split())


@pytest.mark.parametrize(
    ("listed", "advice"),
    [
        ("Bär für Haus nicht über", "tiles: SET"),
        ("кот дом", "tiles: SET"),
        ("AUSSI AVEC CETTE ETRE MAISON NOUS", "tiles: french"),
    ],
)
def test_a_list_that_is_plainly_not_english_needs_its_tiles(chosen, listed, advice):
    with pytest.raises(ArenaError, match=f"is not English.*`{advice}`"):
        chosen(wordlist=listed.replace(" ", "\n"))


def test_loanwords_and_made_up_words_are_still_english(chosen):
    lexicon, note = chosen(wordlist="café\nsmörgås\ncat\n")
    assert lexicon.words == {"CAFE", "SMORGAS", "CAT"}
    assert "read 2 without accents (`café`)" in note
    assert chosen(wordlist="xyzzy\nplugh\n")[0].words == {"XYZZY", "PLUGH"}


def test_a_shipped_list_is_respelled_and_the_user_is_told(chosen):
    lexicon, note = chosen(wordlist="common", tiles="spanish")
    assert b"\n[CH]E[RR]Y\n" in lexicon.text
    assert b"K" not in lexicon.text
    assert "`common` is English" in note
    assert chosen(wordlist="common", tiles="super")[1] == ""
    with pytest.raises(ArenaError, match="spell no word of the English list"):
        chosen(wordlist="common", tiles="Ж,50,1\n")


def test_a_number_among_the_words_is_no_hunspell_count(chosen):
    assert chosen(wordlist="06\nkm/u\n" + "huis\n" * 100, tiles="dutch")[0].words == {"HUIS"}
