"""stopline measure: what code can tell of a still, a sequence or a film, with no project and no model."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.table import Table

from app.options import CheckOption
from app.output import JsonFlag, out, plain, print_json, progress, say, table
from core.errors import BadInput
from core.files import check_replaceable, written_whole

if TYPE_CHECKING:
    from core.ledger import Ask, ChecksRun
    from core.media import Frame, Survey


def _decoding(help: str, metavar: str, *names: str) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, rich_help_panel="Decoding")


OptionalText = str | None
# A picture is marked with this, because nothing else tells it from a render, which must not be replaced.
_WRITTEN_BY = "stopline measure"


def measure(
    media: Annotated[Path, typer.Argument(help="A still, a film, a folder of frames, or name.####.exr.")],
    frame: Annotated[int | None, typer.Option(help="The frame to measure. Default: the first.")] = None,
    picture: Annotated[
        Path | None, typer.Option(help="Write that frame here, as full-size sRGB PNG.")
    ] = None,
    evidence: Annotated[
        Path | None, typer.Option(help="Write a film's contact sheet and key frames to this folder.")
    ] = None,
    previous: Annotated[Path | None, typer.Option(help="Say what changed since this earlier film.")] = None,
    check: CheckOption = None,
    layer: Annotated[OptionalText, _decoding("The layer of an EXR.", "NAME")] = None,
    ocio_config: Annotated[OptionalText, _decoding("An OCIO config, in place of $OCIO.", "FILE")] = None,
    ocio_input: Annotated[
        OptionalText, _decoding("The OCIO colour space that the file is in.", "NAME")
    ] = None,
    ocio_display: Annotated[OptionalText, _decoding("An OCIO display.", "NAME")] = None,
    ocio_view: Annotated[OptionalText, _decoding("An OCIO view.", "NAME")] = None,
    transfer: Annotated[OptionalText, _decoding("srgb, gamma24, linear, log, pq or hlg.", "CURVE")] = None,
    matrix: Annotated[OptionalText, _decoding("bt601, bt709, bt2020 or smpte240m.", "NAME")] = None,
    levels: Annotated[OptionalText, _decoding("limited or full.", "NAME", "--range")] = None,
    alpha: Annotated[OptionalText, _decoding("straight, premultiplied or ignore.", "NAME")] = None,
    backdrop: Annotated[int | None, _decoding("The grey behind alpha, 0 to 255.", "LEVEL")] = None,
    crop: Annotated[OptionalText, _decoding("apply or ignore a film's own crop.", "NAME")] = None,
    rotation: Annotated[int | None, _decoding("0, 90, 180 or 270, clockwise.", "DEGREES")] = None,
    pixel_aspect: Annotated[float | None, _decoding("A pixel's width over its height.", "RATIO")] = None,
    rate: Annotated[OptionalText, _decoding("A sequence's rate, as 25 or 24000/1001.", "FPS")] = None,
    tracks: Annotated[OptionalText, _decoding("A film's sound tracks, as 2 or 7,8 or 3-8.", "LIST")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Measure a still, a sequence or a film, list its faults, and say how it was decoded."""
    from core.judges.measurement import surveyed_faults
    from core.media import media_files, open_media, survey, typed_levels, typed_options

    check_levels = {name: level for name, level in typed_levels(check or ()).items() if level}
    options = typed_options(
        layer=layer,
        ocio_config=ocio_config,
        ocio_input=ocio_input,
        ocio_display=ocio_display,
        ocio_view=ocio_view,
        transfer=transfer,
        matrix=matrix,
        range=levels,
        alpha=alpha,
        backdrop=backdrop,
        rotation=rotation,
        pixel_aspect=pixel_aspect,
        rate=rate,
        crop=crop,
        tracks=tracks,
    )
    with open_media(media, options) as opened, progress() as task:
        if evidence and opened.info.kind == "still":
            raise BadInput(f"{media.name} is a still, so it has no contact sheet. Use --picture instead.")
        shown = opened.frame(opened.info.numbers[0] if frame is None else frame)
        inputs = [file for each in (media, previous) if each for file in (each, *media_files(each))]
        if picture:
            check_replaceable(picture, inputs, _WRITTEN_BY.encode())
            _write_picture(shown, picture)
        found = survey(opened, shown, previous, task, with_pictures=bool(evidence))
    if evidence:
        sheets = {evidence / f"{name}.jpg": jpeg for name, jpeg in found.pictures.items()}
        for path in sheets:
            check_replaceable(path, inputs, b"JFIF")
        for path, jpeg in sheets.items():
            with written_whole(path) as scratch:
                scratch.write_bytes(jpeg)
    faults, checks = surveyed_faults(found, check_levels)
    if as_json:
        print_json(_document(found) | _faults_json(faults, checks))
    else:
        _print(found)
        _print_faults(faults, checks)


def _write_picture(shown: "Frame", target: Path) -> None:
    from PIL.PngImagePlugin import PngInfo

    text = PngInfo()
    text.add_text("Software", _WRITTEN_BY)
    with written_whole(target) as scratch:
        shown.pixels().image().save(scratch, "PNG", compress_level=3, pnginfo=text)


def _document(found: "Survey") -> dict[str, Any]:
    info = found.info
    events: dict[str, Any] = {
        name: [] for name in ("cuts", "key_frames", "stretches", "black", "frozen", "flashes")
    }
    if found.evidence:
        events = found.evidence.model_dump(mode="json", include=set(events))
    bad_pixels = found.evidence.bad_pixels if found.evidence else ()
    sound = found.evidence.sound if found.evidence else None
    return {
        **found.measurements.model_dump(mode="json"),
        **info.model_dump(mode="json", exclude={"variable_times"}),
        "variable_rate": bool(info.variable_times),
        "frame": found.frame,
        "time": info.time_of(found.frame),
        "timecode": info.timecode_of(found.frame),
        **events,
        "bad_pixel_frames": [span.model_dump() for span in bad_pixels],
        "clipping": [span.model_dump() for span in sound.clipping] if sound else [],
        "changes": found.changes.model_dump(mode="json") if found.changes else None,
        "embedded_text": found.embedded_text,
    }


def _print(found: "Survey") -> None:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    for line in found.lines():
        name, _, finding = line.partition(": ")
        grid.add_row(plain(name, "dim"), plain(finding))
    out.print(grid)


def _faults_json(faults: list["Ask"], checks: "ChecksRun") -> dict[str, Any]:
    from app.printing.ledger import fault_json
    from core.judges import not_checked_in

    not_checked = [each.model_dump() for each in not_checked_in(checks)]
    return {"faults": list(map(fault_json, faults)), "checks": checks.checked, "not_checked": not_checked}


def _print_faults(faults: list["Ask"], checks: "ChecksRun") -> None:
    from core.judges import by_reason, not_checked_in
    from core.wording import MOST_PLACES, place_lines, region_in_words

    rows = []
    for fault in faults:
        weight = plain("needs a look", "yellow") if fault.minor else plain("rejects", "red")
        places = place_lines([(each.first, each.last, each.figure) for each in fault.spans])
        where = "\n".join(places) if fault.frame is not None else fault.now
        regions = [region_in_words(each.region) for each in fault.spans[:MOST_PLACES]]
        rows.append((fault.target, weight, where, "\n".join(regions).rstrip()))
    out.print()
    if rows:
        out.print(table(("fault", "", "found", "region"), rows))
    else:
        say(f"No fault was found by {len(checks.checked)} checks.", "green")
    for words in by_reason(not_checked_in(checks)):
        say(f"Not checked: {words}.", "dim")
