"""A reply's schema with every list, string and number bounded, for servers that turn it into a grammar.

A local model can repeat itself for ever. Under these bounds it has to end its reply, and the reply is whole.
A reply type states its own bounds with `at_most_items` or `at_most_letters`, which bind the grammar
and not local validation. A question can narrow them further with its `limits`.
"""

import json
import math
from typing import Any

from pydantic import Field

from core.models.remote.replies.schema import Reply, portable_schema
from core.models.remote.wire import Json

# Schema keywords by the place that they apply to. A place is a dotted path of field names. In it, `*` stands
# for a list's items, as in "findings.*.field".
Limits = dict[str, Json]

USUAL_ITEMS = 12
MOST_REPLY_TOKENS = 14_000
# JSON that holds English prose averages a little over this.
CHARACTERS_A_TOKEN = 3

_BOUNDS = ("minItems", "maxItems", "minLength", "maxLength", "minimum", "maximum")
# A string with no stated bound gets the first of these at which the longest reply fits.
_USUAL_LENGTHS = (400, 300, 200, 160, 120, 80)
_LARGEST_NUMBER = 99_999
_MOST_DECIMAL_CHOICES = 600
# The comma, line break and indentation before a value make about two tokens.
_SPACING = 2 * CHARACTERS_A_TOKEN


def at_most_items(most: int) -> Any:
    """Bound a list in a local model's grammar. A hosted model may give more items, and all are kept."""
    return Field(json_schema_extra={"maxItems": most})


def at_most_letters(most: int) -> Any:
    return Field(json_schema_extra={"maxLength": most})


def bounded_schema(
    reply_type: type[Reply], limits: Limits | None = None, room: int = MOST_REPLY_TOKENS
) -> Json:
    """Bound a schema to fit `room` tokens. Only strings that state no bound of their own are shortened."""
    stated = portable_schema(reply_type, also=_BOUNDS)
    for length in _USUAL_LENGTHS:
        schema = _bounded(stated, "", limits or {}, length)
        if longest_reply_tokens(schema) <= room:
            break
    return schema


def longest_reply_tokens(schema: Json) -> int:
    return math.ceil(_longest(schema) / CHARACTERS_A_TOKEN)


def in_turn(items: list[Json]) -> Json:
    """Return the limit for a list that holds exactly these items, each given as its fields' values."""
    return {"prefixItems": items}


def _bounded(node: Json, place: str, limits: Limits, length: int) -> Json:
    def inner(child: Json, name: str) -> Json:
        return _bounded(child, f"{place}.{name}".removeprefix("."), limits, length)

    node = node | limits.get(place, {})
    if "enum" in node:
        return {"type": node["type"], "enum": node["enum"]}
    match node["type"]:
        case "object":
            properties = {name: inner(each, name) for name, each in node["properties"].items()}
            return node | {"properties": properties}
        case "array" if "prefixItems" in node:
            return _fixed_list(inner(node["items"], "*"), node["prefixItems"])
        case "array":
            return {"maxItems": USUAL_ITEMS} | node | {"items": inner(node["items"], "*")}
        case "string":
            return {"maxLength": length} | node
        case "integer" | "number":
            return _bounded_number({"minimum": -_LARGEST_NUMBER, "maximum": _LARGEST_NUMBER} | node)
    return node


def _fixed_list(item: Json, wanted: list[Json]) -> Json:
    def holding(values: Json) -> Json:
        properties = item["properties"]
        fixed = {name: {"type": properties[name]["type"], "enum": [value]} for name, value in values.items()}
        return item | {"properties": properties | fixed}

    if not wanted:
        return {"type": "array", "items": item, "maxItems": 0}
    count = len(wanted)
    return {"type": "array", "prefixItems": list(map(holding, wanted)), "minItems": count, "maxItems": count}


def _bounded_number(node: Json) -> Json:
    """Bound a number. llama.cpp bounds only integers, so a short range of decimals is listed in full."""
    least, most = node["minimum"], node["maximum"]
    if node["type"] == "number":
        for parts in (100, 10):
            steps = range(math.ceil(least * parts), math.floor(most * parts) + 1)
            if len(steps) <= _MOST_DECIMAL_CHOICES:
                return {"type": "number", "enum": [step / parts for step in steps]}
    return {"type": "integer", "minimum": math.ceil(least), "maximum": math.floor(most)}


def _longest(node: Json) -> int:
    """Count the characters in the longest value that a bounded schema allows."""
    if "enum" in node:
        return max(len(json.dumps(each)) for each in node["enum"])
    match node["type"]:
        case "object":
            members = (len(f'"{name}": ') + _longest(each) for name, each in node["properties"].items())
            return 2 + sum(_SPACING + each for each in members)
        case "array" if "prefixItems" in node:
            return 2 + sum(_SPACING + _longest(each) for each in node["prefixItems"])
        case "array":
            return 2 + int(node["maxItems"]) * (_SPACING + _longest(node["items"]))
        case "string":
            return 2 + int(node["maxLength"])
        case "integer":
            return max(len(str(node["minimum"])), len(str(node["maximum"])))
    return len("false")
