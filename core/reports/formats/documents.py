"""Reports for people to read."""

from core.reports.registry import FORMATS, ExportFormat, lazy_writer

FORMATS.add(
    ExportFormat(
        name="html",
        suffix=".html",
        label="HTML report",
        description="One file, with its pictures, that opens in any browser.",
        write=lazy_writer("core.reports.writers.html:write_html"),
        needs=("audience",),
        previewed_as="pdf",
        order=10,
    )
)
FORMATS.add(
    ExportFormat(
        name="pdf",
        suffix=".pdf",
        label="PDF report",
        description="The same report on A4 pages.",
        write=lazy_writer("core.reports.writers.pdf:write_pdf"),
        needs=("audience",),
        preview="pages",
        order=20,
    )
)
