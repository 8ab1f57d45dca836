"""Writing a spec as YAML that reads back the same."""

from pathlib import Path

import yaml

from core.files import written_whole
from core.spec.declarations import declarations_of
from core.spec.model import Spec, SpecField
from core.spec.timing import timing_text


def spec_as_yaml(spec: Spec) -> str:
    """Defaults are left out, and so are field ids, which belong to a project."""
    document: dict[str, object] = {
        "title": spec.title,
        "coverage floor": "" if spec.coverage_floor == Spec().coverage_floor else f"{spec.coverage_floor:g}",
        "fields": [_field(field) for field in spec.fields],
        "declarations": [each for each in spec.declarations if each not in declarations_of(spec.fields)],
        "notes": list(spec.notes),
    }
    return yaml.safe_dump(_filled(document), sort_keys=False, allow_unicode=True, width=100)


def write_spec(spec: Spec, path: Path) -> None:
    """A failed write leaves any earlier file as it was."""
    with written_whole(path) as scratch:
        scratch.write_text(spec_as_yaml(spec), encoding="utf-8")


def _field(field: SpecField) -> dict[str, object]:
    return _filled(
        {
            "name": field.name,
            "expect": field.expect,
            "required": field.required,
            "minor": field.minor,
            "timing": field.timing and timing_text(field.timing),
        }
    )


def _filled(mapping: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in mapping.items() if value}
