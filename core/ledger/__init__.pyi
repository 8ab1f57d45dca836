from .acts import LONGEST_NOTE as LONGEST_NOTE, named as named
from .conversation.asking import is_a_request as is_a_request
from .conversation.entries import NotePlace as NotePlace
from .conversation.model import Attachment as Attachment, NoteAudience as NoteAudience
from .conversation.model import NoteReply as NoteReply, ShotComment as ShotComment
from .decisions import DecisionKind as DecisionKind, ShotDecision as ShotDecision
from .decisions import VersionRuling as VersionRuling
from .entries import Ask as Ask, ChecksRun as ChecksRun, FaultPlace as FaultPlace
from .feedback.files import FEEDBACK_SUFFIXES as FEEDBACK_SUFFIXES
from .feedback.model import Feedback as Feedback, Piece as Piece, check_length as check_length
from .feedback.moments import read_moment as read_moment
from .feedback.targets.by_rules import DIRECTIONS as DIRECTIONS, earlier_asks as earlier_asks
from .feedback.targets.by_rules import read_note as read_note
from .model import Fix as Fix, FixState as FixState, Ledger as Ledger, Mark as Mark, Step as Step
from .model import Remark as Remark, StopLine as StopLine
from .rechecks.carried import carried_remark as carried_remark
from .signoff import OriginalReplaced as OriginalReplaced, original_remark as original_remark
from .signoff import OwnWork as OwnWork, same_person as same_person
from .sources import SOURCES as SOURCES, JudgeName as JudgeName
