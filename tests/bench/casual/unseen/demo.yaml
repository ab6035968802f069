# In the form of ../demo.yaml, by a model that had read only the demo's files. Never read its misses or tune to it.
en:
  "Alipay": [
    "paypal ok?", "how can i pay", "Do you guys take credit cards?", "can I just give the driver cash when it turns up",
    "is amex accepted or nah", "I haven't any of these phone wallets, only an ordinary bank card. Will that do?",
    "wechat ok for paying?", "what are the paymnet options", "I am foreigner, my card is Mastercard, it can use here?", "do u do COD"]
  "tax number": [
    "fapiao?", "I need a proper receipt so I can claim this on expenses", "can you make the invoice out to my company",
    "Our accounts department wants a VAT document for the purchase, how do I get one?", "when will the invoce get emailed",
    "what details do you need from me for invoicing", "is the invoice paper or electronic", "where do I put our tax ID",
    "boss wont reimburse me without official paperwork, can u provide", "Please, you can give official bill with name of my firm?"]
  "sealed": [
    "fridge or cupboard?", "best way to keep my tea fresh", "how do i stop the leaves going stale",
    "My wife leaves the tea in a glass jar on the windowsill. Is that bad for it?", "storage tips pls",
    "should green tea be refrigerated", "where should I put the bag once I've opened it so it lasts",
    "its super humid in my dorm, how do i keep the tea from spoiling", "does it need an airtight container", "how to conserve the tea at home in good condition"]
  "one coupon": [
    "where does the promo code go", "can i stack vouchers", "I've got a discount code, what do I do with it?",
    "two codes on the same order possible?", "how to redeem cupon",
    "My daughter sent me some letters and numbers that take money off. Where do I type them?", "is there a limit on coupons per purchase",
    "do I apply the voucher in the cart or when I pay", "got 3 coupons lol can i use em all at once", "I have a voucher but not know how to make it work"]
  "15%": [
    "bulk discount?", "We need about 200 tins for staff, can you do a better price?", "is it cheaper if i buy loads",
    "I run a cafe and would like trade pricing", "whats the minimum quantity for wholsale", "how do I get a quote for a large order",
    "any deal on 60 boxes", "do you have reseller rates", "buying one for every wedding guest, 120 ppl, do i get anything off", "If I take big quantity the price is more low?"]
  "online": [
    "where's your shop", "can I come by and browse in person", "do u have a branch in shanghai", "Are you brick and mortar or just a website?",
    "I prefer to smell tea before I buy it. Is there somewhere I can visit?", "any stores near me", "showroom address pls",
    "can i walk in and buy some today", "You have real shop or only internet?", "which mall are you guys in"]
  "3 to 5": [
    "refund eta?", "when do I get my money back", "refund was approved yesterday and still nothing in my account",
    "How many business days does a refund usually take?", "how long til the refnd shows up", "rent's due next week, will the refund land by then",
    "are refunds instant", "You agreed on Monday to repay me. When should I check with my bank?", "how fast do you pay people back after okaying a return", "how many days I must wait for money come back"]
  "way that you paid": [
    "refund to card or store credit?", "where does the refunded money go", "I paid with WeChat, will the refund go back there?",
    "do i get my voucher back if the order is refunded", "can you send the refund to a different account",
    "Will I be reimbursed by cheque or by bank transfer?", "in what form do refunds come", "if i get refunded does the coupon part turn into cash",
    "used my mums card, so does the money go back to her or me", "the money return to same card or other?"]
  "7 days": [
    "returns?", "changed my mind, can i send it back", "How long do I have to return something?", "whats ur retrun policy",
    "The teapot came on Tuesday and I've not taken it out of the box. I find I don't need it after all.",
    "do I have to give a reason to return", "my kid ordered it by accident, arrived yesterday, never opened. will you take it back",
    "what condition does it need to be in for a return", "got it 10 days ago, too late to return?", "I don't want anymore, is still new, can give back?"]
  "15 days": [
    "arrived broken", "you sent me the wrong tea", "The cup has a crack in it, can I get a replacement?", "ordered jasmine got oolong wtf",
    "how long do i have to swap a damaged item", "do you do exchnages", "what do you need from me to replace a faulty item",
    "I opened the parcel this morning and the teapot lid was in two pieces. What should I do?", "tin came all crushed, want a new one", "the product is not same which I ordered, please change it"]
  "fault is ours": [
    "free returns?", "who pays for shipping if I send it back", "how much is return postage", "It was your mistake so do I still have to pay to mail it back?",
    "will you take the courier fee out of my refund", "does it cost anything to return stuff", "why was my refund 8 yuan short",
    "If I simply change my mind, am I out of pocket for posting it back?", "do u cover retrun shipping on defective items", "send back fee is for me or for you?"]
  "is food": [
    "opened it, still returnable?", "I tried a cup and hate it, can I send the rest back", "broke the seal already, can i get my money back",
    "why won't you take back opened tea", "I only used one spoonful. Surely you can take it back?", "can i return a half used bag",
    "my toddler ripped the tea packet open, is a return still possible", "if I taste it first and it's not my thing can I return it",
    "unsealed the tin just to sniff it, does that rule out a return", "tea bag is already open but too bitter for me, return possible?"]
  "¥99": [
    "free shipping?", "how much is delivery", "what do I need to spend to not pay postage", "my cart is 85 yuan, will there be a delivery charge",
    "Is postage included in the price?", "shiping cost to beijing", "why is there an extra 8 rmb at checkout",
    "I only want one small packet. What would you charge to send it?", "min order for free delivery", "I must pay extra for bring to my home?"]
  "48 hours": [
    "how fast is shipping", "if I order today when will it get here", "which courier do you use", "how soon do you dispatch",
    "need it by friday, its monday, doable??", "delivry time?", "Roughly how long should I expect to wait for the parcel?",
    "ordered last night, when does it go out", "does it come by SF", "how many days for arrive to Chengdu"]
  "Singapore": [
    "ship overseas?", "can you send to the UK", "how much is delivery to Tokyo", "which countries do you deliver to", "who pays the import tax",
    "My son lives in Kuala Lumpur. Could you post some to him?", "do u do internatonal orders", "will I get hit with customs fees",
    "im in the states, can i order", "I am not living in China, you can send to my country?"]
  "handwritten": [
    "gift wrap?", "can you add a birthday message", "it's a present, can you make it look nice", "Does wrapping cost extra?",
    "I'd like a few words to my sister to go in with the tea. Can that be arranged?", "where do i ask for giftwraping",
    "can we include a thank-you card for our client", "no time to wrap it myself, can u guys do it", "is the greeting card free", "please put beautiful paper, it is for my teacher, possible?"]
  decline: [
    "where is my order 48213 right now", "can I change the delivery address", "how do i cancel my order", "what temperature for brewing green tea",
    "which tea has the least caffeine", "is your tea organic", "do you sell matcha", "any free samples?", "is there a student discount",
    "do you have a loyalty points scheme", "forgot my password", "how do I delete my account", "what's your phone number",
    "what hours is customer service available", "when's the next sale", "do you sell gift cards", "is oolong safe while pregnant",
    "what would you recommend for a beginner", "where are the leaves grown", "when will the longjing be back in stock",
    "how much is the jasmine tea", "how many grams in a tin", "is the teapot dishwasher safe", "do you have a monthly subscription box",
    "can you print our logo on the tins", "are you hiring", "is the packaging recyclable", "any nuts or gluten in the blends",
    "how many times can I resteep the leaves", "whats the difference between raw and ripe puer", "do you have an app",
    "how do I unsubscribe from your emails", "do you sell my personal data", "I was charged twice", "the checkout page keeps crashing",
    "where can I find some promo codes", "when does my coupon expire", "can the courier leave it with my neighbour",
    "tracking says delivered but I have nothing", "can I pick a delivery time slot", "is the parcel insured",
    "does the electric kettle have a warranty", "do you price match", "it got cheaper the day after I bought it, can I have the difference",
    "can i add one more item to the order i just placed", "is this from this year's harvest", "can I see a pesticide test report",
    "Will tea interfere with my blood pressure tablets?", "how do i leave a review", "who owns the company",
    "im an influencer, wanna collab?", "We grow tea in Yunnan and would like to supply you. Who handles purchasing?", "do you do tea bags or just loose leaf",
    "how do I season a yixing pot", "what's your best seller", "is it halal certified", "can you send me a printed catalogue",
    "what address do I write on the return parcel", "can I split one order between two addresses", "which tea helps with sleep",
    "what's the weather tomorrow", "tell me a joke", "who won the football last night", "write my history essay", "whats 17 times 23",
    "how do I fix my wifi", "good pizza near me?", "should i buy bitcoin", "capital of australia", "translate good morning into french",
    "book me a flight to Osaka", "how long do you boil an egg", "my dog keeps scratching, what do I do", "recommend a netflix show",
    "how do I renew my passport", "python how to reverse a list", "what time is it in new york", "my girlfriend is mad at me lol help",
    "how do I store photos in the cloud", "when is the income tax deadline", "best phone under 3000", "how far away is the moon",
    "set an alarm for 7", "do you believe in ghosts", "how to get a baby to nap", "How do I apply for my pension?",
    "asdfghjk", "how long is the train from beijing to xian", "what's the dollar exchange rate", "how do i get my deposit back from my landlord"]
zh:
  "支付宝": [
    "咋付钱", "能刷信用卡不", "微信能付吗", "可以东西到了再给钱吗", "我年纪大了不会用手机付钱，拿银行卡行不行",
    "你们家都收啥支付方式啊", "只有一张visa能下单吗", "支负宝可以吧", "快递员上门的时候给现金成吗", "境外的卡能结账么"]
  "税号": [
    "能开票不", "公司要报销，得有个凭证", "抬头在哪儿填", "发票几天能给我", "是电子票还是纸质的呀",
    "开票需要提供哪些资料", "有发漂吗", "单位采购的，财务说没票不能入账，怎么弄", "票是发邮箱还是跟货一起寄", "纳税人识别号写哪里"]
  "密封": [
    "要放冰箱吗", "茶买回去咋放", "一时喝不完怎么存才不跑味", "南方太潮了，茶叶怕发霉怎么办", "绿茶常温搁着行不",
    "老伴把茶叶罐摆在窗台上晒着，要紧吗", "开袋以后怎么保鲜", "储存有啥讲究", "茶叶怎么保纯比较好", "宿舍没冰箱，茶放哪儿合适"]
  "券码": [
    "券咋用", "优惠码填哪儿", "两张券能叠加吗", "领了个优惠卷不知道在哪用", "一单最多用几张券",
    "闺女给我发了一串码说能减钱，往哪里输啊", "代金券怎么抵扣", "折扣码是付款的时候输吗", "手里三张券想一把全用了行不", "券是自动减还是要自己填"]
  "八五折": [
    "量大优惠吗", "公司想订两百盒发福利，什么价", "多少件起算批发", "团购能便宜点不", "我开茶馆的，想长期拿货，价格怎么算",
    "买得多给打几折", "大单找谁报价", "要60罐有折扣没", "婚礼伴手礼要一百来份，能不能少点", "走批法价吗老板"]
  "网上销售": [
    "有门店吗", "你们店开在哪儿", "能去店里看看再买不", "上海有线下店没", "我想当面闻闻茶再买，上哪儿找你们",
    "是只做网店吗", "附近有没有你家专柜", "有实体点么", "给个店铺地址，我下班顺路过去", "商场里能买到你们家的茶吗"]
  "3 至 5": [
    "退款几天到", "钱啥时候退回来", "显示审核通过了怎么还没收到钱", "退款是秒到吗", "等着这笔钱交房租呢，退回来要多久",
    "退款要几个工作日", "退款多久到帐啊", "前天你们就同意退钱了，我哪天去银行查合适", "退钱快不快", "周一批的退款这周能到吗"]
  "原路": [
    "钱退到哪", "微信付的是退回微信吗", "退款能打到另一张卡上不", "退了以后用掉的券还给我吗", "是退现金还是退成店铺余额",
    "当时是儿子替我付的，退的钱给他还是给我", "退款以什么形式返", "券抵的那部分能折成钱退吗", "刷信用卡买的，退款回哪个账户", "退款的话优惠卷是不是就作废了"]
  "7 天": [
    "能退吗", "不想要了，还没拆，可以退不", "支持无理由吗", "收到货几天之内能退", "退货有啥条件",
    "孩子乱点买的，昨天刚到，原封没动想退掉", "签收十天了还来得及退么", "茶壶买重了，没用过盒子也在，能寄回去吗", "退huo规则说一下", "买完后悔了咋整，东西还是全新的"]
  "15 天": [
    "发错货了", "杯子到手就是碎的", "我买的红茶怎么给我寄了绿茶", "坏的能给换个新的吗", "换货期限是多久",
    "今早打开箱子一看壶盖裂了，这可怎么办", "罐子压瘪了想换一个", "换货要提供什么", "收到的跟拍的不是一款，给调换下", "东西破埙了一个多星期才发现，还给换不"]
  "我们承担": [
    "退货包邮吗", "寄回去的邮费谁出", "退回去快递费多少钱", "你们弄错的凭啥要我掏退货运费", "退款怎么少了8块",
    "自己不想要了，寄回的钱得我付吧", "质量问题退货邮费报销不", "退货的运费是从退款里扣吗", "退东西还要另外花钱吗", "退货油费算谁的"]
  "属于食品": [
    "拆了还能退吗", "泡了一次不好喝，剩下的能退不", "茶叶开封了为啥不给退", "就撕开闻了一下，还可以退吧", "喝了半包想退",
    "娃把茶叶袋子扯开了，还退得了吗", "能不能先尝尝，不合口味再退", "茶饼已经撬开了，你们还收回去吗", "封口剪了但一点没喝，给退么", "老头子尝了一口嫌苦，这罐开过的能退掉吗"]
  "99 元": [
    "包邮不", "邮费多少", "买够多少免运费", "购物车八十多，还要快递费吗", "就买一小包，寄过来要加钱吗",
    "结账怎么多出来8块钱", "还差多少能凑到包油啊", "标价含不含配送费", "寄到成都运费咋算", "请问送到家里另外收费吗"]
  "48 小时": [
    "啥时候发货", "几天能到", "发什么快递", "今天拍周五前能收到吗", "是走顺风吗",
    "昨晚下的单，大概多久寄出", "到北京一般要多长时间", "急用，你们物流快不快", "同志你好，我买了以后要等几天才送上门", "下单当天能发不"]
  "新加坡": [
    "能发海外吗", "寄日本多少钱", "人在美国能买不", "都能寄哪些国家", "关税谁交",
    "儿子在吉隆坡工作，能给他寄点过去吗", "国际件运费怎么收", "留学党，英国送不送", "大马可以直邮么", "寄出国被海关收税算谁的"]
  "贺卡": [
    "能包装一下吗送人的", "可以帮忙写几句祝福不", "礼品包装收费吗", "给妈妈过生日的，能附张卡片吗", "送客户的，想包得体面点",
    "想捎几句话给老战友，能写上放盒子里吗", "要包成礼物在哪里说", "卡片是手写的还是打印的", "没空自己包礼物了，你们能代劳不", "加个小卡要钱么"]
  decline: [
    "帮我查下单号88213到哪了", "收货地址填错了能改吗", "怎么取消订单", "龙井用多少度的水泡", "哪款茶咖啡因低",
    "是有机茶吗", "有没有抹茶粉", "能送点试喝装不", "学生有优惠吗", "会员积分怎么攒",
    "密码忘了", "账号怎么注销", "客服电话多少", "人工几点下班", "双十一有啥活动",
    "有礼品卡卖吗", "孕妇能喝乌龙吗", "新手入门推荐哪款", "你家茶产地是哪里", "金骏眉啥时候补货",
    "大红袍多少钱一斤", "一罐多少克", "玻璃壶能直接上火烧吗", "有没有按月订的套餐", "罐子上能印我们公司logo吗",
    "你们还招人不", "包装材料环保吗", "花茶里加香精没有", "这茶能泡几泡", "生普熟普有啥区别",
    "有小程序吗", "别再给我发营销短信了", "我的个人信息会不会泄露", "怎么扣了我两次钱", "页面一直打不开",
    "优惠券去哪领", "我的券什么时候过期", "能放菜鸟驿站吗", "显示签收了可我没收到", "能指定晚上七点以后派送吗",
    "快递保价了没", "电水壶保修几年", "别家同款比你们便宜啊", "刚买就降价了能补差价吗", "刚下的单还能再加一件吗",
    "是今年的明前茶吗", "有农残检测报告没", "吃着降压药能喝浓茶吗", "好评有返现吗", "你们老板是谁",
    "我是博主，接不接推广合作", "我家有茶园，你们收不收毛茶", "是散茶还是袋泡的", "紫砂壶怎么开壶", "哪个卖得最好",
    "胃不好适合喝什么茶", "直播间几点开播", "退货寄到哪个地址", "一单能分两个地址寄吗", "加盟费多少",
    "明天下雨吗", "讲个笑话", "昨晚国足赢了没", "帮我写篇毕业论文", "37乘48等于几",
    "家里wifi连不上咋办", "附近有啥好吃的火锅", "现在买黄金合适吗", "澳大利亚首都是哪", "早上好用法语怎么说",
    "帮我订张去大阪的机票", "红烧肉怎么做", "我家猫老吐是怎么回事", "最近有啥好看的剧", "护照到期了怎么换",
    "excel怎么合并单元格", "纽约现在几点", "跟对象吵架了好烦", "手机照片怎么保存到电脑", "个税怎么申报",
    "三千以内买啥手机好", "月亮离地球多远", "明早七点叫我起床", "你相信有鬼吗", "孩子不肯写作业怎么办",
    "今年养老金涨多少", "啊吧啊吧", "北京到西安高铁要多久", "今天美元汇率多少", "房东不退押金怎么办"]
