from .own_suites import SuiteRole as SuiteRole, write_own_suite as write_own_suite
from .reports import check_output as check_output, export_studies as export_studies, study_json as study_json
from .reports import told_of as told_of
from .running import PreparedStudy as PreparedStudy, accept_study as accept_study
from .running import conduct_study as conduct_study, prepare_study as prepare_study
