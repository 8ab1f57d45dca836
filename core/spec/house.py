"""The house spec, which every shot of a project inherits."""

from core.spec.model import Spec


def with_house(own: Spec, house: Spec) -> Spec:
    """Add the house spec to a shot's own. The shot's fields come first, and win where the names match."""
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
