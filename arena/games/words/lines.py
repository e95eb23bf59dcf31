"""One line of a word list: its word, and what follows it."""

import re
from typing import NamedTuple

DELIMITERS = "\t,;|"
SAMPLE = 1000  # lines that show how a list is laid out

_LINE = re.compile(
    r"""
    [\s,;|]*+ (?:[-*•]\s+)?                           # empty columns, a bullet
    (?:"?\d[\d.,]*"? (?:[.):]?[\s,;|]+ | [.)]) )*+    # ranks and counts before the word
    (?: ["“„«] (?P<double>[^"“”»]*) ["”“»]
      | ['‘] (?P<single>[^\s,;]+) ['’] (?=$|[\s,;:|])
      | (?P<bare>[^\s,;:|(\[=]+) )
    (?P<rest>.*)
    """,
    re.VERBOSE,
)
_LONGEST_READ = 500  # of a line, since its word is near the start
_NOTE_START = re.compile(r"""\s*(?:[^\w\s'"“‘]|\d|(?:an?|the) )|\s*\t""")
_PHRASE_END = re.compile(r"([ \xa0][^\W\d][\w'’.-]*){1,2}|:")
_SEPARATORS = str.maketrans(dict.fromkeys(f'{DELIMITERS}:="“”[]', " "))


class Line(NamedTuple):
    word: str
    rest: str

    @property
    def gap(self) -> str:
        """What parts the word from the rest: a delimiter, a colon, a space, or nothing."""
        sign = self.rest.lstrip(" ")[:1]
        return sign if sign in f"{DELIMITERS}:=" else " "

    @property
    def is_annotated(self) -> bool:
        """As `cat - pet`, `cat 12` and `cat a pet` are, and `ice cream` is not."""
        return bool(_NOTE_START.match(self.rest))

    @property
    def is_phrase(self) -> bool:
        """Two or three words, or a heading such as `Animals:`."""
        return bool(_PHRASE_END.fullmatch(self.rest))


def split(line: str) -> Line:
    line = line[:_LONGEST_READ]
    if line.isalpha() or not (match := _LINE.match(line)):
        return Line(line, "")
    word = match["double"] or match["single"] or match["bare"] or line
    return Line(word.strip(), match["rest"].partition(" #")[0].rstrip(",;| \t"))


def every_word(text: str, most: int = -1) -> list[str]:
    words = text.translate(_SEPARATORS).split(maxsplit=most)
    return [word[1:-1] if word[0] == word[-1] == "'" else word for word in words]
