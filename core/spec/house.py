"""The house spec: what every shot of a project inherits."""

from core.spec.model import Spec


def with_house(own: Spec, house: Spec) -> Spec:
    """The shot's own fields come first, and one with a house field's name takes its place."""
    named = {field.name.casefold() for field in own.fields}
    inherited = (field.model_copy(update={"id": None}) for field in house.fields)
    usual_floor = own.coverage_floor == Spec().coverage_floor
    return Spec(
        title=own.title,
        fields=(*own.fields, *(field for field in inherited if field.name.casefold() not in named)),
        declarations=tuple(dict.fromkeys((*own.declarations, *house.declarations))),
        notes=(*own.notes, *(note for note in house.notes if note not in own.notes)),
        coverage_floor=house.coverage_floor if usual_floor else own.coverage_floor,
    )
