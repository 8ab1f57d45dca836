from .amending import edit_note as edit_note, recast_note as recast_note, restore_note as restore_note
from .amending import share_note as share_note, withdraw_note as withdraw_note
from .moving import move_note as move_note
from .pictures import attach_picture as attach_picture, attached_picture as attached_picture
from .pictures import detach_picture as detach_picture, read_attachment as read_attachment
from .record import round_of as round_of
from .writing import reply_to as reply_to, write_note as write_note
from .pictures import ReadAttachment as ReadAttachment
