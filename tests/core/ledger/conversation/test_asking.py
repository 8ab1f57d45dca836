"""Which everyday wordings are comments, and which are fixes. They are model-labelled."""

import random

from core.ledger.conversation.asking import asks_for_change, is_a_request
from core.ledger.entries import Ask
from core.media.drawing import Stroke


def listed(text):
    return [
        each.strip().replace("\\n", "\n")
        for line in text.splitlines()
        for each in line.split("|")
        if each.strip()
    ]


COMMENTS = listed(r"""
    Lovely, thanks all | Thanks! | thank you so much | THANKS ALL | Many thanks, everyone | thx | Ta very much
    Cheers guys | Thanks, Ada! | Thanks a million Ada and Max | Thank-you | Merci beaucoup ! | Danke | 谢谢
    Thanks for all your hard work | Thanks for the quick turnaround | Thanks for fixing the logo
    Much appreciated | A huge thank you to everyone | Great, thanks for the changes | @ada thanks
    Approved | Approved, thanks | Approved by the client | Client approved | Signed off from our side
    Happy to sign this off | Approved for delivery | LGTM | lgtm 👍 | Ship it! | Good to go | We're good to go
    Looks good to me | looks great thanks | All good here | Fine by me | Works for me | OK | Ok, thanks
    No notes | No further notes from me | No changes needed | Nothing to add | We have no more comments
    Perfect | Perfect, thank you!! | That's perfect | This is exactly what we wanted | Spot on | Nailed it
    Love it | We absolutely love this | The client loves it | I really like this version | Wow, just wow
    Great work everyone | Nice one | Great job Ada | Well done, team | Beautifully done | What a great result
    Much better | So much better now, thank you | Big improvement | Really happy with how it turned out
    We're all delighted | Love the new grade | The logo looks great now | Great job on the lighting
    The music works really well | The sky is much better | Don't change a thing | Couldn't be happier
    👍 | 👍🏽 | 🎉🎉 | ❤️ | 🔥🔥🔥 | :) | +1 | :tada: | Gorgeous 😍 | Looks amazing 🙌 thanks team
    Noted | Will do | Got it, thanks | Have a great weekend! | That's a wrap | Keep up the good work
    Hi Ada,\n\nLooks fantastic, no notes from us.\n\nBest,\nLin | Brilliant - thanks both x
    That works | Cool, thanks | Lovely grade | Colour looks great | Love the colours and the music | Done
    Looks great.\nKind regards,\nLin Chen | Yes! This is the one | Sounds great too | Nice work on this one
    Rendering overnight, new version tomorrow | Seen with the director today | I'm out on Friday, back Monday
    Sent to editorial this morning | Discussed with Tom on the call | Cache is on the farm, ETA 4pm
    I'll look at this tomorrow | Waiting for the new plate from the lab | It's in the cut now | OK to final
    FYI the grade session moved to Thursday | Watched it on the big screen and it holds up | That fixed it
    The flicker is gone now | So much better than last week | Looks great in context | The client was thrilled
    Thanks for yesterday's batch, we went through it with Tom this morning
""")
REQUESTS = listed(r"""
    Lovely, but the logo is off | Great. Could it be warmer? | not approved | Not good | No | Nope | Rejected
    Approved once the typo is fixed | Approved pending the logo | Approved with changes | Approved?
    Approved, except the sky | Looks good apart from the end | Good, although a bit dark
    Perfect if it were red
    Thanks, bigger please | Thanks, Bigger | Thanks. Redo | Great, Retime | Nice, Banding | Thanks! Denoise
    Thanks, the logo flickers | Thanks for trying | Thanks, but no thanks | No thanks
    thanks, now fix the sky
    Love it, just make it shorter | Love the old logo | Loved the first version | I like the blue one
    I liked it better before | v2 was better | The previous cut looks better | The other take is great
    Love the logo bigger | I'd love the title in red | Would be great with music | It would look great warmer
    Could be better | Needs to be better | Better sound please | Make it perfect | Not happy with this
    We don't love it | Doesn't work for me | Not great, not terrible | Not ready to go | Can't sign this off
    Almost perfect | Nearly there | One small change | Just a few tweaks | Great, two notes | See below
    Fine... | OK? | Is this final? | ? | 👎 | ❌ | 🤔 | Nice 😬 | :( | Looks good 👍 but too loud
    No logo | No music | No more grain | Nothing works | Too sweet | Cool it down | Warmer | Top left | More
    Fine detail is lost | Good grief | Super is wrong | The super is late | Great big shadow on the wall
    It should say "Thank you" | "Thank you" | End card: Thanks all | Add a thank you | Best take is the third
    Happy face | Nice try | Great job, logo missing | Love the sky fix trees | The logo is fine print
    Like this | Just like that | Like the poster | So so | Very funny | Yeah right | Not yet | Oh no
    Thanks! Sky | Love the title centred | Otherwise great | The storyboard looks better | Fine grain
    Solid background | Perfect circle | Looks soft | Sounds thin | All of it | Now | Again | Go back
    Hi Ada,\n\nLooks fantastic. Lose the flare.\n\nBest,\nLin | v2 is better | I love v1
    I like the second option | Love the reference | Thanks\nRemove the dust | Merci, mais trop sombre
    Send it to the client | New version by Friday | New version tomorrow please | Render tonight | Sent back
    Sent the wrong version | We are going back to v2 | The plate is showing | Better render tonight
    Seen with the director today, he wants more rain | The client saw it and hated it | Good start
    Uploaded the new logo to the portal | The reflection is gone now | The client was happy with v2
    Rendering with Banding | It looked great yesterday
""")


def test_thanks_praise_and_approval_are_comments():
    assert [each for each in COMMENTS if asks_for_change(each)] == []


def test_anything_that_might_ask_for_something_is_a_fix():
    assert [each for each in REQUESTS if not asks_for_change(each)] == []


def test_no_courtesy_around_a_request_hides_it():
    choose = random.Random(4).choice
    mixed = [f"{choose(COMMENTS)}{choose(('. ', '! '))}{each}. {choose(COMMENTS)}" for each in REQUESTS * 4]
    assert [each for each in mixed if not asks_for_change(each)] == []


def test_a_drawing_or_a_target_makes_a_fix_and_a_frame_does_not():
    arrow = Stroke(tool="arrow", points=((0.1, 0.1), (0.2, 0.2)))
    notes = ({"strokes": (arrow,)}, {"target": "sky"}, {"wanted": "40 px"}, {"frame": 3})
    assert [is_a_request(Ask(text="Lovely", **each)) for each in notes] == [True, True, True, False]
