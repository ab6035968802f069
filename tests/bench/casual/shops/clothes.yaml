# An invented shop's FAQ, with casual questions that each row answers and some that none does. Model-written and model-labelled.
rows:
  - q: "How much is shipping within the US?"
    a: "Standard shipping is $5.95, or free on orders of $85 and up. Express is a flat $18."
    asked: ["postage cost?", "how much more do i gotta spend for free delivery", "do u charge extra to send it to Ohio", "my cart's at 60 bucks, am I gonna get hit with a delivery fee on top", "美国境内运费多少钱"]
  - q: "How long will my order take to arrive?"
    a: "Orders placed by 1 pm ET on a weekday leave the same day. Standard delivery within the US takes 4 to 6 business days and Express takes 2."
    asked: ["how fast is delivery", "if i buy today when do i get it", "got a wedding next saturday, would a dress make it to Denver in time?", "how many days does shiping usually take", "下单后几天能收到呀"]
  - q: "Do you ship internationally?"
    a: "We ship to Canada, the UK, Australia and New Zealand for a flat $24, arriving in 8 to 14 business days. Import duties are paid by the recipient."
    asked: ["ship to canada?", "im in London, can I still order", "do you guys send stuff overseas", "will i get stung by customs if it comes to Sydney", "可以寄到新西兰吗"]
  - q: "How do I track my package?"
    a: "We email a tracking link when your parcel leaves us, and it also appears under Account > Orders. Allow 24 hours for the first scan."
    asked: ["wheres my order", "is there a way to see where the parcel's got to", "cant find my trackng number", "it said shipped this morning but the link shows nothing yet", "在哪里查物流"]
  - q: "What is your return policy?"
    a: "Return unworn, unwashed items with the tags attached within 30 days of delivery. Earrings, bodysuits and anything marked Final Sale cannot be returned."
    asked: ["can i send it back if i hate it", "how long do I have to return stuff", "already snipped the tags off, will you still take it back", "are final sale things returnable", "不喜欢的话多少天内可以退"]
  - q: "How do I start a return, and is it free?"
    a: "Enter your order number on the Returns page to get a label or QR code, then drop the parcel at any post office. We deduct $6 from your refund for the label."
    asked: ["return label pls", "who pays postage when i send something back", "skirt's all packed up to go back to you, where do I drop it", "whats the steps for making a return", "退货运费谁出"]
  - q: "When will I get my refund?"
    a: "We refund your original payment method within 3 business days of receiving the return. Your bank may take another 5 to 7 days to show it."
    asked: ["refund eta?", "you got my return monday and still no money", "how long til the cash is back on my card", "mailed the jacket back last week, just wondering when i'll be reimbursed", "退款多久到账"]
  - q: "Can I exchange for another size or color?"
    a: "Yes, your first exchange on each order is free. Choose Exchange on the Returns page and we send the new piece as soon as the carrier scans the old one."
    asked: ["swap for a medium?", "top came and its too tight, can i get the next size up instead", "do u do exchnages", "got the green one yesterday but wish I'd gone with black, can we trade", "收到了穿着偏小，能换大一码吗"]
  - q: "Can I change or cancel my order?"
    a: "You can edit the items or address, or cancel, within 60 minutes of checkout under Account > Orders. After that it goes to packing and cannot be changed."
    asked: ["cancel my order", "omg i just put my old address on it", "checked out 10 mins ago, can i still add a cardigan", "hit buy by accident, any way to undo that", "刚下的单想取消怎么弄"]
  - q: "What if my item is faulty or not what I ordered?"
    a: "Email us a photo and your order number within 14 days of delivery. We will send a replacement or refund you in full, with no return cost."
    asked: ["zipper came broken", "theres a hole in the sweater i just opened", "i ordered a skirt and you sent pants lol", "took the blouse out of the bag and the seam's already coming apart, what now", "衣服刚收到就有破洞怎么办"]
  - q: "Which payment methods do you accept?"
    a: "We take all major credit and debit cards and mobile wallets. We do not accept checks, bank transfers or cash on delivery."
    asked: ["debit ok?", "what are the ways i can pay", "can I just give cash to the driver", "dont have my card on me, can i use the wallet on my phone", "可以刷信用卡吗"]
  - q: "Can I pay in installments?"
    a: "Orders between $50 and $800 can be split into four interest-free payments, taken every two weeks. Select Pay in 4 at checkout."
    asked: ["buy now pay later?", "can i spread the cost over a few weeks", "is there interest if I split it in 4", "love the coat but cant drop the whole amount til payday", "能分期付款吗"]
  - q: "Is there a discount for new customers?"
    a: "Join our email list for 15% off full-price items in your first order. The code arrives within 10 minutes and is valid for 14 days."
    asked: ["first order code?", "never shopped here before, any deal for me", "do i get anything for signing up to the newsletter", "how long is the welcome offer good for", "新客有优惠吗"]
  - q: "Do you offer price adjustments?"
    a: "If we mark an item down within 10 days of your purchase, email us and we will give you the difference as store credit."
    asked: ["price dropped after i bought it", "ugh my dress went on sale 2 days after I ordered", "can i get the diffrence back now that its cheaper", "paid 90 on tuesday and today it's 65, anything you can do?", "刚买完就降价了，能补差价吗"]
  - q: "Do you sell gift cards?"
    a: "Yes, digital gift cards come in amounts from $25 to $300. They are emailed on the date you choose and never expire."
    asked: ["gift vouchers?", "wanna treat my sister but let her pick her own thing", "do your giftcards run out", "can I have an e-voucher sent to my mom on her bday", "有礼品卡卖吗"]
  - q: "Will sold-out items be restocked?"
    a: "Core styles are restocked every 4 to 6 weeks, but seasonal prints are made only once. Select your size and tap Notify Me to get an email if it comes back."
    asked: ["restock when", "my size is gone, are you getting more", "can u ping me when the wrap dress is available again", "waited too long on that floral skirt and now its greyed out, is that it forever", "断码了还会补货吗"]
  - q: "Do you have a physical store?"
    a: "No, we are online only. We have no showroom or fitting rooms, and orders cannot be collected from our warehouse."
    asked: ["got a shop i can visit?", "anywhere I can try things on in person", "can i swing by and grab my order myself", "are yall brick and mortar or just the website", "你们有实体店吗"]
  - q: "How do I find my size?"
    a: "Our clothes fit true to US sizing; compare your bust, waist and hips with the chart on each product page. If you are between sizes, go up in woven styles and down in knits."
    asked: ["tts?", "does your stuff run small", "im sometimes an 8 sometimes a 10, which do i get", "36 bust 29 waist, how do I work out what to order", "尺码偏大还是偏小"]
  - q: "Do you carry plus sizes?"
    a: "Every style comes in US 0 to 18, and our Curve range continues to 28 (4X) at the same price. Curve pieces are fitted on a size 22 model."
    asked: ["3xl?", "whats the biggest size you go up to", "anything for curvy girls", "i'm a 24 and most shops stop way before that, do you", "有大码女装吗"]
  - q: "Do you offer petite and tall lengths?"
    a: "Jeans, trousers and maxi dresses come in Petite (under 5'4\"), Regular and Tall (5'9\" and over). Inseams are 27, 30 and 34 inches."
    asked: ["inseam lengths?", "im 5'1 and pants always drag on the floor, help", "got jeans for really long legs", "do the maxis come in a shorter cut for us shorties", "小个子有合适的裤长吗"]
  - q: "How should I wash silk and wool pieces?"
    a: "Hand wash in cold water with a gentle detergent and dry flat, never in a tumble dryer. Wool coats and blazers are dry clean only."
    asked: ["dry clean only?", "can the silk cami go in the machine", "how do i clean the merino jumper without wrecking it", "is it ok to chuck my wool cardi in the dryer", "真丝衬衫怎么洗"]
  - q: "Are your white and light-colored pieces see-through?"
    a: "All white and pastel dresses and skirts are fully lined and opaque. Chiffon blouses are semi-sheer and come with a removable camisole."
    asked: ["is it sheer", "will my undies show thru the white dress", "does the cream skirt have a lining", "do i need a slip under the pale ones when its sunny", "白色裙子会不会透"]
  - q: "Do your jeans stretch?"
    a: "Skinny and bootcut jeans have 2% elastane and keep their shape. Straight and wide-leg styles are rigid cotton and relax by about half a size after a few wears."
    asked: ["stretchy denim?", "will the jeans loosen up once ive worn them a bit", "do the skinnies go baggy by end of day", "is there any give in the wide leg jeans or are they stiff", "牛仔裤有弹力吗"]
  - q: "Where are your clothes made?"
    a: "Our clothes are sewn in three family-run factories in Portugal and Vietnam. Each is independently audited every year for living wages and safe conditions."
    asked: ["made in china?", "which country do you manufacture in", "do the people sewing this get paid fairly", "trying to avoid sweatshop brands, are you guys ok", "衣服是哪里生产的"]
decline:
  - "do you do student discount"
  - "can you gift wrap it"
  - "i forgot my password"
  - "do the dresses have pockets"
  - "any maternity wear?"
  - "when does the black friday sale start"
  - "is there a loyalty points thing"
  - "can I stock your brand in my boutique"
  - "do you sell shoes"
  - "why was i charged sales tax"
  - "how tall is the model in the red dress"
  - "can you embroider my initials on a shirt"
  - "are the earrings nickel free"
  - "is the packaging recyclable"
  - "how do i delete my account"
  - "do you collab with influencers"
  - "tracking says delivered but i think someone stole it off my porch"
  - "which courier company do you use"
  - "can i stack two promo codes"
  - "do you have a mens line"
  - "is the trench waterproof"
  - "do you buy back old clothes"
  - "are you hiring"
  - "whats your phone number"
  - "can I rent a gown for one night"
  - "do you have an app"
  - "what top would go with the leopard skirt"
  - "i need a receipt with my company name on it"
  - "is the fur on the hood real"
  - "how do i stop your text messages"
  - "whats the weather tomorrow"
  - "tell me a joke"
  - "who won the game last night"
  - "easy pasta recipe?"
  - "my laptop wont turn on"
  - "whats 17 times 23"
  - "recommend a good thriller to watch"
  - "how do I renew my passport"
  - "should i text my ex"
  - "capital of peru?"
  - "how long do you boil an egg"
  - "write me a cover letter"
  - "why does my cat scream at 3am"
  - "cheap flights to rome"
  - "is now a good time to buy stocks"
  - "有童装吗"
  - "可以开发票吗"
  - "毛衣会不会起球"
  - "会员生日有礼物吗"
  - "你们卖泳衣吗"
  - "能按我的尺寸量身定做吗"
  - "下一季新款什么时候上"
  - "附近有什么好吃的火锅"
  - "帮我写一首诗"
  - "考驾照要多久"
