from .finding import is_a_reply as is_a_reply
from .model import ReplyOutcome as ReplyOutcome
from .reply_file import read_reply as read_reply
from .taking_in import preview_reply as preview_reply, take_in_reply as take_in_reply
from .model import ArrivedReply as ArrivedReply
