"""How people ask about goods in English. `products.words` says what each entry is for."""

CUES = {
    "sells": r"\b(?:sell(?:s|ing)?|you (?:guys )?(?:also )?(?:stock|carry)|(?:to|can i|could i|wanna) (?:buy|purchase"
    r"|order(?= an? | some ))"
    r"|shopping for|in the market for|for sale)\b",
    "has": r"\b(?:(?:you|u|ya)(?: guys)?(?: also| still| happen to)? (?:have|got|do|offer)|(?:got|have) any|(?:are"
    r"|is) there an?y?"
    r"|looking (?:for|at)|searching for|search for|show(?: me)?|(?:me |^)find|find me|i'?m after|browse|recommend"
    r"|suggest)\b"
    r"|^\W*any\b",
    "wants": r"\b(?:need|want|would like|'d like|get me|interested in)\b",
    "browse": r"\bwhat (?:else )?(?:(?:kinds?|sorts?|types?) of \w+ |products |things |items )?(?:do|does) "
    r"(?:you|u|the shop|this shop)(?: guys)? (?:sell|have|stock|carry)\b|\b(?:your|the|all) (?:products|range"
    r"|catalog(?:ue)?)\W*$",
    "more": r"\b(?:(?:show|see|any|got)(?: me)?(?: some| any)? (?:more|others?)|what else|other (?:options|ones)"
    r"|more (?:options|like))\b"
    r"|^\W*more\W*$",
    "refines": r"\b(?:any(?:thing)?|some(?:thing)?|what about|how about|only|instead)\b",
    "compare": r"\b(?:compar(?:e|ed|ing|ison)|differen(?:ce|ces|t from)|differ|versus|vs|better)\b",
    "how_to": r"\b(?:how (?:do|to|should|can|would)|why|what temperature)\b",
    "advice": r"\b(?:recommend\w*|suggest\w*|gifts?|presents?|ideas?|should i (?:buy|get|choose|pick))\b",
    "than": r"\bthan\b",
    "which": r"\bwhich\b",
    "least_price": r"\b(?:cheap(?:er|est)?|le(?:ss|ast) (?:expensive|pricey)|lowe(?:r|st)[ -]priced?|(?:most "
    r"|more )?affordable"
    r"|costs? (?:the )?le(?:ss|ast)\b(?! than)|inexpensive)\b",
    "most_price": r"\b(?:(?:most|more) expensive|dear(?:er|est)|prici(?:er|est)|highe(?:r|st)[ -]priced?"
    r"|costs? (?:the )?mo(?:re|st)\b(?! than))\b",
    "least_weight": r"\b(?:light(?:er|est)|weighs? (?:the )?le(?:ss|ast)\b(?! than))\b",
    "most_weight": r"\b(?:heavi(?:er|est)|weighs? (?:the )?mo(?:re|st)\b(?! than))\b",
    "least_capacity": r"\bsmall(?:er|est)\b",
    "most_capacity": r"\b(?:bigg(?:er|est)|larg(?:er|est)|holds? (?:the )?mo(?:re|st))\b",
    "than_these": r"\b(?:cheaper|less expensive|more expensive|lighter|heavier|smaller|bigger|larger)\b",
    "price": r"\b(?:how much(?! (?:\w+ ){0,8}(?:weigh|hold))(?=\W*$| (?:is|are|for|does|do|would|will|was|r)\b)"
    r"|price[sd]?|pricing|costs?|going for|is (?:it|this|that) expensive)\b",
    "stock": r"\b(?:(?:in|out of) stock|stock|availab(?:le|ility)|sold out|(?:any|many|some"
    r"|one)\b(?=.{0,60}\bleft\W*$)|left(?=\W*$| in\b))\b",
    "comes_in": r"\b(?:comes? in|get (?:it|this|that|them) in)\b",
    "overview": r"\b(?:tell me (?:more|about)|more (?:about|on|info\w*|details?)|details?|describe|description|specs?"
    r"|specifications?"
    r"|info(?:rmation)?)\b",
    "pronoun": r"\b(?:it|its|it's|them|they|this|that|these|those)\b",
    "several": r"\b(?:them|they|these|those|both|the two|each)\b",
    "first_two": r"\b(?:first|top) (?:two|2)\b",
    "first_three": r"\b(?:first|top) (?:three|3)\b",
    "between_picks": r",|\b(?:and|or|with|to|vs|versus|than)\b",
    "and_the": r" (?:or|and) the ",
    "definite": r"\b(?:the|this|that|these|those)\s*$",
    "aside_before": r"\b(?:for|with|that|which|from|to|on|by)(?: (?:a|an|the|my|our|this|your))?\s*$",
    "aside_after": "",
    "owns": r"'s",
    "without": r"\b(?:(?:no|non)(?: in| an?)?|(?:not|without|except(?: for)?|other than|apart from"
    r"|(?:any|every)thing but|nothing|isn'?t|aren'?t"
    r"|(?:do(?:es)?n'?t|do(?:es)? not|can'?t|can ?not|won'?t|(?:should|must)(?:n'?t| not))"
    r" (?:want|like|eat|contain|wear|tolerate|digest|stand|handle|touch)"
    r"|(?:can'?t|can ?not|(?:should|must)(?:n'?t| not)|not allowed(?: to)?) have|not allowed|hates?|dislikes?"
    r"|(?:sensitive|reacts?(?: badly)?|reactions?|allergies|intolerance) to|(?:sick|tired) of"
    r"|(?:that|which) (?:do(?:es)?n'?t|do(?:es)? not) have|allergic to|allergy to|intolerant to"
    r"|free (?:of|from)|avoid(?:ing)?)(?: (?:in|with|made (?:of|from|with)))?(?: (?:an?|the|any))?)[ -]*$",
    "without_after": r"[ -](?:free\b(?! (?:of|from|ship|deliver|return))|(?<!skin )allerg(?:y|ies)\b|intolerance\b)"
    r"| (?:makes?|made|gives?|gave|causes?)\b(?= (?:\w+ ){0,4}(?:sick|ill|unwell|itch|vomit|throw up|diarrh|rash|gas))"
    r"| (?:upsets?|irritates?|disagrees? with|do(?:es)?n'?t agree with|(?:is|are) bad for)\b(?= (?:my|our|h[ie]|me))",
    "free_after": r"[ -]free\b",
    "nor": r"-?,? (?:or|nor|and|and/or|&|as well as)(?: to)?(?: an?| the| any)? | ?/ ?",
    "comma": r"-? ?, ?",
    "list_ends": r" ?(?:[,.;!?]|$)",
    # What is often avoided. Where one of these is named beside a harm, it is taken for the cause.
    "allergen": r"(?:chicken|poultry|turkey|beef|pork|lamb|duck|meat|fish|salmon|tuna|shellfish|shrimp|egg|milk|dairy"
    r"|lactose|grain|gluten|wheat|corn|rice|oat|soya?|pea|nut|peanut|sesame|sugar|honey|caffeine|alcohol|fragrance"
    r"|paraben|coconut|lavender|latex|rubber|nickel|wool)s?",
    "harm": r"\b(?:sick|ill|unwell|vomit\w*|thr[oe]w\w* up|diarrh\w+|rash\w*|hives|itch\w*|upset\w*|react\w*|allerg\w+"
    r"|intoleran\w+|sensitivit\w+|bad(?:ly)?|problems?|trouble|issues?|off|away from|stop\w*|cut out|refus\w+|never"
    r"|can'?t|cannot|won'?t|shouldn'?t|mustn'?t|do(?:es)?n'?t (?:agree|suit|do well))\b",
    "liked": r"\b(?:loves?|likes?|prefers?|enjoys?|only eats?|(?:fine|ok|okay|(?:some|any)thing) with"
    r"|can (?:have|eat)) (?:\w+(?:, \w+){0,8} (?:and|or) )?$",
    "liked_after": r" (?:is|are) (?:fine|ok|okay|good)\b| instead\b",
    "taken_back": r" but (?:it|that|they|(?:\w+ ){1,5}(?:it|them))\b",
    "bare": r"\b(?:an?|the|some|any|for|with|in|but|and|or|ones?|please|not|no|without|free)\b",
    "need": r"\b(?:(?:some|any)thing (?:\w+ )?(?:for|to|that|with|against)|(?:good|best|better) (?:\w+ )?for"
    r"|what (?:\w+ ){0,3}(?:helps?|works?|stops?)"
    r"|what (?:\w+ ){2,3}(?:use|have|got|give|try|need) (?:for|against|on))\b",
    "own_case": r"^\W*(?:(?:hi|hello|hey)\W+)?(?:my|our|i have|i've got|i get|i keep)\b",
    "owned": r"\b(?:my|our|his|her|their)\s*$",
    "describes": "",
    "before_a_thing": r"(?: (?:an?|some|any|me|good|nice|new))* *$",
    "at_most": r"\b(?:under|below|(?:less|cheaper|lighter|lower|smaller) than|(?:no|not|nothing) (?:more than|over"
    r"|above)|up to|at most"
    r"|max(?:imum)?(?: of)?|within|budget(?: is| of)?(?: about| around)?|(?:can|to) spend|only have)|<=?",
    "at_most_after": r"(?:or|and) (?:less|under|below|cheaper)|max\b|tops\b|at most|budget",
    "at_least": r"\b(?:over|above|(?:more|heavier|bigger|larger) than|at least|min(?:imum)?(?: of)?|starting (?:at"
    r"|from))|>=?",
    "at_least_after": r"(?:or|and) (?:more|over|above|up)|\+",
    "around": r"\b(?:around|about|roughly|approx(?:imately)?)|~",
    "around_after": r"ish\b|or so",
    "range_from": r"\b(?:between|from)",
    "range_to": r"-|–|~|to|and",
    "amount": r"(?:an? )?(?:(?:one|two|three|four|five|six|seven|eight|nine|ten|fifteen|twenty|thirty|forty|fifty"
    r"|sixty|seventy"
    r"|eighty|ninety|hundred|thousand)\b[ -]?){1,4}",
    "money": r"(?:dollars?|bucks|yuan|rmb|usd|euros?|eur|pounds?|gbp|quid)\b",
    "other_unit": r"(?:days?|weeks?|months?|years?|hours?|minutes?|people|persons?|cm|mm|m|inch(?:es)?|degrees?"
    r"|lumens?|w)\b|%",
    "after_sale": r"\b(?:my (?:\w+ )?(?:order|parcel|package|delivery|refund|account)|i (?:just |have "
    r"|'ve )?(?:ordered|bought|received|got (?:the|my|a))"
    r"|refund|money back|cancel|return(?:s|ed|ing)?|swap|exchange|send (?:\w+ ){1,3}back|arrived?|tracking|broken"
    r"|damaged"
    r"|cracked|faulty|missing"
    r"|complain\w*|where(?:'s| is| are) my|order (?:number|status))\b",
    "service": r"\b(?:ship(?:s|ped|ping)?|deliver\w*|postage|dispatch\w*|courier|pay(?:ment|pal)?|invoice|receipt"
    r"|coupons?|vouchers?|discounts?"
    r"|promo\w*|polic(?:y|ies)|opening hours|(?:a|physical|retail) (?:store|shop)s?|showroom|phone number|e-?mail"
    r"|membership|loyalty"
    r"|gift[ -]?wrap\w*|human|agent|orders?(?! an? | some )|account|password|app|website|newsletter|jobs?|wholesale"
    r"|warrant(?:y|ies)|guarantees?|abroad|overseas|internationally)\b",
    "yes": r"yes|y|true|in stock|available",
    "no": r"no|n|false|none|out of stock|sold out|unavailable",
    # In a product's own text. Each group is a list of what it does not have. "No chicken meal" is no such claim.
    "free_of": r"\b(\w+)[ -]free\b(?! (?:of|from|ship|deliver|return))|\b(?:no|non)-(\w+)"
    r"|\b(?:no|without|free (?:of|from)) (\w+(?:(?:, \w+){0,8},? (?:or|and) \w+)?)(?= ?(?:[.,;!)]|$))",
    "denied": r"\bnot (?:\w+ )?for [\w -]+"
    r"|\b(?:not|no|non|isn't|aren't|never|without)[ -](?:(?:a|an|fully|very|for) )?\w+",
    "length": r"\d ?(?:cm|mm|m|met(?:re|er)s?|inch(?:es)?|ft|feet|foot)\b|\d(?:\"|''|-inch)|\d ?[x×] ?\d",
    "name_ends": r" (?:with|for|in|by) ",
}

# For each kind of attribute: its label, what a column of it is called, and how it is asked for.
FACETS = {
    "colour": ("Colour", r"colou?rs?|colou?rway", r"\bcolou?rs?\b"),
    "size": ("Size", r"(?:shoe |clothing )?sizes?", r"\bsiz(?:es?|ing)\b|\bhow (?:big|large|small)\b"),
    "weight": ("Weight", r"(?:net |item |packed )?weight", r"\bweigh[st]?\b|\b(?:how|it|this) (?:heavy|light)\b"),
    "material": ("Material", r"materials?|fabric", r"\bmaterials?\b|\bfabric\b|\bmade (?:out )?(?:of|from)\b"),
    "capacity": (
        "Capacity",
        r"capacity|volume|sleeps",
        r"\bcapacity\b|\bvolume\b|\bholds?\b|\bhow (?:big|large|many (?:people|lit\w+|ml))\b",
    ),
    "dimensions": (
        "Dimensions",
        r"dimensions?|measurements?|length|width|height",
        r"\bdimensions?\b|\bmeasure\w*|\bhow (?:big|large|small|long is|wide|tall|high|deep|thick)\b|\bwhat size\b",
    ),
    "brand": ("Brand", r"brand|vendor|maker|manufacturer", r"\bbrand\b|\bwho makes\b|\bmanufacturer\b"),
    "origin": (
        "Origin",
        r"(?:country of )?origin|made in",
        r"\borigin\b|\bmade in\b|\bwhere\b(?=.*\b(?:made|from|grown)\b)",
    ),
    "warranty": ("Warranty", r"warranty|guarantee", r"\bwarranty\b|\bguarantee\b"),
}

FILLER = """a about actually again all also am an and another any anybody anyone anything are around as at be been
best between both bit but buy by can cant choice come comes could currently decent did do does doing dont each either
else few find fine first for from get give go going good got great guys had has have having hello help here hey hi
how i id if ill im in into is isnt it item items its ive just kind kinds know let like list look looking lot many may
maybe me might model models moment more most much my new nice no not now of oh ok okay on one ones only option
options or other our out pair pairs per perhaps piece please pls plz possible preferably product products proper
quality range really right see selection shall shop should so some something sort sorts still store stuff sure tell
than thank thanks that the their them then there these they thing things think this those thx to today too two type
types u under up ur us version very was we well were what whats when where whether which while who why will with
wonder wondering would yes yet you your except without non second third fourth fifth last 1st 2nd 3rd 4th 5th number
allergic allergy intolerant intolerance avoid avoiding apart lover owner choose pick
ideally budget basic simple suitable cool spend hmm"""

# A line holds words that mean alike. Its first is the meaning, by which the other languages' lines join it.
COLOURS = """black; white; red; blue; green; yellow; orange; purple, violet; pink; brown; grey, gray; navy; beige;
khaki; gold; silver; teal; olive; cream; maroon, burgundy; turquoise"""
SIZES = "xs, extra small; s, small; m, medium; l, large; xl, extra large; xxl, 2xl; xxxl, 3xl"
QUALITIES = """waterproof, water proof; windproof; lightweight, ultralight, light weight; breathable;
insulated, thermal; foldable, folding, collapsible; wireless, cordless; rechargeable; organic; handmade, hand made;
portable; men, man, male; women, woman, lady, female; kid, child, children; cotton; wool, woollen, woolen; leather;
silk; linen; nylon; polyester; steel; aluminium, aluminum; titanium; glass; ceramic; porcelain; clay; bamboo;
wood, wooden; plastic; iron; down"""
GOODS = """clothing, clothes, apparel; jacket, coat; rain jacket, raincoat, rain coat; shirt; t shirt, tshirt, tee;
sweater, jumper, pullover; hoodie; dress; skirt; trouser, pant; jean; sock; hat, cap; glove; scarf, scarves; belt;
underwear; swimsuit; shoe, footwear; sneaker, trainer; boot; sandal; slipper; bag; backpack, rucksack, daypack;
suitcase, luggage; wallet; umbrella; sunglass, sunglasses; watch; necklace; earring; tent; sleeping bag; stove;
torch, flashlight; headlamp, head torch, headtorch, headlight; lantern; lamp; bottle; flask, thermos; cup, mug;
teacup, tea cup; teapot, tea pot; kettle; tray; bowl; plate; pan; knife, knives; tea; coffee; wine; beer; chocolate;
snack; chair; table; desk; sofa, couch; bed; mattress; pillow; blanket; towel; rug, carpet; curtain; candle; vase;
phone, smartphone, mobile phone, cellphone; laptop; computer; tablet; tv, television; camera;
headphone, earphone, earbud; speaker; charger; cable; battery; keyboard; mouse; printer; drone; fridge, refrigerator;
microwave; washing machine; blender; toaster; fan; bike, bicycle; scooter; skateboard; kayak; surfboard; ski; helmet;
racket, racquet; ball; guitar; piano; toy; book; pen; perfume; lipstick; shampoo; soap; toothbrush; nappy, diaper;
pushchair, stroller; car; tyre, tire; flower"""
# What goods may be for. Those for one animal are not for another.
ANIMALS = "dog, canine; cat, feline; bird, parrot, budgie; rabbit, bunny; hamster; horse; reptile"
# Other words that mean alike. Unlike goods, they may be a part or a use of a thing as well as the thing.
SYNONYMS = """leash, lead; scratcher, scratching post; aquarium, fish tank; puppy, pup; moisturizer, moisturiser;
cleanser, face wash; sunscreen, sunblock, sun cream; fragrance, scent; acne, breakout, pimple;
anxious, anxiety, nervous; odor, odour; senior, elderly; pajama, pyjama; robe, bathrobe; duvet, comforter;
dummy, pacifier; cot, crib; cookie, biscuit; skillet, frying pan; adapter, adaptor; jewelry, jewellery;
cushion, throw pillow; vest, gilet; gift, present"""
# After a noun in a product's name, these are not what it is.
TRIMS = "pro, plus, max, mini, lite, ultra, classic, deluxe, edition, xl, ii, iii, iv, gtx, se"
# In a category named for what they go with, these are not one of those: pegs under Tents.
PARTS = """peg, stake, pole, footprint, case, cover, sleeve, strap, liner, lid, filter, refill, kit, holder, stand,
mount, lace"""
ENDINGS = ("ing", "able", "ness", "ed", "er", "y", "e")  # of one word's forms
COUNTS = {"one": 1, "single": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "eight": 8}
UNITS = {
    "p": "persons?|people|man|p", "l": "lit(?:re|er)s?|l", "ml": "ml", "kg": "kg|kilos?|kilograms?", "g": "g|grams?",
    "lb": "lbs?", "oz": "oz|ounces?", "cm": "cm",
}  # fmt: skip
