from .files import FileDifference as FileDifference, compare_files as compare_files
from .files import compare_two_versions as compare_two_versions
from .rechecking import VersionChanges as VersionChanges, changes_by_version as changes_by_version
from .rechecking import compare_in_shot as compare_in_shot, rechecked_ledger as rechecked_ledger
from .rechecking import recheck_imported as recheck_imported, recheck_waiting as recheck_waiting
from .rechecking import version_changes as version_changes
