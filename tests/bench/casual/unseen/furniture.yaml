# In the form of those in ../shops. Model-written and model-labelled. Never read its misses or tune to it.
rows:
  - q: "What does delivery cost?"
    a: "Lamps and small items ship for $9. Furniture delivery is $79 per order, or free when you spend over $1,200."
    asked: ["shipping fee?", "how much to get a couch sent to me", "is there a spend where delivery becomes free", "only want one little desk lamp, whats the postage gonna be", "运费怎么收"]
  - q: "How long until my order arrives?"
    a: "Lamps arrive in 3 to 5 business days and in-stock furniture in 1 to 2 weeks. Made-to-order pieces take 8 to 10 weeks."
    asked: ["lead time?", "how long am i waiting for a made to order sofa", "moving in 3 weeks, would an in stock bed get here by then", "how quick do lamps usualy turn up", "下单后多久能到货"]
  - q: "Where do you deliver?"
    a: "We deliver throughout the 48 contiguous US states. We cannot ship to Alaska, Hawaii or other countries."
    asked: ["hawaii?", "do you guys ship to canada", "im out in rural Montana, do you come this far", "is it US only or can i order from abroad", "能送到美国以外吗"]
  - q: "Can I choose or reschedule my delivery slot?"
    a: "The carrier texts you a link to book a four-hour window, Monday to Saturday. Rescheduling is free up to 48 hours beforehand and $50 after that."
    asked: ["saturday delivery?", "can i pick what time the truck comes", "something came up and i wont be home thursday, can we move it", "really dont wanna sit in all day waiting, do I get a time window", "送货时间可以改约吗"]
  - q: "Will you carry furniture into my home?"
    a: "Yes, a two-person crew brings it to the room of your choice, including up to three flights of stairs. Each additional flight is $20."
    asked: ["curbside only?", "im on the 4th floor no elevator, will they bring it up", "do the guys take it into the bedroom or dump it at the door", "bad back here, no way I can lug a dresser inside myself", "包搬上楼吗"]
  - q: "Do you offer assembly?"
    a: "Add assembly at checkout for $59 per piece and our crew will build it on delivery. Otherwise, tools and instructions are included and most pieces take under 45 minutes."
    asked: ["can someone build it for me", "is the bed hard to put together", "how much to have it assembeld", "hopeless at flat pack and dont own a screwdriver, am i doomed", "家具需要自己组装吗"]
  - q: "Can you take away my old furniture?"
    a: "We remove one like-for-like piece for $65 when we deliver your new one. Select Haul Away at checkout; we donate or recycle what we collect."
    asked: ["haul away?", "will you get rid of my old couch", "whats the charge to take the old table when the new one comes", "no room for two beds so the current one has to go, can your guys grab it", "旧沙发能帮忙拉走吗"]
  - q: "What is your return policy?"
    a: "Stock items in original condition can be returned within 30 days of delivery; furniture pickup costs $99 and lamp returns are free. Made-to-order pieces cannot be returned."
    asked: ["returns?", "chair looks all wrong in my room, can i send it back", "what would it cost me to return a table", "had the lamp two weeks and im just not feeling it", "收到不喜欢可以退吗"]
  - q: "What if my order arrives damaged?"
    a: "Send photos of the item and its box within 72 hours of delivery. We will repair or replace it free of charge."
    asked: ["lamp came smashed", "just unboxed the table and theres a big gouge in it", "what happens if it gets broken in transit", "box was crushed when it got here and the corner of the cabinet is cracked", "刚到货灯罩就是碎的"]
  - q: "Is there a warranty?"
    a: "Furniture frames are covered for 10 years and lamps for 2 years against manufacturing faults. Normal wear and accidents are not covered."
    asked: ["how longs the guarantee", "sofa frame gave way after 3 years, am i covered", "do lamps have a warrenty", "my floor lamp just died 8 months in, will you fix it", "保修几年"]
  - q: "What if parts or hardware are missing?"
    a: "Send us your order number and the part letter from the instructions. We mail missing screws, legs and fittings free within 2 business days."
    asked: ["missing screws", "only 3 legs in the box lol", "can you send me the bolts that werent in the bag", "got to step 6 and part F is nowhere to be found", "少了几颗螺丝能补发吗"]
  - q: "Can I cancel my order?"
    a: "Stock items can be cancelled free any time before dispatch. Made-to-order pieces can be cancelled free for 72 hours, after which a 25% fee applies."
    asked: ["need to cancel", "ordered last night and changed my mind, can u stop it", "is there a penalty for backing out before it ships", "partner vetoed the sofa i bought an hour ago, how do we call it off", "还没发货能取消订单吗"]
  - q: "Do you offer financing?"
    a: "Orders over $500 can be paid over 6 or 12 months at 0% APR, subject to a soft credit check. Apply at checkout."
    asked: ["payment plans?", "can i pay monthly", "is the finance interest free", "2 grand in one go is a bit much for me, any way to spread it", "可以分期吗"]
  - q: "Do you have a trade program?"
    a: "Interior designers, architects and hospitality businesses get 20% off with no minimum order. Apply on our Trade page with your business license."
    asked: ["trade discount?", "im an interior decorator, do i get special pricing", "how do i open a pro account", "we're fitting out a small hotel, any deal for businesses", "设计师采购有折扣吗"]
  - q: "Can I visit a showroom?"
    a: "Our Portland showroom is open Tuesday to Sunday, 10 am to 6 pm. No appointment is needed and every sofa model is on display."
    asked: ["got a store?", "id like to sit on it before i buy", "are you open sundays if i drop by", "anywhere i can see this stuff irl", "有线下展厅可以看吗"]
  - q: "Can you hold my order until I am ready?"
    a: "We store paid orders free for up to 60 days. After that, storage is $25 per week."
    asked: ["do you charge for storage", "can i buy now and have you keep it for a month", "reno is running late, can the stuff stay in your warehouse", "dont get the keys to our place for ages, how long can u hang on to it", "房子还没装修好，能先存在你们仓库吗"]
  - q: "Can I order fabric or wood samples?"
    a: "Yes, order up to six free swatches from any product page. They arrive by mail in about five days."
    asked: ["swatches?", "can you mail me a bit of the velvet", "are the sampels free", "cant tell the real color on my screen, any way to check it against my wall first", "可以寄布料小样吗"]
  - q: "Will the sofa fit through my door?"
    a: "Our sofas need a doorway at least 29 inches wide with the legs removed, and modular sections need 26 inches. Compare the boxed dimensions on the product page with your halls and stair turns."
    asked: ["min door width?", "my doorway is 30in, will the couch go thru", "what should i measure to be sure it gets in", "old house with a super tight hallway, scared the sectional will get stuck", "门比较窄，沙发进得去吗"]
  - q: "Is your furniture solid wood?"
    a: "Tables, chairs and bed frames are solid oak or walnut. Cabinets and shelves use real wood veneer over plywood, and we never use particleboard or MDF."
    asked: ["real wood?", "whats the dining table made of", "is the sideboard veneer or solid all the way", "sick of cheap chipboard junk, is yours any different", "是纯实木的吗"]
  - q: "How do I care for wooden surfaces?"
    a: "Wipe with a barely damp cloth, avoid sprays, and apply hardwax oil every six months. Buff out water rings with a fine pad and a little oil."
    asked: ["does the oak need oiling", "what do i clean the tabletop with", "left a wet glass on the walnut and now theres a ring", "ok to use spray polish on the desk?", "木桌平时怎么保养"]
  - q: "Can I remove and wash the sofa covers?"
    a: "Cotton and linen covers unzip and can be machine washed cold, then air dried. Velvet and boucle upholstery is fixed and should be spot cleaned only."
    asked: ["washable covers?", "do the cushion covers zip off", "kid dumped juice on the linen couch, can it go in the machine", "how do i clean the velvet sofa", "沙发套能拆洗吗"]
  - q: "Which bulbs do your lamps take, and are they included?"
    a: "All our lamps take standard E26 screw bulbs up to 60 W. One warm white 2700 K LED bulb is included for each socket."
    asked: ["bulb included?", "what size lightbulb goes in it", "whats the max wattage", "do i need to buy anything to screw in or will it light up out of the box", "灯带灯泡吗"]
  - q: "Are your lights dimmable?"
    a: "Floor lamps have a built-in three-step dimmer, and pendants and sconces work with LED-compatible wall dimmers. Table lamps are on/off only."
    asked: ["do they dim", "can i turn the brightness down on the floor lamp", "will the pendant work w my dimmer switch", "want it bright for reading but low for movies, possible?", "亮度可以调吗"]
  - q: "Do ceiling and wall lights need an electrician?"
    a: "Pendants and chandeliers are hardwired and should be fitted by a licensed electrician; we do not install them. Wall sconces come with a plug-in cord and need no wiring."
    asked: ["hardwired or plug in?", "can i put the chandelier up myself", "will your people wire in the pendant for me", "im renting and cant touch the electrics, would the sconces work", "吊灯需要找电工装吗"]
decline:
  - "do you sell gift cards"
  - "will you match a competitors price"
  - "how much weight can the bookshelf hold"
  - "do you have patio furniture"
  - "can you make the table 10 inches longer"
  - "which country is the furniture made in"
  - "my promo code isnt working"
  - "do you sell rugs"
  - "when is your next sale"
  - "are the sofa cushions firm or soft"
  - "does the bed need a box spring"
  - "can i rent furniture for a few months"
  - "is the foam free of flame retardants"
  - "how long is the cord on the desk lamp"
  - "does the dresser come with an anti tip kit"
  - "i cant log in to my account"
  - "can someone help me plan my living room layout"
  - "do you take crypto"
  - "is there a military discount"
  - "when will the green armchair be back in stock"
  - "can you reupholster my grandmas chair"
  - "am i supposed to tip the drivers"
  - "do you have a printed catalog"
  - "can i buy just a lampshade"
  - "do any of the lamps have a usb port"
  - "is sales tax included in the price"
  - "do you do wedding registries"
  - "any job openings"
  - "will the fabric survive cat claws"
  - "how many people does the round table seat"
  - "is it gonna snow this weekend"
  - "good pizza near me"
  - "how do i reset my router"
  - "who painted the sistine chapel"
  - "give me a workout plan"
  - "whats the square root of 784"
  - "say good morning in french"
  - "my car makes a clicking noise"
  - "best way to learn python"
  - "write a birthday poem for my dad"
  - "when are taxes due"
  - "why are my tomato plants yellow"
  - "got any podcast recs"
  - "how do i get rid of hiccups"
  - "how far away is mars"
  - "你们卖床垫吗"
  - "家具有甲醛检测报告吗"
  - "可以开发票吗"
  - "有儿童上下铺吗"
  - "台灯能用手机控制开关吗"
  - "老客户推荐朋友有奖励吗"
  - "窗帘能定做吗"
  - "红烧肉怎么做"
  - "今天股市怎么样"
  - "推荐几本小说"
