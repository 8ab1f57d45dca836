"""Tells news of the job, such as "Sent to editorial this morning", from words about the picture.

News is made only of words from these short lists. None of them names a thing in a picture, denies, asks or
gives an order, so one word about the picture is enough to keep a clause a request.
"""

import re

_DAY = (
    r"(?:(?:(?:next )?(?:mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow)(?: morning| afternoon| evening)?"
    r"|today|tonight|overnight|(?:this|next) week|this (?:morning|afternoon|evening)|in the morning"
    r"|(?:after|at) lunch|(?:over )?the weekend|eod|\d\d? ?[ap]m|shortly|soon)"
)
_WHO = (
    r"(?:i|we|they|everyone|clients?|directors?|producers?|agency|team|supervisor|editor|editorial|legal"
    r"|production|vendor|lab|di)"
)
_WHAT = (
    r"(?:it|this|that|these|version|v\d+|shot|one|render|cache|plates?|files?|update|invoice|link|cut|edit"
    r"|dailies|review|call|meeting|screening|(?:\w+ )?session|farm|queue|portal|server|big screen|playlist)"
)
_SMALL = r"(?:the|an?|our|new|next|latest|is|are|am|was|has|have|been|just|now|to|with|on|in|at|for|from|by)"
_IT = r"(?:it|this|that|these)"
# A plain verb would be an order, as "send it to the client" is, unless someone says that they will do it.
_WILL = (
    r"(?:will|going to) (?:be|send|share|upload|render|publish|deliver|review|watch|show|discuss|follow"
    rf"|check|(?:have|take) a look|look at {_IT}|pick {_IT} up|get back to you|let you know)"
)
_HAPPENS = (
    r"(?:render|cach|upload|download|export|publish|shar|deliver|submitt|review|screen|discuss|present|watch"
    r"|book|(?:re)?schedul|receiv|attach|queu|assign|arriv|forward)(?:ed|ing)|sent|sending|seen|saw"
    rf"|show(?:n|ed)|{_WILL}|waiting (?:for|on)"
    rf"|(?:working on|look(?:ing|ed) at|went through|catching up on) {_IT}"
    rf"|pick(?:ing|ed) {_IT} up|taking (?:over|a look)|went out|eta|fyi|(?:is|are) (?:now )?(?:in|on)(?= the "
    rf"(?:cut|edit|farm|queue|portal|server|playlist))|(?:out|off|away|back|moved to)(?: on| until)? {_DAY}"
    rf"|(?:new|next) (?:version|render)(?: to follow| coming| on its way|(?: coming)?(?: on)? {_DAY})"
)
_PART = re.compile(
    rf"\b(?:(?P<happens>{_HAPPENS})|(?:with|to|from) (?!{_DAY}|{_WHO}\b)(?P<name>(?-i:[A-Z][a-z]+))"
    rf"|{_DAY}|yesterday|last night"
    rf"|{_WHO}|{_WHAT}|{_SMALL})(?: |$)",
    re.I,
)


def names_in_news(clause: str) -> list[str] | None:
    """Return the words that must be people's names for a clause to be news, or None if it cannot be."""
    for short, whole in (("'ll", " will"), ("'m", " am"), ("'re", " are"), ("'ve", " have"), ("t's", "t is")):
        clause = clause.replace(short, whole)
    parts = list(_PART.finditer(clause))
    if "".join(each[0] for each in parts) != clause or not any(each["happens"] for each in parts):
        return None
    return [each["name"] for each in parts if each["name"]]
