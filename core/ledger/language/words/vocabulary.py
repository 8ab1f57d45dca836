"""The small words that a request is built from, by the part that each plays. A phrase has underscores."""

from typing import Literal


def listed(words: str) -> list[str]:
    return words.split()


Kind = Literal[
    "word",  # anything that is in no table, and so may be part of a thing's name
    "filler", "please", "ask", "prefer", "person", "pronoun", "article", "of", "preposition",
    "is", "seems", "past", "not", "if", "question", "praise", "thanks", "unrelated", "foreign", "greeting",
    "verb", "action", "keep", "back", "again", "now",
    "too", "enough", "somewhat", "very", "much", "little", "than", "instead",
    "stop", "pause", "and", "but", "or", "reason",
    "comparative", "adjective", "change", "particle", "side", "complaint", "quality", "quantity", "value",
    "trait",  # an adjective that is in no table
]  # fmt: skip

_WORDS: dict[Kind, str] = {
    "filler": """just maybe perhaps actually also ok okay oh hmm hm um well yes yeah yep sorry anyway honestly
        i_think we_think i_feel we_feel i_reckon i_guess i'd_say i_would_say i_am_afraid i_would_suggest_that
        feel_like feels_like seems_like looks_like for_me for_us to_me to_us for_my_taste for_our_taste about
        around roughly approx approximately like_so say_about or_so ish even all both overall ever after_all
        on_reflection on_second_thought on_second_thoughts in_fact in_general at_least if_anything if_possible
        if_poss if_you_can if_we_can if_that_is_ok if_that_is_okay if_that_is_alright if_you_do_not_mind
        if_there_is_time if_there_is_room if_there_is_space if_it_fits if_you_are_able if_you_have_time
        if_you_please if_you_get_a_chance when_you_can when_you_get_a_chance when_you_get_a_sec
        when_you_have_a_moment as_well throughout here there though however asap guys mate folks imo tbh btw
        fyi nb ps one_more_thing quick_one one_thing one_last_thing once_more_with this_time for_now at_all
        some somehow on_screen onscreen on_the_screen in_frame in_the_frame in_the_mix in_size only exactly
        something i_know sort_of_like yet instead of_course by_the_way to_be_honest in_the_end a_second_time
        yikes gosh eek ouch woah hmmm nah er erm wait sigh lol haha oof next lastly first_off second_off
        if_that_works if_that_works_for_you if_that_is_possible if_you_would if_doable max min tops nope
        meet_in_the_middle somewhere anywhere ah argh ugh oops whoa alright if_it_is_not_too_much_trouble
        by_tomorrow by_monday by_tuesday by_wednesday by_thursday by_friday by_tonight for_tomorrow
        for_the_next_version in_the_next_version next_time as_discussed i_am_thinking i_am_sorry
        we_are_thinking we_believe do_not_you_think on_the_other_hand seriously and_we_are_done
        and_we_are_there and_we_are_good degrees pixels percent""",
    "please": "please pls plz kindly",
    "ask": """can could would should must shall need needs want wants wanna would_like would_love let_us lets
        has_to have_to has_got_to got_to gotta ought_to try say how_about what_about what_if why_not
        why_do_not_we why_do_not_you any_chance is_it_possible is_there_any_way is_there_a_way possible
        if_you_could if_we_could wonder_if wondering_if was_wondering_if were_wondering_if wondered_if
        wondering_whether wonder_whether see_if would_you_mind do_you_mind mind_if do_you_think suggest
        recommend could_do_with could_use will_you will_need supposed_to meant_to would_rather hoping wish
        be_great_if be_good_if be_nice_if be_better_if look_better_if work_better_if help_if love_it_if
        be_lovely_if prefer_if prefer_it_if like_it_if appreciate_it_if are_you_able is_asking_for
        are_asking_for asks_for would_not_mind better_make benefit_from aim_for worth looking_for are_after
        am_after be_happier ideally was_hoping were_hoping am_hoping i_am_hoping we_are_hoping
        i_am_wondering_if we_are_wondering_if is_enough is_plenty will_do should_do would_do going_to_need
        do_me_a_favour request_that ask_that preference_is preference_would_be vote_is vote_for
        suggestion_is instinct_is keen_to keen_for requires require""",
    "prefer": """prefer prefers preferred was_better were_better looked_better worked_better sounded_better
        felt_better was_right liked_it liked_it_better read_better""",
    "person": "i we you me us client clients director everyone somebody someone boss",
    "pronoun": "it they them he she him this_one that_one",
    "article": "the a an this that these those my our your its their his her",
    "of": "of",
    "preposition": """to from by at in on for with into onto during over under behind against across towards
        toward near above below beneath beside between through off out as next_to ahead_of till until
        along inside outside within underneath beyond upon among""",
    "is": "is are am has have_got gets remains reads comes_across",
    "seems": """seems seem feels feel looks look looking feeling sounding sounds appears_to_be find finds
        finding might may""",
    "past": """was were had did been made got went came looked felt seemed sounded asked said wanted needed
        requested mentioned told thought noticed saw grew shrank took brought kept used_to will going_to
        can_see can_hear can_tell no_longer anymore any_more previously already last_time yesterday""",
    "not": """not no any never nothing nobody none neither nor disagree careful avoid stop ignore forget
        disregard""",
    "if": "if unless whether in_case depending provided assuming suppose supposing",
    "question": "what why how which who whose does do",
    "praise": """love loved loves loving like liked likes great good nice nicely lovely perfect perfectly fine
        better best works work working brilliant excellent beautiful beautifully gorgeous amazing awesome
        fantastic wonderful superb happy glad approved spot_on well_done just_right is_right ideal helps
        improvement improved sorted fixed done correct is_ok is_okay looks_ok plenty noted live_with wow enjoy
        appreciate as_requested as_promised as_you_asked""",
    "thanks": "thanks thank_you thx cheers ta",
    "unrelated": """send sent sending call calls meet meeting talk chat speak discuss reply respond deliver
        delivery deadline invoice budget fee schedule email mail otherwise export upload download
        file files link notes comments see_you catch_up get_back lunch today tomorrow week
        monday tuesday wednesday thursday friday weekend turnaround thanks_for thank_you_for apologies
        sorry_for regards information info options examples questions time_to
        late_to early_to soon_to confirm check tell let_me_know explain remind more_later server ftp
        dropbox vimeo youtube folder""",
    "foreign": """wir ich ein eine una der das den und ist bitte nicht auf etwas zu mach le la les est trop et
        une du el los las por muy es más il di più troppo het een niet är och jest não mais""",
    "greeting": "hi hello hey dear hiya",
    "verb": """make set bring turn put take go move shift nudge slide push pull knock dial change switch swap
        use give get have be see do_it play run start cut scale size tone ease adjust tweak place position
        hold let return stick settle cue begin pick shave chop blow slip paint throw
        show tilt pare rotate scoot recolour repaint reveal introduce trigger""",
    "action": """come comes coming goes going moves moving appear appears appearing arrive arrives enter
        enters starts begins land lands hit hits happen happens kick_in kicks_in pop_up pops_up
        show_up shows_up fly flies walk walks runs plays stay stays sit sits last lasts linger lingers
        hang hangs holds held being getting far breathe takes shows stand_out stands_out hear""",
    "keep": "keep leave",
    "back": """how_it_was how_they_were as_it_was as_they_were what_it_was where_it_was the_way_it_was
        like_it_was like_before as_before what_we_had how_we_had_it revert undo""",
    "again": "again once_more back",
    "now": "now currently at_the_moment right_now at_present",
    "too": "too overly excessively",
    "enough": "enough",
    "somewhat": """a_bit a_little a_little_bit a_touch a_tad a_hair a_notch a_smidge a_smidgen a_shade bit tad
        a_tiny_bit a_wee_bit a_fraction a_nudge slightly somewhat rather kind_of kinda sort_of still a_step
        a_dash a_pinch a_whisker a_drop a_smidgeon another_notch one_more_notch one_notch one_more a_teeny_bit
        a_couple a_couple_of a_few a_few_degrees a_beat a_few_db a_few_frames a_few_pixels a_few_px
        a_few_percent a_few_seconds""",
    "very": "very really quite pretty way a_lot lots so awfully super loads considerably significantly",
    "much": "much many",
    "little": "little few",
    "than": "than compared_to compared_with",
    "instead": "instead_of rather_than",
    "and": "and & then plus",
    "but": "but although except",
    "or": "or",
    "pause": "because since cos coz",
    "reason": """so_that when whenever while where before after once to_match to_fit
        to_give to_help to_avoid to_let in_order without away_from hard_to harder_to difficult_to""",
}
KINDS: dict[str, Kind] = {word: kind for kind, words in _WORDS.items() for word in words.split()}

# Each is written out before anything else is done.
SHORT_FORMS = {
    "cannot": "can not", "can't": "can not", "cant": "can not", "won't": "will not", "let's": "let us",
    "its": "it 's", "thats": "that is", "im": "i am", "u": "you", "abit": "a bit", "alot": "a lot",
    "color": "colour", "colors": "colours", "colorful": "colourful", "gray": "grey", "center": "centre",
    "stabilize": "stabilise", "vo": "voiceover", "narration": "voiceover", "dialog": "dialogue",
    "subs": "subtitles", "bg": "background", "fg": "foreground", "bgm": "music", "id": "i would",
    "r": "are", "upward": "upwards", "downward": "downwards", "dof": "depth of field", "sat": "saturation",
    "vol": "volume", "cam": "camera",
    "bluer": "more blue", "redder": "more red", "greener": "more green", "yellower": "more yellow",
    **{f"{verb}nt": f"{verb} not" for verb in listed("do does did is are was should could would")},
}  # fmt: skip
ENDINGS = {"n't": "not", "'d": "would", "'ll": "will", "'re": "are", "'m": "am", "'ve": "had", "'s": "'s"}

# Complaints that have no adjective in them, with the quality and the way that each asks for.
# One with no way says that the last request was taken too far.
IDIOMS = {
    phrase: (quality, sign)
    for quality, sign, phrases in (
        (
            "volume",
            1,
            """can_not_hear can_not_make_out lost_under lost_in_the_mix can_barely_hear can_hardly_hear
            can_not_really_hear can_not_quite_hear could_not_hear could_barely_hear could_hardly_hear
            hard_to_hear difficult_to_hear barely_audible hardly_audible struggle_to_hear struggling_to_hear
            drowned drowned_out barely_hear straining_to_hear""",
        ),
        ("volume", -1, "drowns drowning drowns_out drowning_out hurts_my_ears"),
        ("amount", 1, "buried gets_lost getting_lost is_lost lacks lacking barely_there"),
        ("amount", 1, "can_barely_see can_hardly_see barely_visible hardly_visible"),
        ("", 0, "gone_too_far went_too_far overdid overdone_it overshot overcorrected over_corrected"),
        (
            "amount",
            -1,
            "overpowers overwhelms swamps swamping buries competing_with competes_with fighting fights_with",
        ),
        (
            "size",
            -1,
            """taking_up_too_much taking_up_too_much_space taking_up_too_much_room takes_up_too_much
            takes_up_too_much_space takes_up_too_much_room""",
        ),
        ("size", -1, "dominates dominating dwarfs covers_too_much covering_too_much"),
        ("speed", 1, "drags dragging crawls"),
        (
            "duration",
            1,
            "flashes_by flashes_past gone_too_soon gone_too_quickly gone_too_fast over_too_quickly",
        ),
        ("duration", -1, "outstays_its_welcome overstays_its_welcome takes_forever"),
    )
    for phrase in phrases.split()
}
# With "looks", "feels" or "very", these are complaints. Others, such as "sharp" and "warm", may be praise.
UNWELCOME = {"small", "slow", "cold", "flat", "long", "late", "early", "loud", "quiet", "dark", "dim", "low"}
MOVING = {"move", "tilt", "shift", "nudge", "slide", "position", "place", "sit", "sits", "further", "far"}
# What things do. In a name, one of these is a verb, or says which of the thing's movements is meant.
MOTIONS = set(
    listed("""open close spin rotate turn scroll fade fall rise pan zoom slide flow drift swing blink orbit
        animate travel roll pour jump hop bounce walk run fly float flap wave pulse flash build grow type
        ripple sway drive track dolly settle unfold expand flip twist ramp sweep glide""")
)
ENTERING = {
    *("come", "comes", "appear", "appears", "arrive", "enter", "start", "starts", "begin", "land", "hit"),
    *("happen", "kick_in", "pop_up", "show_up", "fade_in", "cut", "timing", "cue", "reveal", "introduce"),
    *("trigger", "drop", "play", "go_off", "arrives", "enters", "begins", "lands", "hits", "happens"),
}
# With one of these, a complaint in the past tense is about an older version.
BYGONE = {"old", "last", "previous", "first", "original", "earlier", "before", "version", "initially"}
LEAVING = {"disappear", "vanish", "leave", "exit", "end", "finish", "gone"}
LASTING = {"hold", "holds", "held", "stay", "stays", "last", "lasts", "linger", "lingers", "keep", "leave"}

# These qualities have no more and no less.
NAMED_QUALITIES = {"colour": "colour", "font": "font", "typeface": "font", "position": "position"}
COLOURS = set(
    listed("""red orange yellow green blue purple violet pink brown black white grey gold golden silver teal
        cyan magenta turquoise navy amber cream beige crimson maroon lime olive indigo lilac coral charcoal
        sage mustard tan terracotta khaki ivory burgundy mint peach bronze copper scarlet lavender aqua
        off_white black_and_white""")
)
SHADES = {"dark", "light", "pale", "deep", "bright", "warm", "cool", "soft", "pure", "brand", "royal"}
FONTS = set(
    listed("""helvetica helvetica_neue arial futura gotham roboto garamond georgia verdana montserrat inter
        avenir baskerville bodoni didot calibri lato poppins gill_sans open_sans comic_sans times_new_roman
        serif sans_serif italic italics""")
)
CORNERS = (
    {
        f"{row}_{side}": f"{row} {side}"
        for row in ("top", "bottom", "upper", "lower")
        for side in ("left", "right")
    }
    | {"left_align": "left", "left_aligned": "left", "right_align": "right", "right_aligned": "right"}
    | {"centre": "centre", "middle": "centre", "centred": "centre", "centered": "centre"}
)
# The values that are neither numbers, colours nor fonts, with the quality that each is a choice of.
CHOICES = {
    word: quality
    for quality, words in {
        "position": " ".join(CORNERS),
        "case": "caps all_caps capitals uppercase upper_case lowercase lower_case sentence_case title_case",
        "material": """oak walnut wood timber marble concrete brick granite tile tiles terrazzo carpet
            leather velvet linen steel brass chrome aluminium plastic glass stone""",
        "gender": "male female",
        "font": "regular",
        "time of day": "dusk dawn sunset sunrise night nighttime night_time daytime midday noon",
    }.items()
    for word in words.split()
}
SPELT_OUT = CORNERS | dict.fromkeys(("caps", "all_caps", "capitals", "uppercase"), "upper case")
