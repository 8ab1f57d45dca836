"""Reads a message's clauses in order, remembering what "it" stands for and what a later clause adds to."""

from dataclasses import dataclass, replace

from core.ledger.language.clauses import Clause
from core.ledger.language.earlier import EarlierAsks, KnownTarget
from core.ledger.language.meanings import GRADED, suit
from core.ledger.language.model import Wish
from core.ledger.language.senses import in_another_sense
from core.ledger.language.subjects import ClauseSubject, subject_in
from core.ledger.language.wishes import wish_in
from core.ledger.language.words.things import (
    DEVICES,
    OF_THE_WHOLE,
    can_have,
    is_short_for,
    kind_of,
    thing_key,
)
from core.ledger.language.words.vocabulary import CHOICES, COLOURS, LASTING

_OF_THE_WHOLE_ONLY = ("exposure", "white_balance", "pace", "pacing", "runtime", "running_time")
# A number in one of these units may be a step in the other quality: "move it left, say 20 px".
_STEPS = ({"timing", "duration"}, {"horizontal position", "size"}, {"vertical position", "size"})
_MOST_LISTED = 5
_WANTING = ("want", "wants", "would_like", "preferred", "back", "go", "have", "swap", "switch", "return")
_TINTS = {"yellow": 1, "orange": 1, "amber": 1, "golden": 1, "blue": -1}  # Which way each is from warm.


@dataclass
class RequestDraft:
    """A request that later clauses may still add to, as "Say 85 px" does."""

    thing: str | None  # It is empty for the whole film, and None for a thing that is in doubt.
    wish: Wish
    clauses: list[Clause]
    is_contradicted: bool = False

    def may_be_meant_by(self, later: Wish) -> bool:
        if self.thing is None:
            return later.quality in ("", self.wish.quality)
        return can_have(self.thing, later.quality)

    def continues_with(self, thing: str | None, later: Wish) -> bool:
        qualities = {self.wish.quality, later.quality} - {""}
        is_step = not later.sign and later.quality != "timing" and qualities in _STEPS
        is_alike = len(qualities) < 2 or is_step or qualities == {"amount", "presence"}
        return is_alike and (thing == self.thing or is_short_for(thing or "", self.thing or ""))

    def gives_way_to(self, thing: str | None, later: Wish) -> bool:
        """Return whether it is a vague complaint, such as "it gets lost", that the later wish makes exact."""
        kind, complains = kind_of(thing or ""), self.clauses[-1].mood == "complaint"
        is_vague = self.wish.quality == "amount" and (kind == "graphic" or (complains and kind != "effect"))
        if self.wish.trait:  # A trait only explains what follows it: "too busy, make it smaller".
            own = (self.thing or "").removesuffix(self.wish.trait).strip()
            return later.asks and not later.trait and (not own or is_short_for(own, thing or own))
        is_exact = later.asks and later.quality not in ("", "amount", "presence")
        return thing == self.thing and is_exact and (is_vague or self.wish.overshot)

    def add(self, later: Wish, clause: Clause) -> None:
        wish = self.wish
        # In "the logo is too early (0:03)", the time only says where to look.
        if later.quality == "timing" and not later.sign and clause.mood == "fragment":
            later = later if self.clauses[-1].mood != "complaint" else Wish()
        self.is_contradicted |= wish.sign * later.sign < 0 and bool(later.quality)
        if later.to or later.loose:
            wish.to, wish.loose = later.to, later.loose
        wish.quality, wish.sign = wish.quality or later.quality, wish.sign or later.sign
        wish.now, wish.by = wish.now or later.now, later.by or wish.by
        wish.goes_back |= later.goes_back
        self.clauses.append(clause)


class MessageReader:
    def __init__(self, earlier: EarlierAsks) -> None:
        self.drafts: list[RequestDraft] = []
        self._earlier = earlier
        self._last: RequestDraft | None = None
        self._topic: tuple[ClauseSubject, Clause] | None = None
        self._label: tuple[ClauseSubject, Clause] | None = None  # Unknown words that stand alone.
        self._listed: list[ClauseSubject] = []  # The first things of "make the title and the logo bigger".

    def read(self, clause: Clause) -> None:
        self._free_a_choice(clause)
        subject = subject_in(clause)
        if self._label and self._label[1].sentence == clause.sentence and not self._last:
            # "Moon: too big" names the moon, but "Moon, smaller" could be said to a person.
            self._topic = self._label if clause.join != "," else (ClauseSubject(is_doubtful=True), clause)
        self._label = None
        listed, self._listed = self._listed if clause.join in ("and", ",") else [], []
        if listed and self._topic and clause.mood == "fragment":
            clause.mood = self._topic[1].mood
        wish = None if clause.mood == "nothing" or subject.is_doubtful else wish_in(clause)
        if wish and (wish.asks or wish.now):
            for each in (*(listed if subject.thing and clause.join == "and" else ()), subject):
                self._add(clause, each, replace(wish))
            is_topic = bool(subject.thing)
        else:
            if not subject.thing and not clause.has_cue:
                subject = ClauseSubject(subject.place, has_article=True)  # As in "look at the moon".
            is_topic = self._is_topic(clause, subject)
            is_bare = not is_topic and clause.mood == "fragment" and not subject.is_doubtful
            is_a_name = subject.thing and not subject.thing.endswith(("ed", "ing"))
            self._label = (subject, clause) if is_bare and is_a_name else None
            if self._last and _takes_back(clause, subject, self._last):
                self._last.is_contradicted = True
            if is_topic or clause.has_cue:
                self._last = None
            if is_topic and clause.mood in ("request", "fragment") and not clause.has_cue:
                self._listed = [*listed[-_MOST_LISTED:], subject]
        if is_topic:
            self._topic = subject, clause

    def _free_a_choice(self, clause: Clause) -> None:
        """In "use the blue logo", "blue" is what is wanted, and not a part of the name."""
        said = [each for each in clause.tokens if each.kind not in ("please", "again")]
        if len(said) < 2 or clause.has_cue or clause.mood not in ("request", "fragment"):
            return
        choice, thing = said[-2:]
        quality = "colour" if choice.word in COLOURS else CHOICES.get(choice.word)
        if quality and choice.kind == thing.kind == "word":
            is_wanted = clause.says(*_WANTING, "please") and self._earlier.has(quality, thing.word)
            choice.kind = "value" if is_wanted or clause.says("use", "try", "prefer") else choice.kind

    def _is_topic(self, clause: Clause, subject: ClauseSubject) -> bool:
        is_business = clause.has("unrelated") and not clause.says("thanks_for", "thank_you_for", "check")
        # In "it is a giant now", the giant is not a new thing.
        describes = clause.tokens[0].kind == "person" and clause.follows("is", "article")
        describes = describes or (clause.tokens[0].kind == "pronoun" and clause.mood != "request")
        is_aside = clause.tokens[0].word == "not" or subject.thing in DEVICES
        is_aside = is_aside or (clause.join == "reason" and not clause.has("is", "seems", "past"))
        is_aside = is_aside or (clause.says("a", "an") and not clause.says("the") and clause.has("person"))
        if not subject.thing or subject.is_doubtful or is_business or describes or is_aside:
            return False
        return subject.has_article or self._is_familiar(subject) or clause.has("is", "seems")

    def _is_familiar(self, subject: ClauseSubject) -> bool:
        return bool(subject.thing) and (
            kind_of(subject.thing) != "other" or bool(self._earlier.of_thing(subject.thing))
        )

    def _add(self, clause: Clause, subject: ClauseSubject, wish: Wish) -> None:
        thing: str | None = subject.name
        suit(wish, clause, subject.thing)
        if not subject.thing:
            self._settle_more(clause, wish)
            if (thing := self._thing_meant(clause, wish)) and wish.sign:
                suit(wish, clause, thing)
            if thing is not None and thing_key(subject.place, "") not in thing_key(thing, ""):
                thing = f"{subject.place} {thing}".strip()
        if thing and wish.quality == "timing" and clause.is_about_leaving and not thing.endswith("exit"):
            thing = f"{thing} exit"  # When a thing goes is another target than when it comes.
        if thing and subject.owner and self._earlier.is_anothers(thing, subject.owner):
            thing = f"{subject.owner} {thing}"
        if wish.trait in _TINTS and self._earlier.has("warmth", thing):
            wish.quality, wish.sign, wish.trait = "warmth", wish.sign * _TINTS[wish.trait], ""
            thing = thing or self._thing_meant(clause, wish)
        elif wish.trait:
            thing = f"{thing or ''} {wish.trait}".strip()
        if thing is not None and clause.deliverable not in thing:
            thing = f"{clause.deliverable} {thing}".strip()
        if self._last and self._last.gives_way_to(thing, wish):
            self._last.thing, self._last.wish = thing, Wish()
        if self._last and self._last.continues_with(thing, wish):
            self._last.add(wish, clause)
        elif self._stands_alone(clause, subject, wish) or self._answers(thing, clause, wish):
            self._last = RequestDraft(thing, wish, [clause])
            self.drafts.append(self._last)

    def _settle_more(self, clause: Clause, wish: Wish) -> None:
        """With no thing, "more" may mean more of the last change, which may itself have been less."""
        is_open = not wish.quality or clause.follows("quantity", "particle")
        if not is_open or clause.says("up", "down") or not clause.says("more", "less", "much"):
            return
        if self._last is None and self._topic is not None:
            return
        # After a request for more, "a bit less" and "too much" want less whichever they mean.
        ways = (each.last_way for each in self._earlier.meant_by(None))
        is_plain = not clause.has("preposition") and all(way and way.sign > 0 for way in ways)
        wish.sign *= is_plain and self._last is None and clause.has("somewhat", "please")
        if not wish.asks and clause.follows("too", "much"):
            wish.goes_back = wish.overshot = is_plain

    def _thing_meant(self, clause: Clause, wish: Wish) -> str | None:
        """Return the thing that a clause means without naming it."""
        topic, said_in = self._topic or (ClauseSubject(), clause)
        is_near = bool(topic.thing) and said_in.sentence == clause.sentence
        if clause.says(*_OF_THE_WHOLE_ONLY) and not is_near:
            return ""
        if (
            clause.says("wider", "zoom_out", "zoom_in")
            and wish.quality == "framing"
            and not clause.has("pronoun")
        ):
            return topic.name if is_near and self._earlier.has("framing", topic.name) else ""
        if self._last and not self._last.wish.trait and self._last.may_be_meant_by(wish):
            stays = wish.quality not in ("", "timing")
            return self._last.thing.removesuffix(" exit") if self._last.thing and stays else self._last.thing
        if wish.trait:
            return topic.name
        candidates = self._candidates(clause, wish)
        has_length = wish.quality == "duration" and not wish.by and wish.number and not clause.says(*LASTING)
        if topic.is_doubtful and said_in.sentence == clause.sentence:
            return None
        suits = kind_of(topic.name) != "whole" or wish.quality in (*OF_THE_WHOLE, "duration")
        if topic.thing and suits and can_have(topic.thing, wish.quality):
            # "Love the logo. Bigger again." may be about the logo, or about what was asked for before.
            is_clear = is_near or clause.has("pronoun") or not said_in.has("praise")
            own = self._earlier.of_thing(topic.name)
            return topic.name if is_clear or all(each in own for each in candidates[: len(own) + 1]) else None
        if len(candidates) == 1:
            in_another_sense(wish, {each.word for each in clause.tokens}, candidates[0].thing, candidates)
            wish.quality = candidates[0].quality
            return candidates[0].thing
        if not candidates and clause.says("font", "font_size", "text_size", "type_size", "typeface"):
            return "text"
        is_named = clause.has("quality") and wish.quality in ("size", "opacity")
        return "" if not candidates and (wish.quality in OF_THE_WHOLE or has_length or is_named) else None

    def _candidates(self, clause: Clause, wish: Wish) -> list[KnownTarget]:
        """Return the earlier targets that a clause could be about, if it names no thing."""
        meant_by, is_a_value = self._earlier.meant_by, wish.number is not None and not wish.sign
        if (
            is_a_value
            and not wish.quality
            and (found := [each for each in meant_by(None) if each.last_number])
        ):
            return found
        if found := meant_by([wish.quality] if wish.quality else None if wish.goes_back else GRADED):
            return found
        if is_a_value and wish.quality == "duration" and not clause.says(*LASTING, "long"):
            return meant_by(["timing"])  # After "bring it in at 2 s", "make it 3 s" is a moment too.
        said = {each.word for each in clause.tokens}
        return [each for each in meant_by(None) if in_another_sense(replace(wish), said, each.thing, [each])]

    def _answers(self, thing: str | None, clause: Clause, wish: Wish) -> bool:
        """Return whether a bare value, such as "80%" or "blue", follows one like it for the same target."""
        target = None if thing is None else self._earlier.named(thing, wish.quality)
        if target is None or clause.join == "(" or not self._earlier.is_here(target):
            return False
        if (number := wish.number) is None or (last := target.last_number) is None:
            return isinstance(wish.to, str)
        only_agrees = str(number) == "100%" and not clause.is_alone
        has_more = clause.has("word", "preposition") or clause.follows("quantity", "quantity")
        return len({number.unit, last.unit} - {""}) < 2 and not (
            only_agrees or has_more or number.unit == "time"
        )

    def _stands_alone(self, clause: Clause, subject: ClauseSubject, wish: Wish) -> bool:
        """Return whether a clause asks by itself. "Title 85 px" does, but "12 frames" and "later" do not."""
        is_marked = clause.has("somewhat", "quantity", "again", "please")
        # People also write of their own time and files: "we can fix that later", "give me 5 minutes".
        if not subject.thing and (wish.quality in ("timing", "duration") or not wish.sign):
            is_measured = wish.sign and wish.by and clause.has("pronoun")
            if (clause.has_unlisted_verb and not is_measured) or clause.follows("verb", "person"):
                return False
            if clause.says("screen_time") and not clause.has("pronoun") and not clause.says("to"):
                return False
            if clause.mood == "fragment" and wish.quality == "timing":
                return bool(wish.sign and is_marked) or clause.says("back")
        if clause.mood != "fragment":
            return True
        if wish.sign or clause.has("particle"):
            return bool(wish.quality) or is_marked or self._is_familiar(subject)
        if wish.goes_back or clause.has("quality", "again") or clause.says("to"):
            return True
        if wish.quality == "timing":  # "Flicker at 0:04" only says where something is.
            is_known = self._earlier.named(subject.name, "timing") is not None
            is_a_graphic = " " not in subject.name and kind_of(subject.name) == "graphic"
            return is_known or is_a_graphic or clause.follows("preposition", "preposition")
        if wish.number is None:
            is_chosen = clause.tokens[0].kind == "value" and (clause.says("for") or subject.has_article)
            return is_chosen or (self._is_familiar(subject) and clause.says("in", "centre"))
        return wish.number.unit in ("px", "pt", "dB", "LUFS", "K", "m", "cm", "x", "°") or self._is_familiar(
            subject
        )


def _takes_back(clause: Clause, subject: ClauseSubject, draft: RequestDraft) -> bool:
    """Return whether a clause withdraws what came before: "..., but I wouldn't", "..., but that's fine"."""
    said = {token.word for each in draft.clauses for token in each.tokens}
    if clause.tokens[0].word in ("ignore", "disregard", "scratch", "forget") and not clause.has_cue:
        return all(each.word in said or each.word in ("that", "him", "her") for each in clause.tokens[1:])
    if subject.thing or clause.has_cue or clause.has("unrelated"):
        return False
    if clause.tokens[-1].kind == "not":
        return clause.join == "but" or len(clause.tokens) == 1
    return clause.join == "but" and draft.clauses[-1].mood == "complaint" and clause.has("praise", "keep")
