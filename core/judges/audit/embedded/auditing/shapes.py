"""The shape of a sentence: one letter for each token, so that the grammar can be written as patterns.

N  a thing          C  a colour            a  a, some         #  a number         ,  a comma
L  things           H  a shade             t  the             b  at least, ...    &  and
S  a scene's word   T  a finish, material  e  all, every      -  no, without      |  or
A  an aspect        j  an adjective        =  is, must be     !  not              w  with
P  the picture      v  a participle        r  stands, sits    0  none             p  in, on, under
R  left of, ...     n  any other word      K  leftmost, ...   z  none of          f  of, from, to
G  on the left, ... D  from the left, ...  M  more, fewer     >  than             o  anything else
"""

from collections.abc import Sequence

from core.judges.audit.embedded import things
from core.judges.audit.embedded.lexicon import StatementToken, is_a_quality, parts_of_speech

_LETTERS = {
    "scene": "S", "aspect": "A", "picture": "P", "relation": "R", "region": "G", "direction": "D",
    "colour": "C", "shade": "H", "finish": "T", "material": "T", "indefinite": "a", "definite": "t",
    "every": "e", "copula": "=", "resting": "r", "rank": "K", "comparison": "M", "number": "#", "bound": "b",
    "no": "-", "denial": "-", "not": "!", "none": "0", "none_of": "z", "than": ">", "comma": ",", "and": "&",
    "or": "|", "with": "w", "preposition": "p", "of": "f",
}  # fmt: skip


def shape_of(tokens: Sequence[StatementToken]) -> str:
    return "".join(map(_letter, tokens))


def _letter(token: StatementToken) -> str:
    if token.kind == "thing":
        plural = token.text != token.value and token.text.endswith(("s", "people", "men", "children", "i"))
        return "L" if plural and token.text != things.OBJECT else "N"
    if token.kind != "word":
        return _LETTERS.get(token.kind, "o")
    if "'" in token.text:
        return "o"  # the thing that owns another may not be in the picture
    parts = parts_of_speech(token.text)
    if token.text.endswith(("ing", "ed")) and "VERB" in parts:
        return "v"
    return "j" if "-" in token.text or "ADJ" in parts or is_a_quality(token.text) else "n"
