"""The closed classes of English words. Control words are matched without punctuation or apostrophes."""

_PERSON = (
    r"(?:(?:a|an|the|your|some) )?(?:(?:real|live|human|actual) )?"
    r"(?:human(?: being)?|person|agent|operator|representative|rep|someone|somebody|staff|customer service|manager)"
)
_WH = r"(?:what|where|when|how|which|who|why|wat|wher)(?:'?s|'?re|'?d|'ll)?\b"
_SUBJECT = r"(?:i|you|u|we|it|this|that|they|there|these|those|my|the|your|ur|a|an|any\w*|\x00+)"
_OPENER = (
    r"(?:(?:and|but|so|wait|btw|also|ok|okay|k|oh|hi|hey|hello|now|um|hmm+|sorry|actually|just|first|please"
    r"|pls)\b\W+){0,4}"
)
_DO = (
    "track|check|show|tell|find|look|give|get|send|cancel|change|update|recommend|suggest|book|refund|return|exchange"
    "|swap|reroute|redirect|help|let|reserve|add|start|open|scrap|stop|replace|ship|deliver|make|put|hurry"
)
_DONT = r"(?:don'?t|do not|didn'?t|did not|never|no longer|won'?t)"

CUES = {
    "joiner": r"\b(?:and also|and then|and|but|btw|by the way|because|cos|cuz|coz|bc)\b|\s&\s"
    rf"|\b(?:also|then|plus)(?=,? (?:i|can|could|please|pls|is|are|do|does|has|{_WH}|{_DO})\b)",
    # Where people leave out the comma. A word that needs what follows it keeps the clause whole.
    "new_clause": r"(?<=[a-z0-9\x00])(?<!\bif)(?<!\bthat)(?<!\bwhat)(?<!\bwhen)(?<!\bhow)(?<!\bwhere)(?<!\bwhy)"
    r"(?<!\bthink)(?<!\bknow)(?<!\bidea)(?<!\bme)(?<!\bsay)(?<!\bsaid)(?<!\bas)(?<!\bto)(?<!\bof)(?<!\bso)"
    r"(?<!\bon)(?<!\bat)"
    r"(?<!\bask)(?<!\bsee)(?<!\bcheck)(?<!\bout)(?<!\blong)(?<!\bmuch)(?<!\btime)(?<!\bdays)(?<!\bsoon)(?<!\bhope)"
    r"(?<!\bwondering)"
    r"(?<!\bcan)(?<!\bdo)(?<!\bdid)(?<!\bwill)(?<!\bcould)(?<!\bshould)(?<!\bwould)(?<!\bmay)(?<!\bam)(?<!\bhave)"
    r"(?<!\bis)"
    r"(?<!\bhas)(?<!\bwas)(?<!\bdoes)(?<!\bone)(?<!\bbefore)(?<!\bafter)(?<!\buntil)(?<!\bunless)(?<!\bsure)"
    r"(?<!\bwhether)"
    r" (?=(?:can|could) (?:i|you|u|we)\b|i(?:'?m|'?ve|'?d)\b|i (?:want|need|wanna|found|changed|don'?t|no longer"
    r"|would like)\b"
    r"|(?:it|they)(?:'s|'re|s | (?:is|was|are|were|came|arrived|broke|leaks?|has|does ?n'?t|do ?n'?t|wo ?n'?t"
    r"|stopped)\b)"
    r"|(?<!\bi )(?<!you )(?<!\bu )(?<!we )(?<!please )(?<!pls )(?<!actually )"
    r"just (?:refund|cancel|exchange|replace|send|give)\b"
    r"|how (?:long|much|many|do|soon)\b|wh(?:at|ere|en)(?:'?s| is| are| will| do| does| time)\b"
    r"|the [a-z]+ (?:is|was|are|were|has|came|broke|does ?n'?t|wo ?n'?t)\b)",
    "abbreviation": r"\b(?:dr|mr|mrs|ms|prof|st|apt|approx|e\.g|i\.e)",
    "lead": r"(?:ok|okay|k|oh|ah|um+|uh+|hm+|well|actually|no|nah|yes|yeah|yep|sure|sorry|please|pls|plz|just|so"
    r"|right|alright"
    r"|hi|hey|hello|lets|let us|can we|can you|could you|can u|you know what|on second thoughts?)\b",
    "tail": r"\b(?:please|pls|plz|thanks|thank you|thx|ty|cheers|then|now|for now|lol|sorry|anyway|mate|ok|tho"
    r"|though|a bit)",
    "cancel": r"never ?mind(?: (?:that|it))?|nvm|forget (?:about )?(?:it|that|this)|(?:cancel|stop|drop"
    r"|leave)(?: that| this)?"
    r"|(?:drop|leave|stop|scrap) it|scratch that|abort|quit|exit|dont bother",
    "resume": r"continue|go on|go ahead|carry on|resume|keep going|go back|back to (?:it|that)|where were we"
    r"|proceed|im back|ready",
    "repeat": r"repeat(?: that| it)?|say (?:that|it) again|come again|pardon(?: me)?|what did you (?:just )?say"
    r"|what was that",
    "human": rf"(?:(?:i (?:want|need|would like)|id like|can i|let me|get me|give me) )?(?:to )?"
    rf"(?:(?:talk|speak|chat|transfer me|connect me) (?:to|with) )?{_PERSON}",
    "for_a_person": rf"(?<!n't )(?<!nt )(?<!not )\b(?:i (?:want|need|would like) to|i'?d like to|i wanna|can i"
    rf"|let me|lemme) "
    rf"(?:just )?(?:talk|speak|chat) (?:to|with) {_PERSON}\b"
    rf"|\bget {_PERSON} (?:on|to)\b"
    rf"|\b(?:get|find|give) me {_PERSON}\b|\b(?:put|pass|transfer|connect) me (?:through |on )?(?:to|with) {_PERSON}\b",
    "skip": r"skip(?: it| this| that)?|none|nothing|no|nope|no thanks|n ?a|not (?:needed|applicable)|no need"
    r"|(?:(?:i|we) )?(?:dont|do not|havent) (?:have|got|need) (?:one|any|it)|there (?:is none|isnt (?:one|any))"
    r"|leave (?:it|that) (?:blank|empty|out)",
    "stall": r"(?:hold on|hang on|wait|(?:give me |gimme )?(?:one|a|1) (?:sec|second|moment|min|minute|mo)|brb)+"
    r"|(?:let me|lemme) (?:check|see|think|look)",
    "pointing": r"(?:(?:what|how) about |and )?(?:this|that|it)(?: one)?",
    "calling_off": r"\b(?:cancel|stop|drop|forget(?: about)?|never ?mind|skip) (?:the|my|this|that) ",
    "question": rf"^{_OPENER}(?:{_WH}(?! (?:a|an) | i (?:got|received|opened|tried)\b)|(?:at|in|by|from|until|till"
    rf"|for) (?:what|which|when|how)\b"
    rf"|(?:can|could|will|would|may|should|shall|am|is|are|was|were|has|have(?! it)|did|does|isn'?t"
    rf"|r) {_SUBJECT}(?![a-z])"
    r"|(?:is|are|does) (?!not\b)[a-z]|do (?:i|you|u|we|they)\b|any (?:idea|chance|update|news)\b)"
    r"|\b(?:tell me|explain|(?:want|like|need) to know|wondering|let me know|find out)\b",
    "open_question": rf"^{_OPENER}(?:(?:at|in|by|from|until|till|for) )?{_WH}(?! about)"
    r"|\b(?:tell me|give me|to know|i know|let me know|find out|(?:have|get) (?:the|their|your))\b",
    "proposal": rf"^{_OPENER}(?:(?:can|could|would|will|shall|may) (?:i|you|u|we|it)\b|(?:how|what) about|any chance)"
    r"|\b(?:ok|okay|fine|alright|possible|available|free|works?|do|good)\W*$|\bis there (?:a |any )?(?:table|room"
    r"|space|slot)",
    "request": rf"^{_OPENER}(?:{_DO})\b|\b(?:i|we)(?:'?d| would)? (?:just |also )?(?:want|wanna|need|(?<=d )like|have) "
    rf"(?:to|an?|my|the)\b"
    r"|\b(?:i|we)(?:'?d| would) (?:rather|prefer)\b(?! not| you did)"
    r"|\b(?:can|could|would|will) (?:you|u)\b|\b(?:first|instead|please|pls|plz)\W*$|^(?:please|pls|plz|need|want"
    r"|wanna)\b",
    "negated": rf"^{_OPENER}(?:no+\W+)*(?:i |i'?m |we )?(?:really |just )?(?:{_DONT} (?:want|need|ask for|asked for"
    rf"|mean|wanna)(?: to| you to)?"
    rf"|(?:don'?t|do not)(?! (?:know|have|see|understand|remember|like|think|get|fit|work)\b)|no need (?:to|for)"
    r"|(?:i'?d|would) (?:rather|prefer) (?:not|you didn'?t)(?: to)?"
    r"|not (?:asking for|after|looking for|trying to)|not(?! (?:sure|yet|[a-z]+(?:ed|ing))\b)) ",
    "supposed": r"\b(?:what (?:would |will )?happens? if|what if|if i (?:were|was) to|suppos(?:e|ing) (?:i|that)"
    r"|hypothetically|in case i"
    r"|if i (?:[a-z]+ed|cancel|return|refund|exchange|change|want(?:ed)?|decide|buy|order|don'?t))\b",
    "condition": r"\b(?:if|in case)\b(?! (?:possible|you (?:can|could))\b)"
    r"|\b(?:when|once|after) it (?:arrives|comes|gets here)",
    "past_wish": r"\b(?:was (?:going|about) to|was gonna|was thinking (?:of|about)|(?:almost|nearly) [a-z]+ed"
    r"|thought about)\b",
    "instead": r"\b(?:instead|rather|actually,? (?:just|can i just)|on second thoughts?|forget (?:the|that)"
    r"|scratch that)\b",
    "in_place_of": r"(?<=\w) (?:instead of|rather than|not) (?:an? |the |my )?"
    r"(?:refund|money|exchang|replac)[a-z]*\b",
    "correction": r"\b(?:no+|nope|sorry|oops|whoops|wait|actually|i meant?|make (?:it|that)|should (?:be"
    r"|have been)|instead|rather"
    r"|correction|typo|my bad|my mistake|scratch that|wrong (?:one|number|order)|change (?:it|that) to)\b",
    "personal": r"(?<!tell )\b(?:i|me|my|you)\b(?! tell| want to know|'d like to know)",
    "pronoun": r"\b(?:it|its|it's|them|they|(?:this|that|these|those)(?! (?:week|month|morning|i|is the)))\b",
    "another": r"\b(?:another|other|different|one of my) (?:[a-z]+ )?(?:orders?|ones?|purchases?|parcels?"
    r"|packages?|products?)\b"
    r"|\ban order\b|\bnot that (?:one|order)\b|\bwrong order\b",
    "follow_up": r"^\W*(?:(?:ok|okay|thanks|cool|great|and|also)\b\W*)*(?:(?:what|how) about|same for|and|also)\b"
    r"|\b(?:too|as well)\W*$",
    "as_well": r"\b(?:too|as well)\W*$|\balso\b",
    "foreign_service": r"\b(?:netflix|spotify|disney|hulu|youtube|prime|uber|lyft|airbnb|tinder|xbox live|flight"
    r"|airline|plane|train|bus"
    r"|taxi|ride|hotel|holiday|vacation|cruise|concert|movie|cinema|ticket|gym|insurance|mortgage|loan|lease|rent"
    r"|tax(?:es)?"
    r"|tuition|course|visa application|passport|licen[cs]e|dentist|doctor|appointment|meeting|wedding|alarm"
    r"|reservation|subscription"
    r"|(?:phone|mobile|data|internet|cable) (?:plan|contract|bill|service)|broadband|(?:electric(?:ity)?|gas"
    r"|water) bill"
    r"|bank account|credit card|ip address|facebook|instagram|pizza|takeaway)s?"
    r"(?= *(?:$|[,.!?]|(?:account|membership|subscription|tickets?|booking|reservation|policy|plan|address|please"
    r"|pls|for|to|on|with|tomorrow|today|next)\b))",
    "because": r"^\W*(?:(?:the |my )?reason(?: is|:| being)|because|cos|cuz|as|since)\b\W*",
    "refused_before": r"\b(?:not|no(?! *,)|except|instead of|rather than|other than|can'?t (?:do|make)"
    r"|cannot (?:do|make)|anything but"
    r"|any (?:day|time) but|busy|away|don'?t (?:call|use|want|ring)|isn'?t)(?: (?:on|at|for|the|to|order|free"
    r"|available|home))*",
    "refused_after": r",? ?(?:(?:is|does|wo|would|did)(?:n'?t| not) (?:work|good|ok|do|suit|possible|right|it)"
    r"|is (?:no good|bad|out|wrong|impossible|too )|was (?:wrong|a (?:typo|mistake))|i(?:'?m| am) (?:busy|away"
    r"|not)|i can'?t)",
    "bound_before": r"\b(?:before|after|until|till|than|at least|past)(?: at)?",
    "bound_after": r" or (?:later|earlier)",
    "changed_to": r"\b(?:change|move|switch|update|reschedule|push|increase"
    r"|reduce)\b.{0,48}\x00[a-z ]{0,12}\bto [a-z ]{0,10}\x00$",
    "new_value": r"(?:(?:change|make|set|update) (?:the |my )?\x00 (?:to|into)|\x00 (?:should be|should say"
    r"|is actually|was actually)"
    r"|^(?:the |my )?\x00(?: is|:))[\s:]*",
    "is_given_as": r"(?: is |: ?| ?(?=[a-z]*\d))(?!wrong|not )(?=\S)",
    "is_wrong": r"\b(?:wrong|incorrect|not (?:right|correct|that|this)|change|different|mistake|typo|edit|fix)\b",
    "count_of": r"\b(?:for|of|seat|make (?:it|that)|x|quantity|qty)",
    "morning": r"(?<!good )\bmorning\b|\bbreakfast\b",
    "later_in_the_day": r"(?<!good )\b(?:afternoon|evening|night)\b|\b(?:tonight|dinner)\b",
    "field_name": "",
    "mind_changed": r"\bchanged? (?:my|of) mind\b",
    "pick_frame": r"\b(?:the|one|order|item|option|its|i|id|ill|will|take|pick|choose|want|mean|like|go with|that)\b",
    "own_order": r"\b(?:order|parcel|package|purchase|item)s?\b",
    "biggest": r"\b(?:bigg|larg)e(?:r|st)\b",
    "smallest": r"\bsmalle(?:r|st)\b",
    # Where the name of some goods may stand.
    "goods": r"(?:(?<=\bmy )|(?<=\bthe )|(?<=\bthat )|(?<=\bthose )|(?<=\bthese )|(?<=\bthis )"
    r"|(?<=\bordered a )|(?<=\bbought a ))[a-z]+(?: [a-z]+)?",
    "whereabouts": r"\bwhere(?:'?s| is| are)? (?:the|my)\b|\btrack(?:ing)?\b|\b(?:gone out|shipped|sent) yet\b",
    "retort": r"\W*(?:no+|nope|not (?:the|that|this))\b",
    "wants_it": r"i (?:would|do)|i'?d like that",
    "only_asked": r"\b(?:just|only) (?:asking|asked|checking|wondering|curious|wanted to know)\b",
    "taking_back": r"\W*(?:(?:oh|oops|sorry|wait|no)\W+)*(?:i meant?\b|(?:sorry no|no sorry|scratch that)\W*$)",
    "no_longer_wanted": r"\bany ?more\b|\bno longer\b",
    "in_general": r"\b(?:usually|normally|typically|generally|in general)\b",
    "at_a_loss": r"\bwhat (?:can|do|should|am) i (?:supposed to )?do\b|\b(?:now what|what now)\b|\bmy options\b",
    "keeping": r"\b(?:keep|leave) (?:it|them|the|my)\b(?! (?:blank|empty|out))",
    "asks_to_know": r"\b(?:know|tell me|ask|question) about\b(?! (?:my|the|it|this|that)\b)",
    "asks_after": r"\b(?:was|were|has|have|did|is|why|what happened)\b.{0,40}\b(?:cancell?ed|refunded|changed)\b",
    "owned": r"\bmy\b|\b(?:ordered|bought|purchased)\b",
    "already_done": r"\b(?:i|we)(?:'ve| have| had)? (?:already )?(?:cancell?ed|returned|exchanged|changed"
    r"|refunded) (?:it|that|them)\W*$|\b(?:why|how come)\b.*\b(?:cancell?ed|refunded|changed)\b",
    "goods_come": r"\b(?:gone out|come|coming|arriv\w+|get here|shipp?\w*"
    r"|sent|dispatch\w*|deliver\w*|ordered|bought)\b",
    "unwanted_goods": r"^(?:it|them|this|that|these|those|my|the)\b|\bany ?more\b",
    "hedge": r"\b(?:but|though|however|unless|except|only|provided|assuming|as long as|before|first|wait|hold on"
    r"|hang on|not|no|never"
    r"|instead|actually|rather|later|yet|maybe|sure|really|other|another|different|half|part|partial|change|switch"
    r"|undo|mind)\b|n'?t\b(?<!want)(?<!ent)(?<!ount)(?<!ant)(?<!int)"
    r"|(?<!know )(?<!me )(?<!check )(?<!see )(?<!out )\bif\b|\b(?:is|was|are) (?:that|this|it|those) (?:right"
    r"|correct|ok|okay|all|it|final)\b",
    "modal": r"^\W*(?:(?:and|also|oh|please|pls)\b\W+)*(?:can|could|would|will|may|shall|should|is it possible"
    r"|any chance)\b",
    "alters": r"\b(?:make|put|send|do|use|move|add|give|pay|take|keep|leave|ship|deliver|have|get) (?:it|that|this"
    r"|them|the money)\b"
    r"|\b(?:it|that) (?:be|go)\b|\b(?:use|add|make|move|keep|remove)\b",
    "deed_alone": r"(?:^|\b(?:just|please|pls) )(?!change)\x00 (?:it|them|me)\b",
    "leaving_out": r"\b(?:not|no(?=\s+(?!longer)[a-z])|except(?: for)?|(?:all|everything|anything|any) but|apart from"
    r"|other than|without|besides|don'?t want|instead of|keep(?:ing)?)\b",
    "all": r"\b(?:all|both|everything|the lot|each)\b",
    "of_which": r"^(?: of)?(?: (?:it|them|these|those)| (?:my|our|the|these|those) \w+)?[ ,]*$",  # after "all"
    "other": r"\b(?:the other|other one|another one|the others|the rest)\b",
    "cheapest": r"\b(?:cheap(?:er|est)?|le(?:ss|ast) expensive|lowest)\b",
    "dearest": r"(?<!less )(?<!least )\b(?:expensive|dear(?:er|est)|pric(?:ey|ier|iest)|highest)\b",
    "newest": r"\b(?:latest|newest|most recent|recent one|last order|just (?:placed|ordered|made|bought))\b",
    "oldest": r"\b(?:oldest|earliest|older one)\b",
    "last": r"\b(?:(?P<before_last>second (?:to |from )?last)|last|bottom|final)(?: (?:one|order|item|option)\b|\W*$)",
    "middle": r"\bmiddle\b",
    "position": r"\b(?:first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|top|\d{1,2}(?:st|nd|rd"
    r"|th))\b(?! (?:time|day|thing|of all))"
    r"|\b(?:number|option|no\.?|#) ?\d{1,2}\b",
    "id_ends": r"\bend(?:s|ing)?(?: in| with)? (?=\d{3})",
    "mistaken": r"\b(?:is|was) (?:wrong|a (?:typo|mistake))\b",
    "singles_out": r"\bones?\b",
    "shown_as": r"\b(?:says|shows?|showing|marked)(?: as| it'?s| it was)? (?P<state>[a-z]+ed)\b",
    "slot_reason": r"\b(?:reason|problem|issue|complaint|fault|trouble)\b",
    "slot_address": r"(?<!email )(?<!mail )(?<!ip )(?<!web )\baddress\b",
    "slot_name": r"^(?:(?:full|customer|your|contact|guest|recipient) )?name$|^recipient$",
    "slot_money": r"\b(?:budget|amount|price|cost|total|spend|fee|money)\b",
    "slot_people": r"\b(?:people|guests?|persons?|party|attendees|diners|pax|seats)\b",
    "slot_duration": r"\b(?:days|nights|weeks|months|years|hours|minutes|duration|age)\b",
}

LISTS = {
    # A yes is built from these four lists and the question's own words. An unknown word makes it no yes.
    "affirm": """yes, yeah, yea, yep, yup, ya, yah, ye, y, yas, yeh, aye, sure, sure thing, for sure, correct,
        exactly, absolutely, definitely, certainly, indeed, of course, obviously, affirmative, confirm, confirmed,
        confirming, agree, agreed, approve, approved, accept, go ahead, go for it, go on, do it, do that, do so,
        please do, proceed, lets do it, lets go, make it so, go through, thats it, that is it, thats the one,
        that is the one, this is it, thats right, that is right, you got it, youve got it, spot on, on point,
        bang on, you bet, by all means, why not, no problem, no problems, no objection, no changes, i do, im sure,
        i am sure, works, work, will do, thatll do, suits me, fits, perfect, perfectly, great, excellent, awesome,
        wonderful, fantastic, lovely, brilliant, ideal, superb, splendid, terrific, amazing, good, fine, accurate,
        what i want, what i wanted, what i need, what i would like, what id like, what i asked for, deal, submit,
        roger, nailed it, precisely, a plan, happy with, satisfied, acceptable, suitable, convenient, in order,
        checks out, true, bingo, yessir, what i needed, what i asked, what i meant, what im after, all set,
        positive""",
    "mild_affirm": "ok, okay, okey, oki, okie, okie dokie, k, kk, alright, all right, right, cool, nice, mhm, uh huh",
    "refuse": """no, nope, nah, n, not now, not yet, not really, no way, wrong, negative, dont, do not, dont do it,
        do not do it, dont confirm, do not confirm, dont agree, do not agree, dont want to, do not want to,
        id rather not, not right now, not today, not at the moment, not at this time, maybe later, not for now,
        decline, no need""",
    "courtesy": """please, pls, plz, thanks, thank you, thank u, thx, ty, cheers, ta, many thanks, a lot,
        very much, so much, kindly, appreciate it, appreciated, much appreciated, for your help, for the help,
        for helping, a ton, a bunch, a million, again thanks, helpful, you have been, youve been, youre the best,
        mate, my friend, buddy, sir, lol, haha, asap, please confirm, pls confirm, kindly confirm""",
    "glue": """that, thats, this, it, its, itd, itll, thatd, thatll, is, are, was, be, would, will, should, does,
        sounds, sound, looks, look, seems, seem, all, everything, everythings, the, those, these, details, info,
        information, one, to me, for me, with me, by me, for us, to us, with, i, im, i am, we, me, my, said,
        already, just, then, and, now, very, really, quite, totally, completely, so good, oh, ah, well, for, to, a,
        an, them, you can, you may, you have, you got, youre, you are, have, got, id like, i would like, i want,
        like that, order, request, make, made, get, done, ahead, continue, right away, as is, out, through, on, in,
        of, also, so, too, lets, let us, try, needed, wanted, here, there, they, look like, correctly, further,
        forward, with it, this time, again, definitely want, love, like, itself, exactly as, stated, shown, listed,
        given, mentioned, above""",
    "farewell": """bye, goodbye, bye bye, see you, thats all, that is all, thatll be all, have a nice day,
        have a good day""",
    # Made of the words above, and yet no yes.
    "no_answer": """yeah right, yeah yeah, im good, i am good, im fine, i am fine, im ok, im okay, i am ok,
        im all good, im all set, you confirm, you sure, are you, good one, nice one, for now, good to know,
        that was, oh great, oh well, well well, go through it, i said no, get it, got it, i get, i work,
        good for you, make it, make that, make the order""",
    "common": """a, about, above, actually, address, after, afternoon, again, ago, ah, all, almost, alone, already,
        alright, also, always, am, an, and, another, answer, any, anybody, anyone, anything, anyway, are, arent,
        around, as, asap, ask, at, available, away, back, bad, be, because, been, before, being, best, better,
        between, big, bit, book, booked, booking, both, bought, btw, busy, but, buy, by, bye, call, called, came,
        can, cancel, cannot, cant, change, changed, check, cheers, come, coming, confirm, continue, cool, correct,
        could, couldnt, customer, date, day, days, deliver, delivery, did, didnt, different, do, does, doesnt,
        doing, done, dont, down, dunno, each, early, either, else, email, enough, evening, ever, every, everything,
        exchange, feeling, few, find, fine, first, for, forget, forgot, from, full, get, getting, give, glad, go,
        going, gonna, good, got, great, guess, guest, guests, had, haha, hang, happy, has, hasnt, have, havent,
        having, he, hello, help, her, here, hey, hi, him, his, hm, hmm, hold, hope, hopefully, hoping, hosting,
        how, huh, i, id, idea, idk, if, ill, im, in, indoor, indoors, inside, instead, interested, into, is, isnt,
        it, item, items, its, ive, just, k, keep, kind, kindly, know, last, late, later, leave, left, let, lets,
        like, little, lol, long, look, looking, lot, made, make, many, matter, may, maybe, me, mean, meant, might,
        mind, mine, minute, mistake, moment, money, more, morning, most, move, much, must, my, myself, nah, name,
        need, needs, neither, never, nevermind, new, next, nice, night, no, nobody, none, nope, not, nothing, now,
        number, of, off, oh, ok, okay, old, on, once, one, ones, only, oops, or, order, ordered, orders, other,
        our, out, outdoor, outdoors, outside, over, package, parcel, party, people, perfect, person, phone,
        planning, please, pls, plz, pm, possible, prefer, probably, problem, put, question, quite, rather, ready,
        really, refund, remember, reservation, reserve, return, right, said, same, say, sec, second, see, send,
        sent, she, ship, should, sick, since, skip, so, some, someone, something, soon, sorry, start, still, stop,
        stuff, such, sure, table, take, tell, than, thank, thanks, that, thats, the, their, them, then, there,
        theres, these, they, theyre, thing, things, think, thinking, this, those, though, thought, through, thx,
        time, to, today, too, track, try, trying, ty, u, ugh, uh, um, under, unknown, until, up, ur, us, use, very,
        wait, waiting, wanna, want, wanted, was, wasnt, way, we, week, well, were, what, whatever, whats, when,
        where, wheres, which, while, who, whole, why, will, with, without, wondering, wont, work, works, would,
        wrong, yeah, yep, yes, yet, you, your, youre, yup""",
    # What may stand around a value and add nothing to it.
    "frame": """no, nope, not, sorry, oops, wait, actually, wrong, i, im, meant, mean, its, it, is, was, should,
        be, make, change, that, thats, the, to, use, instead, order, number, one, rather, yes, yeah, ok, okay,
        sure, for, on, at, my, name, this, just, about, around, lets, say, do, and, oh, um, hi, would, will, then,
        id, what about, how about""",
    "not_goods": """account, password, login, card, payment, invoice, receipt, coupon, voucher, code, points,
        discount, price, fee, cost, postage, shipping, courier, driver, tracking, status, size, colour, color,
        details, warranty, policy, deadline, website, site, app, shop, store, manager, wife, husband, mum, mom,
        sister, friend, office, house, home, flat, postcode, street, cart, basket, review, complaint, balance,
        bank, membership, purchase, shipment, box, quality, delivery""",
    # Words for the same deed, so that "yes, swap them" restates an exchange.
    "deeds": """refund refunded return money, exchange exchanged swap replace,
        cancel cancelled canceled cancellation scrap void, book booking reserve reservation appointment schedule,
        change update redirect reroute, buy add purchase, hurry rush expedite""",
    "alike": """s small, m medium, l large, xl extra large, xs extra small, grey gray, colour color,
        jumper sweater, trainers sneakers shoes, trousers pants, headphones earphones, cup mug""",
}
