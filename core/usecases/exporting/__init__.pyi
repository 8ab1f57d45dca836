from . import export_file as export_file
from .export_file import Export as Export, export as export
from .client.plan import ClientPageChoice as ClientPageChoice, ClientPagePlan as ClientPagePlan
from .client.plan import PlannedShot as PlannedShot, plan_client_page as plan_client_page
from .client.writing import WrittenClientPage as WrittenClientPage, write_client_page as write_client_page
