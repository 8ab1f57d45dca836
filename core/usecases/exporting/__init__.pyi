from . import export_file as export_file
from .export_file import Export as Export, export as export
