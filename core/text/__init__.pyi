from .pdf import PDFIUM as PDFIUM
