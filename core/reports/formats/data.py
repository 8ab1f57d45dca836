"""Sheets for production, and data for scripts."""

from core.reports.registry import FORMATS, ExportFormat, lazy_writer

FORMATS.add(
    ExportFormat(
        name="xlsx",
        suffix=".xlsx",
        label="Excel workbook",
        description="A sheet for each table, with thumbnails.",
        write=lazy_writer("core.reports.writers.workbook:write_xlsx"),
        needs=("audience",),
        previewed_as="csv",
        order=30,
    )
)
FORMATS.add(
    ExportFormat(
        name="csv",
        suffix=".csv",
        label="CSV",
        description="One table, for a spreadsheet or a production tracker.",
        write=lazy_writer("core.reports.writers.data:write_csv"),
        needs=("audience", "table", "start"),
        preview="rows",
        order=40,
    )
)
FORMATS.add(
    ExportFormat(
        name="json",
        suffix=".json",
        label="JSON",
        description="Everything but the pictures, for a script.",
        write=lazy_writer("core.reports.writers.data:write_json"),
        needs=("audience",),
        order=50,
    )
)
