# An invented shop's FAQ, with casual questions that each row answers and some that none does. Model-written and model-labelled.
rows:
  - q: "How much does shipping cost?"
    a: "Shipping is $5.95, or free on orders of $49 or more. There is no surcharge for heavy bags of food or litter."
    asked: ["shipping fee?", "how much do i gotta spend to get it sent free", "do u charge extra to send a 40lb bag", "my cart's at 35 bucks, is postage gonna get tacked on top", "买多少钱才包邮啊"]
  - q: "How long does delivery take?"
    a: "Orders placed by 2 pm Eastern on a weekday leave the same day and arrive in 2 to 4 business days. We do not offer an overnight service."
    asked: ["how fast do u ship", "if i order monday will it be here by friday", "we're down to the last scoop of kibble, any way to get some by tomorrow?", "whats the usual wait for stuff to arive", "下单后几天能到"]
  - q: "Where do you ship?"
    a: "We ship to street addresses in the 48 contiguous US states. We cannot ship to Alaska, Hawaii, PO boxes or other countries."
    asked: ["canada?", "can you send to a po box", "im in honolulu, am i out of luck", "do you guys take overseas orders", "能寄到中国吗"]
  - q: "How do I track my order?"
    a: "We email a tracking link as soon as your parcel leaves the warehouse. The same link is under Account > Orders."
    asked: ["wheres my stuff", "i cant find the tracking number", "is there somewhere i can see how far the box has got", "ordered on tuesday and wanna check if its gone out yet", "在哪里查我的包裹到哪了"]
  - q: "What is your return policy?"
    a: "Unused toys, beds, clothing and accessories can be returned within 45 days of delivery. Print a free prepaid label from Account > Returns."
    asked: ["can i send a leash back, never used it", "how many days do i have to return something", "who pays postage if i send it back", "got two of the same bed by mistake and one's still in the plastic, will you take it", "玩具没用过，想退怎么操作"]
  - q: "When will I get my refund?"
    a: "We issue refunds to the original payment method within 2 business days of approval. Your bank may need another 5 to 7 days to show the money."
    asked: ["refund eta?", "you approved it last week and theres still nothing in my bank", "does the money go back on my card or is it store credit", "how long till i see my money again", "退款多久到账"]
  - q: "My order arrived damaged or incorrect. What should I do?"
    a: "Send a photo through Account > Report a Problem within 7 days. We replace damaged, wrong or missing items free, and you need not send anything back."
    asked: ["cans came all dented", "i ordered salmon and you sent chicken", "opened the box and theres litter everywhere, the bag split", "paid for 3 toys only 2 in here", "收到的碗是碎的，怎么办"]
  - q: "Can I change or cancel an order?"
    a: "You can edit the items or address, or cancel a one-time order, within 60 minutes using the link in your confirmation email. After that it is being packed and cannot be changed."
    asked: ["just ordered by accident, undo pls", "oops put my old address on the order", "can i add some treats to what i bought 10 min ago", "just checked out and picked the wrong flavor, too late to switch?", "刚下的单地址填错了能改吗"]
  - q: "Which payment methods do you accept?"
    a: "We accept major credit and debit cards and mobile wallets. We do not take checks, cash on delivery or installment payments."
    asked: ["debit ok?", "what ways can i pay", "can i just give the driver cash", "the cat tree is kinda pricey, can i split it into 4 payments", "可以刷信用卡吗"]
  - q: "How does Autoship work?"
    a: "Choose Autoship on a product page and we send it every 2 to 12 weeks, as you prefer. You save 8% on every delivery and there is no membership fee."
    asked: ["do you do subscriptions", "can i get the same food sent every month automatically", "i keep forgetting to reorder litter, can it just show up by itself", "is it any cheaper if i set up recurring deliveries", "可以设置每个月自动送猫粮吗"]
  - q: "How do I skip, pause or cancel Autoship?"
    a: "Go to Account > Autoship at least 48 hours before the next shipment. Skipping, pausing and canceling are all free."
    asked: ["stop my subscription", "we're away in july, can i skip that months box", "im drowning in kibble and you keep sending more lol", "any penalty for quitting the repeat deliveries", "定期配送怎么暂停"]
  - q: "Is there a discount for new customers?"
    a: "Yes, enter FIRSTPAW at checkout for 15% off your first order, up to $20. It can be used once per household."
    asked: ["first order code?", "never bought here before, any deal for me", "do newbies get money off", "thinking of giving you guys a try, is there a welcome coupon", "新用户有优惠吗"]
  - q: "Do you have a rewards program?"
    a: "Every account earns 1 point per dollar spent, and 200 points takes $10 off at checkout. Points expire 12 months after you earn them."
    asked: ["do points expire", "i have 430 pts whats that worth", "i shop here all the time, do regulars get anything back", "how do i cash in my loyalty thing", "积分怎么用"]
  - q: "How can I contact customer service?"
    a: "Call 800-555-0142 or use the Contact form. Our team answers Monday to Saturday, 8 am to 7 pm Eastern."
    asked: ["phone number?", "i wanna talk to an actual person", "anyone picking up on sundays", "how late is your support open", "人工客服怎么联系"]
  - q: "Do you support shelters and rescues?"
    a: "Registered nonprofit shelters get 20% off and can apply for our quarterly food donation. Upload your nonprofit letter on the Rescue Partners page."
    asked: ["rescue discount?", "do you donate food to shelters", "i run a small nonprofit with 30 stray cats, can you help us out", "what paperwork does our animal charity need for the special pricing", "流浪动物救助站采购有折扣吗"]
  - q: "How do I switch my pet to a new food?"
    a: "Mix it in over 7 to 10 days, starting with a quarter new food and raising the share every 2 or 3 days. Slow down if stools become loose."
    asked: ["changing kibble, any tips", "can i just swap brands cold turkey", "how much old vs new should go in the bowl", "last time we changed foods he got the runs, how do i avoid that", "给狗换粮要怎么过渡"]
  - q: "What if my pet won't eat the food?"
    a: "Our Picky Eater Promise gives you full store credit for one opened bag per pet each year. Claim within 30 days, with at least half the bag left."
    asked: ["cat hates the new food, now what", "can i get anything back for an opened bag he wont touch", "she sniffed it and walked off. 60 bucks down the drain?", "my dogs super fussy, am i stuck with it if he refuses it", "猫粮拆了但是猫不吃，能赔吗"]
  - q: "Do I need a prescription for veterinary diets?"
    a: "Yes, kidney, urinary and other veterinary diets need a prescription dated within the last 12 months. Upload it at checkout, or give us your clinic's number and we will confirm it."
    asked: ["rx needed for the kidney food?", "where do i upload the note from my vet", "can i get the urinary kibble without a script", "could you just ring my clinic to ok the special diet", "买处方粮需要兽医证明吗"]
  - q: "How do I choose a harness size?"
    a: "Measure the widest part of the chest, behind the front legs: S fits 14-20 inches, M 20-28 and L 28-38. If your dog is between sizes, choose the larger."
    asked: ["harness sizing?", "his chest is 25 inches, medium or large", "where do i put the tape to measure for a harness", "my beagle's right on the line between two harnesses, go up or down", "狗狗胸背带怎么选尺码"]
  - q: "Which toys are best for heavy chewers?"
    a: "Choose our solid rubber toys marked Tough Level 5. Avoid plush and rope toys, and take away any toy once pieces come off."
    asked: ["toughest toy you have?", "my pittie shreds everything in 5 min, what should i get", "anything indestructable for a big chewer", "tired of picking stuffing off the carpet, what'll survive my lab", "有没有特别耐咬的狗玩具"]
  - q: "Can I use dog flea treatment on my cat?"
    a: "No, many dog flea treatments contain permethrin, which can kill cats. If any gets on your cat, call a vet immediately."
    asked: ["dog flea drops ok for cats?", "can my kitten have half a dose of the puppy's flea stuff", "got spare tick and flea tubes from the dog and now the cat's scratching, can they share", "is permethrin bad for kitties", "狗用的跳蚤药能给猫滴吗"]
  - q: "Can your cat litter be flushed?"
    a: "Only our tofu litter can be flushed, one clump at a time, and never into a septic system. Clay and crystal litters must go in the trash."
    asked: ["flushable litter?", "will the tofu stuff clog my toilet", "we're on septic, can the clumps go down", "how do i get rid of used clay litter", "猫砂能直接冲马桶吗"]
  - q: "How do I wash the pet beds?"
    a: "Unzip the cover, machine wash it cold and let it air dry. The foam insert should only be spot cleaned."
    asked: ["bed machine washable?", "dog peed on his bed how do i clean it", "can the cover go in the dryer", "the foam bit he sleeps on stinks, can i chuck it in the wash", "狗窝可以机洗吗"]
  - q: "Can I personalize an ID tag?"
    a: "Yes, engraving is free on all metal tags, with up to 4 lines of 18 characters. Type your text on the product page."
    asked: ["do you engrave", "can i get her name and my number put on a tag", "how many letters fit on the tag", "is the writing on the little collar disc extra", "宠物吊牌可以刻字吗"]
decline:
  - "do you price match"
  - "can i buy a gift card"
  - "is there a store i can walk into"
  - "i forgot my password"
  - "why was i charged sales tax"
  - "do you have a military discount"
  - "when is the duck kibble back in stock"
  - "how many cups a day should a 50lb dog eat"
  - "is grain free bad for their heart"
  - "how long does an open can keep in the fridge"
  - "any recalls on your food lately"
  - "what size crate for a german shepherd"
  - "is the carrier airline approved"
  - "do you sell live fish"
  - "how often should i change all the litter"
  - "can my dog swim after his flea drops"
  - "whats the warranty on the water fountain"
  - "how do i connect the auto feeder to wifi"
  - "do you do grooming"
  - "where are your treats made"
  - "can i get free samples"
  - "how much weight can the cat tree hold"
  - "is your packaging recyclable"
  - "got any hay for rabbits"
  - "how do i delete my account"
  - "what colors does the harness come in"
  - "are you doing a black friday sale"
  - "do you offer pet insurance"
  - "can you gift wrap it"
  - "which shampoo is good for itchy skin"
  - "whats the weather tomorrow"
  - "tell me a joke"
  - "who won the game last night"
  - "how long do i boil an egg"
  - "can you help with my algebra homework"
  - "cheapest flight to denver?"
  - "my laptop wont turn on"
  - "whats the capital of peru"
  - "write a poem about autumn"
  - "should i buy stocks right now"
  - "any good movies out"
  - "how do i renew my passport"
  - "whats 17 times 23"
  - "my car makes a weird noise when it starts"
  - "how do i get better at guitar"
  - "有仓鼠笼子卖吗"
  - "幼猫一天喂几顿"
  - "可以开发票吗"
  - "你们有宠物寄养服务吗"
  - "这款狗粮蛋白质含量多少"
  - "鱼缸过滤棉多久换一次"
  - "你们还招人吗"
  - "红烧肉怎么做"
  - "明天股市会涨吗"
  - "推荐一本好看的小说"
