"""Finds the thing that a clause is about, without needing to know the thing."""

from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from core.ledger.language.clauses import CUES, Clause
from core.ledger.language.directions import ADJECTIVES, COMPARATIVES, NOUNS, VERBS
from core.ledger.language.words.things import (
    ASKERS,
    DELIVERABLES,
    DEVICES,
    NOT_THINGS,
    STAND_INS,
    is_version,
    kind_of,
    singular,
    trimmed,
)
from core.ledger.language.words.tokens import Token
from core.ledger.language.words.vocabulary import COLOURS, LEAVING, listed

_LONGEST_NAME = 5
_PLACING = {"of", "in", "on", "at", "during", "from", "behind", "above", "below", "under"}
_BESIDE = {"by", "near", "beside", "next_to", "off"}
_ABOUT = {"of", "on", "for", "to", "with", "in", "from", "off"}
_WISHING = {"want", "wants", "would_like", "would", "prefer", "prefers", "is_asking_for", "are_asking_for"}
_SAME_PLACE = {
    "beginning": "opening",
    "start": "opening",
    "intro": "opening",
    "ending": "end",
    "outro": "end",
}


@dataclass
class _Phrase:
    preposition: str
    article: str
    before: Token | None  # What comes before it and its article.
    is_early: bool  # It comes before the clause's direction or value.
    start: int
    words: list[str] = field(default_factory=list)
    after: Token | None = None

    @property
    def has_article(self) -> bool:
        return bool(self.article)


@dataclass(frozen=True)
class ClauseSubject:
    thing: str = ""
    place: str = ""  # What tells it from others of its kind: "left" for "the lamp on the left".
    has_article: bool = False
    is_doubtful: bool = False  # Something is named, but it is not a part of the film or cannot be made out.
    owner: str = ""  # "His" or "her", which only count when both are used.

    @property
    def name(self) -> str:
        """It is empty for the whole film. "The thing on the left" is not the whole film."""
        is_all = self.thing == "everything" or (self.thing in ("thing", "total") and not self.place)
        return self.place if is_all else f"{self.place} {self.thing}".strip()


def subject_in(clause: Clause) -> ClauseSubject:
    _demote_qualities(clause)
    phrases = _phrases(clause)
    direct = [each for each in phrases if not each.preposition and not _is_the_asker(each, clause)]
    early = [each for each in direct if each.is_early]
    late = [each for each in direct if not each.is_early and _follows_cue(each)]
    if clause.has("complaint") and clause.has("pronoun"):
        late = []  # In "it drowns the voice", the complaint is about "it".
    main = next((each for each in reversed(early) if each.has_article and each.after), None) or next(
        iter(early + late), None
    )
    if main is None and not clause.has("pronoun"):
        about = [each for each in phrases if each.preposition in _ABOUT and not _is_nowhere(each)]
        main = next((each for each in about if each.words[-1] not in ("end", "left", "right")), None)
    places = [each for each in phrases if each is not main and _is_place(each, clause)]
    if clause.gives_a_distance and not clause.moves_the_camera:
        places += [each for each in phrases if each is not main and not each.is_early and each not in places]
    if main and main.is_early and late and _is_a_part(late[0], clause):
        owners = [main] if kind_of(trimmed(main.words)) != "whole" else []
        places, main = [*places, *owners], late[0]
    place = " ".join(_SAME_PLACE.get(word, word) for each in reversed(places) for word in _place_words(each))
    if main is None:
        return ClauseSubject(place=place, is_doubtful=clause.follows("article", "is"))
    words = _without_verb(main, clause)
    if singular(words[-1]) in LEAVING and len(words) > 1 and not clause.has("change"):
        words = words[:-1]
    if words[-1] in STAND_INS and trimmed(words) in STAND_INS:
        return ClauseSubject(place=place)
    is_a_colour = words[-1] in COLOURS and not place and kind_of(words[-1]) != "light"
    # In "give the logo a 4 px border", the number is not the logo's.
    measures_another = any(
        before.word in ("a", "an") and token.quantity and after.kind == "word" and after.start != main.start
        for before, token, after in clause.in_context()
    )
    doubtful = measures_another or is_a_colour or len(words) > _LONGEST_NAME or words[-1] in NOT_THINGS
    owner = main.article if main.article in ("his", "her") else ""
    return ClauseSubject(trimmed(words), place, main.has_article, doubtful, owner)


def _demote_qualities(clause: Clause) -> None:
    """In "the zoom should be slower", the name of one quality is the thing whose other quality changes."""
    ways = (
        COMPARATIVES.get(each.word) or ADJECTIVES.get(each.word) or VERBS.get(each.word)
        for each in clause.tokens
        if each.kind in CUES
    )
    asked = {way.quality for way in ways if way} & {"speed", "duration", "timing", "size"}
    for token in clause.tokens:
        if asked and token.kind == "quality" and token.word in NOUNS:
            own = NOUNS[token.word].quality
            stays = own in ("speed", "duration", "timing", "size", "amount") or (
                own == "spacing" and "size" in asked
            )
            token.kind = "quality" if stays else "word"
    for before, token, after in clause.in_context():
        if before.word in _BESIDE and token.kind == "article" and after.kind == "quality":
            after.kind = "word"  # As in "by the entrance".


def _phrases(clause: Clause) -> list[_Phrase]:
    """Return each run of words that could be a name, with the preposition that leads to it."""
    phrases: list[_Phrase] = []
    current: _Phrase | None = None
    before: Token | None = None
    article, is_early = "", True
    for place, token in enumerate(clause.tokens):
        is_located = token.kind in ("side", "value") and (
            before.word in ("on", "in", "at") if before and before.kind != "change" else current is None
        )
        # No name comes straight after "too" or "is": "the shadows are too harsh", "it is flickering".
        is_adjective = before is not None and before.kind in ("too", "is") and not article and not current
        is_adjective = is_adjective and token.word not in COLOURS and kind_of(token.word) == "other"
        if token.kind == "word" and (is_adjective or token.word in ("another", "forward", "forwards")):
            current, before = None, token if before is None or before.kind != "is" else before
        elif token.kind == "word" or (is_located and article and _has_other_cue(clause, token)):
            if current is None:
                leads = before is not None and before.kind in ("preposition", "of") and before.word != "'s"
                is_own = article in ("my", "our", "your") and leads
                preposition = "my" if is_own else before.word if before and leads else ""
                # "Out" and "off" belong to the verb in "take out the logo".
                if preposition in ("out", "off", "in") and place > 1 and _is_phrasal(clause, before):
                    preposition = ""
                current = _Phrase(preposition, article, before, is_early, token.start)
                phrases.append(current)
            current.words.append(token.word)
            token.kind = "word"
        elif token.kind == "article":
            current, article = None, token.word
        elif not (token.word == "'s" and token.kind == "of"):
            if current:
                current.after = token
            is_moment = token.quantity is not None and (token.quantity.unit == "time" or place == 0)
            is_early = is_early and (token.kind not in (*CUES, "too") or token.kind == "change" or is_moment)
            current, article, before = None, "", token
    return phrases


def _is_a_part(phrase: _Phrase, clause: Clause) -> bool:
    """Return whether a second name is what changes: "the sky needs more clouds", "a bigger shadow"."""
    before = phrase.before.kind if phrase.before else ""
    is_wanted = before == "comparative" and (
        clause.follows("article", "comparative") or not phrase.has_article
    )
    return is_wanted or before in ("particle", "much", "too")


def _is_the_asker(phrase: _Phrase, clause: Clause) -> bool:
    """Return whether a name is that of who wants the change, as in "the agency would like it smaller"."""
    speaks = phrase.after is not None and phrase.after.kind in ("ask", "is", "prefer", "seems", "pronoun")
    if phrase.words[-1] in ASKERS and phrase.after is not None and phrase.after.word in _WISHING:
        return True
    ahead = takewhile(lambda each: each.kind not in CUES, clause.tokens)
    is_followed = any(each.kind == "pronoun" and each.start > phrase.start for each in ahead)
    return speaks and is_followed and kind_of(phrase.words[-1]) == "other"


def _has_other_cue(clause: Clause, token: Token) -> bool:
    return any(each.kind in CUES and each is not token and each.word != "further" for each in clause.tokens)


def _is_phrasal(clause: Clause, particle: Token | None) -> bool:
    pairs = pairwise(clause.tokens)
    return any(first.kind in ("verb", "change") and second is particle for first, second in pairs)


def _follows_cue(phrase: _Phrase) -> bool:
    kinds = listed("comparative particle complaint much little enough quantity value back not adjective too")
    before = phrase.before
    return phrase.has_article or (before is not None and before.kind in kinds)


def _is_nowhere(phrase: _Phrase) -> bool:
    is_verb = phrase.preposition == "to" and not phrase.has_article and kind_of(phrase.words[-1]) == "other"
    return (
        bool({*NOT_THINGS, *STAND_INS, *DEVICES, *DELIVERABLES} & {*phrase.words})
        or is_version(phrase.words[-1])
        or is_verb
    )


def _is_place(phrase: _Phrase, clause: Clause) -> bool:
    placing = phrase.preposition in _PLACING or (phrase.preposition == "to" and clause.says("add"))
    placing = placing or (phrase.preposition in _BESIDE and phrase.has_article and phrase.is_early)
    placing = placing and (phrase.is_early or not clause.has("complaint"))  # As in "lost in the dark".
    # Music "under the voice" is still the music, and a logo "in the picture" is still the logo.
    return placing and not _is_nowhere(phrase) and kind_of(trimmed(phrase.words)) not in ("whole", "sound")


def _place_words(phrase: _Phrase) -> list[str]:
    return [word for word in trimmed(phrase.words).split() if word not in ("corner", "hand", "side", "very")]


def _is_of_time(clause: Clause) -> bool:
    ways = (ADJECTIVES.get(each.word) for each in clause.tokens)
    return any(way and way.quality in ("speed", "timing", "duration") for way in ways)


def _without_verb(phrase: _Phrase, clause: Clause) -> list[str]:
    """Drop a verb that is in no table from the end of a name, as in "the door opens too slowly"."""
    words = phrase.words
    runs_on = phrase.after is not None and phrase.after.kind in ("too", "somewhat", "very")
    is_verb = (
        words[-1].endswith("s")
        and kind_of(words[-1]) == "other"
        and not clause.has("is", "verb", "change", "ask")
    )
    is_verb = is_verb and singular(words[-1]) not in LEAVING
    return (
        words[:-1]
        if len(words) > 1 and runs_on and is_verb and (phrase.has_article or _is_of_time(clause))
        else words
    )
