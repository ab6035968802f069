# An invented shop's FAQ, with casual questions that each row answers and some that none does. Model-written and model-labelled.
rows:
  - q: "What are your delivery charges?"
    a: "Complete bikes cost £25 to deliver. Parts and accessories cost £3.99, or go free when you spend over £40."
    asked: ["postage cost?", "how much to get a whole bike sent to me", "is there a minimum spend for free p&p", "only want one inner tube, what'll you sting me for sending it", "整车运费多少钱"]
  - q: "How soon will my order arrive?"
    a: "In-stock parts arrive in 1 to 2 working days. Bikes take 5 to 7 working days because a mechanic checks each one first."
    asked: ["delivery time?", "need a chain for saturday, will it get here if i order weds", "how long's the wait on a bike thats in stock", "my lad's birthday is in two weeks, would the bike turn up by then", "现货自行车几天能送到"]
  - q: "Can I collect my order in person?"
    a: "Yes, collection is free from Unit 4, Mill Yard, Tuesday to Saturday from 10 am to 5 pm. Wait for the ready email and bring photo ID."
    asked: ["click and collect?", "i live round the corner, can i just come and grab my order", "what do i need to bring when i pick it up", "what time can i swing by for my parcel on saturday", "可以到店自提吗"]
  - q: "Do you deliver outside the UK?"
    a: "We send parts and accessories to the EU, with any import duty paid by the recipient. Complete bikes go to UK addresses only, and we do not ship outside the UK and EU."
    asked: ["ship to the usa?", "can you post some pedals to germany", "will i get hit with customs in dublin", "moving to spain, could you send a bike out there", "能发货到中国吗"]
  - q: "Can I return parts or accessories?"
    a: "Yes, within 30 days if they are unfitted, unworn and in their packaging. Start on the Returns page; the label costs £3."
    asked: ["wrong cassette, can i send it back", "how long have i got to return gloves", "already bolted the stem on and dont like it, will you take it back", "is it free to send back a saddle i never opened", "配件买错了没装过，能退吗"]
  - q: "Can I return a bike after riding it?"
    a: "Yes, every bike has a 30-day trial covering up to 50 miles. Keep the box, and we will collect the bike for £35 and refund its price."
    asked: ["bike trial period?", "what if i ride it for a week and hate it", "done 20 miles on it and its just not for me, am i stuck with it", "how much do you charge to take an unwanted bike away again", "车骑了几天不喜欢还能退吗"]
  - q: "What does the warranty cover?"
    a: "Frames are covered against manufacturing faults for 10 years, and components and e-bike batteries for 2 years. Tyres, brake pads, chains and normal wear are excluded."
    asked: ["warranty length?", "how many years is the frame guaranteed", "are worn out tyres covered", "if the ebike battery packs in after 18 months is that on you or me", "车架保修几年"]
  - q: "How do I make a warranty claim?"
    a: "Fill in the Warranty Claim form with your order number and clear photos of the fault. A mechanic will give you a decision within 3 working days."
    asked: ["claim form where", "what do you need from me to start a warranty claim", "sent pics of my faulty shifter, when do i hear back", "weld's split and i know its covered, whats the next step", "申请保修要提交什么材料"]
  - q: "Can I pay in instalments?"
    a: "We offer 0% finance over 6, 12 or 24 months on orders above £400. You need a 10% deposit and must pass a credit check."
    asked: ["finance?", "can i pay monthly", "cant drop 1200 quid in one go, any options", "do you run a credit check for spreading the cost", "可以分期付款吗"]
  - q: "Do you accept Cycle to Work vouchers?"
    a: "Yes, we accept all employer Cycle to Work schemes, including on sale bikes. Request a quote from your basket, then enter your employer's voucher number at checkout."
    asked: ["c2w ok?", "can i get a bike through salary sacrifice", "HR wants a quote for the bike scheme, how do i get one", "work gave me a voucher for a commuter bike, where do i put it in", "公司发的骑车上班计划代金券能用吗"]
  - q: "Will you match another shop's price?"
    a: "We match UK retailers on identical, in-stock items. Send us the link before you buy; auction and marketplace listings do not count."
    asked: ["price match?", "seen the same helmet 15 quid cheaper elsewhere", "would you match an auction site listing", "id rather buy from you but another shop's undercutting you, can you do anything", "别家同款更便宜，能按那个价卖吗"]
  - q: "What if an item is out of stock?"
    a: "Press Notify Me on the product page and we will email you when it returns. Most items are restocked in 3 to 6 weeks, and we do not take back orders."
    asked: ["restock when", "the green one's sold out, getting more?", "can you ping me when the large is back", "its greyed out, can i pay now and have it when more come in", "缺货的什么时候补"]
  - q: "Can I get a VAT invoice?"
    a: "Download a VAT invoice from My Orders once your order has been dispatched. You can add a company name there, and all our prices already include VAT."
    asked: ["vat receipt pls", "do the prices include tax", "need something with my company name on for expenses", "my accountant's chasing paperwork for what i bought, where do i download it", "怎么开发票"]
  - q: "Do you sell gift cards?"
    a: "We sell emailed gift cards from £10 to £500. They last 2 years and can be spent across several orders."
    asked: ["gift vouchers?", "does the gift card run out", "my dad's cycling mad but i've no clue what to buy, can i give him credit to spend", "do i have to use the whole gift card in one go", "有礼品卡卖吗"]
  - q: "Can I trade in my old bike?"
    a: "Yes, we take working bikes under 8 years old in exchange for shop credit. Send three photos through the Trade-In page for a valuation within 48 hours."
    asked: ["part ex?", "would you buy my old hybrid off me", "can i put my current bike towards a new one", "got a 5 year old racer gathering dust, what would you give me for it", "旧车可以折价换新吗"]
  - q: "Which frame size do I need?"
    a: "For adult bikes, S fits riders of 158-168 cm, M 168-178 cm, L 178-188 cm and XL 188-198 cm. Between sizes, choose the smaller frame."
    asked: ["im 5'11 what size", "M or L frame for 178cm", "how do i know which bike will fit me", "my wife's fairly short, about 160, would the small suit her", "身高175选多大车架"]
  - q: "How do I choose a bike for a child?"
    a: "Go by wheel size: 14 inch for ages 3-4, 16 inch for 4-6, 20 inch for 6-9 and 24 inch for 9-12. Your child should be able to touch the ground from the saddle."
    asked: ["bike for a 7yo?", "16 or 20 inch for my daughter, she's five", "how do kids sizes work", "grandson's turning ten and has outgrown his, what do i go up to", "五岁小孩骑多大的车"]
  - q: "Do bikes arrive assembled?"
    a: "Bikes arrive 90% built, with the gears and brakes adjusted. You fit the front wheel, handlebar and pedals with the included tools, which takes about 20 minutes."
    asked: ["comes built?", "how much do i have to put together myself", "im useless with spanners, can i ride it straight out the box", "do i need my own tools to set it up", "车到手需要自己组装吗"]
  - q: "How far will an e-bike go on one charge?"
    a: "Our 500 Wh e-bikes cover about 60 miles in Eco mode and 25 in Turbo. Hills and cold weather can cut that by a third."
    asked: ["ebike range?", "how many miles before the battery dies", "commute's 15 miles each way and hilly, will the electric one make it", "do you get less distance out of it in winter", "电助力车充满能跑多远"]
  - q: "How should I charge an e-bike battery?"
    a: "Unlock the battery with its key and charge it indoors from an ordinary socket, using only the supplied charger. A full charge takes 5 hours; do not leave it charging overnight."
    asked: ["charge time?", "does the battery come off so i can plug it in upstairs", "ok to leave it plugged in while i sleep", "no power in my shed, how would i juice the thing up", "电池充满要几个小时"]
  - q: "Which inner tube fits my tyre?"
    a: "Match the size printed on the tyre's sidewall, such as 700x28, to the range on the tube. Choose a thin Presta or car-style Schrader valve to match your old one."
    asked: ["which tube for 700x32", "presta or schrader, how do i tell", "got a flat and no idea what size innertube to buy", "theres numbers on the side of my tyre, is that what i go by for a tube", "内胎型号怎么选"]
  - q: "Can I run your wheels tubeless?"
    a: "Wheels marked TR come taped and ready for tubeless use. You will need tubeless tyres, valves and about 60 ml of sealant per wheel."
    asked: ["tubeless ready?", "how much sealant per wheel", "wanna ditch the tubes altogether, what do i need", "what does TR on the rims mean", "轮组能改真空胎吗"]
  - q: "What is the maximum rider weight?"
    a: "Road bikes carry up to 110 kg, and hybrids, mountain bikes and e-bikes up to 135 kg. These limits include the rider and luggage."
    asked: ["weight limit?", "im 19 stone, will the hybrid hold me", "any bikes ok for a heavier bloke", "me plus loaded panniers is about 115kg, too much for the road bike?", "体重120公斤能骑吗"]
  - q: "Should I replace my helmet after a crash?"
    a: "Yes, replace it after any impact, even if it looks undamaged. If you bought it from us in the last 3 years, send a photo for 40% off a new one."
    asked: ["crashed, helmet still ok?", "came off and banged my lid but no cracks, can i keep wearing it", "do you do a crash replacement deal on helmets", "head hit the kerb last week and the foam's a bit dented, time for a new one?", "头盔摔过一次还能戴吗"]
decline:
  - "can i hire a bike for the weekend"
  - "do you sell bike insurance"
  - "student discount?"
  - "how do i cancel the order i just placed"
  - "my tracking link doesnt work"
  - "can i pay with crypto"
  - "cant log in to my account"
  - "how much does the gravel bike weigh"
  - "what's the ebike's top speed"
  - "how much is a spare battery"
  - "what psi should my tyres be at"
  - "how do i measure my head for a helmet"
  - "my disc brakes squeal, how do i fix that"
  - "how often should i oil the chain"
  - "can you do a custom paint job"
  - "which lock is the most secure"
  - "will a child seat fit on the hybrid"
  - "do you sell electric scooters"
  - "how much is a full service"
  - "where are the frames made"
  - "do you run group rides"
  - "would you sponsor our club"
  - "are the jerseys true to size"
  - "which bottom bracket do i need"
  - "carbon or alloy, whats better"
  - "how bright is the front light"
  - "any jobs going for mechanics"
  - "my bike got nicked, do you have the frame number on file"
  - "how do i unsubscribe from your newsletter"
  - "got a rack for carrying bikes on a car?"
  - "is it going to rain this afternoon"
  - "good curry recipe?"
  - "who invented the telephone"
  - "translate good morning into french"
  - "when do the clocks go back"
  - "my boiler's leaking"
  - "write me a cover letter"
  - "how far away is the moon"
  - "whats on telly tonight"
  - "how do i get red wine out of a carpet"
  - "best phone under 300 quid"
  - "do you believe in ghosts"
  - "last night's lottery numbers"
  - "when should i plant tomatoes"
  - "help me name my kitten"
  - "有折叠车卖吗"
  - "变速器老是跳齿怎么调"
  - "自行车能带上火车吗"
  - "骑行裤怎么洗"
  - "码表怎么连手机"
  - "你们有会员积分吗"
  - "坐垫太硬有没有软一点的推荐"
  - "附近有什么好吃的火锅"
  - "帮我写个请假条"
  - "失眠怎么办"
