"""How people ask about goods in Chinese. `products.words` says what each entry is for."""

_THING = "[个款件双顶只把条台种]"
_AFTER_DUI = "|".join(f"(?<=对[^。.?!]{{{size}}})" for size in range(1, 25))  # a look back must have one width

CUES = {
    "sells": r"卖不卖|有卖|卖(?!多少|几|得|的最|完|光|家)|出售|[想要]买|买[一个点些]|求购|入手",
    "has": r"有没有|有木有|有无|有(?=.{1,24}(?:吗|么|嘛|没|不)\W*$)|有(?:什么|啥|哪些)|都有|找|看看|看一?下|推荐|搜"
    r"|来[一个点]",
    "wants": r"想要|需要|我要|要[一个]",
    "browse": r"卖(?:些|点)?(?:什么|啥)|有(?:什么|啥|哪些)(?:商品|产品|东西|品类)|[店家]里?都?有(?:什么|啥)\W*$",
    "more": r"还有(?:别的|其[他它]的?|吗|没有?|呢)|更多|换一批|别的款|其[他它]款",
    "refines": r"有没有|有.{1,12}[吗么]|呢\W*$|只要|换成|一?点的|一些的",
    "compare": r"对比|比较一?下|比较(?=.{1,40}[和与跟])|比一?[比下]|相比|区别|差别|差异|不同|不一样|哪.?更?好|\bvs\b",
    "how_to": r"怎么(?!卖|样)|怎样|如何|为什么|为啥",
    "advice": r"推荐|送人|送礼|礼物|挑",
    "than": r"比(?!较)",
    "which": rf"哪一?{_THING}|谁",
    "least_price": r"[最更]?(?:便宜|实惠|划算)|价[格钱位]?[最更]低|最低价",
    "most_price": r"[最更]贵|(?<![不贵])贵(?![不吗么])|价[格钱位]?[最更]高",
    "least_weight": r"[最更]轻|轻(?=一?[点些]|\W*$)",
    "most_weight": r"[最更]重",
    "least_capacity": r"(?:容量)?[最更]小|小(?=一[点些])",
    "most_capacity": r"(?:容量)?[最更]大|大(?=一[点些])",
    "than_these": r"更|一?[点些]",
    "price": r"多少钱|多钱|几块钱?|多少[元块]|[啥么]价[格钱位]?|价[格钱位]|售价|单价|怎么卖|卖多少钱?|贵不贵|贵吗",
    "stock": r"[有没缺现断无]货|库存|卖[完光]|售罄|还剩|还有(?:多少|几.)|还有(?=[吗么没]\W*$)",
    "comes_in": r"有(?=.{1,10}(?:吗|么|嘛|没|不)\W*$)|有没有",
    "overview": r"介绍|详情|详细|参数|说说|讲讲|了解|怎么样|咋样",
    "pronoun": rf"它们?|[这那]一?{_THING}|[这那]些|^这",
    "several": rf"它们|[这那]些|[这那]?[两几]{_THING}|俩|分别",
    "first_two": rf"前面?[两二2]{_THING}?",
    "first_three": rf"前面?[三3]{_THING}?",
    "between_picks": r"[和与跟比]|还是",
    "and_the": r" ?[和与跟] ?",
    "definite": rf"[这那]一?{_THING}?$",
    "aside_before": r"(?:适合|用来|用于|送给?|给)$",
    "aside_after": r"用?的|用|时",
    "owns": r"的",
    "without": r"(?:不想?要|(?<!是)不是|除了|别是|非|(?<!含)不含有?|(?<!带)不带|不加|不喜欢吃?"
    r"|不(?:能|可以|爱|肯)?[吃碰]|[吃用]不[了得]|不能用|受不了|讨厌|避开|(?<!有)无)$",
    "without_after": rf"(?<![不肤])(?=.{{0,2}}过敏)(?:{_AFTER_DUI})(?:[都也会很]|有点|严重)?过敏"
    r"|[都也]?(?:不耐受|不能吃(?=[,。.!]|$)|吃不了(?=[,。.!]|$))|除外|以外",
    "free_after": "",
    "nor": r"[和或、跟与及]|或者|,?(?:还有|以及)",
    "comma": "",
    "list_ends": r"。|的|[都也]",
    "allergen": r"[鸡鸭牛羊猪鱼]肉|[鸡鸭鱼虾]|三文鱼|金枪鱼|海鲜|鸡蛋|牛奶|乳制品|乳糖|谷物|麸质|小麦|玉米|大米|燕麦"
    r"|大豆|坚果|花生|芝麻|蜂蜜|咖啡因|酒精|香精|椰子|薰衣草|乳胶|橡胶|羊毛",
    "harm": r"(?<!不)过敏|不耐受|吐(?!司)|拉肚子|拉稀|腹泻|软便|痒|起疹|不舒服|难受|不消化|生病|忌口?|戒|不让|别[吃喂]",
    "liked": r"(?<!不)(?:喜欢吃?|爱吃|只吃|能吃|可以吃)(?:.{1,3}[和或、]){0,8}$",
    "liked_after": r"没问题|没事|可以|不过敏",
    "taken_back": r",?(?:但是?|可是|不过)(?:一?吃|会)",
    "bare": r"的|不要|不含|无|适合|用",
    "need": r"(?:用|买|吃|选)点?(?:什么|啥|哪[个款种])|有(?:什么|啥)(?:办法|东西|好|能|可以|适合)|的(?:东西|产品)"
    r"|有没有.{2,10}的\W*$|有.{2,10}的[吗么]",
    "own_case": r"^我",
    "owned": r"我家?的?$",
    "describes": r"用?的",
    "before_a_thing": rf"(?:一?{_THING})?$",
    "at_most": r"不超过|不要超过|别超过|不高于|低于|少于|小于|不到|最多|预算(?:是|在|只有|有)?",
    "at_most_after": r"[以之]?内|[以之]下|封顶|的?预算",
    "at_least": r"不低于|超过|高于|大于|至少|最少",
    "at_least_after": r"[以之]上|起",
    "around": r"大概|大约",
    "around_after": r"左右|上下|出头",
    "range_from": r"",
    "range_to": r"到|至",
    "amount": r"[一二两三四五六七八九十][零一二两三四五六七八九十百千万]{0,8}|[百千](?=[元块])"
    r"|\d+(?:\.\d+)?[百千万]\d?",
    "money": r"块钱?|[美欧]?元|人民币|美金|英镑",
    "other_unit": r"[天周年岁人码号度米寸点]|个|小时|分钟|厘米",
    "after_sale": r"订单|这单|[我才刚]买的|买了|收到|退[货款钱换了掉]|[能想要以]退|换货|取消|物流|到哪|坏了|破损|碎了"
    r"|裂了|少发|漏发|发错|投诉|催|还没[到发]",
    "service": r"发货|快递|包邮|运费|邮费|配送|送到|[能几天]到|寄|发票|开票|优惠|折扣|打折|活动|[惠物金]券|付款|支付"
    r"|分期|花呗|会员|积分|实体店|门店|客服|人工"
    r"|电话|营业|政策|保价|价保|赠品|包装|批发|有人|售后|保修|质保",
    "yes": r"是|有|有货|现货|支持|充足",
    "no": r"否|无|无货|缺货|没货|售罄|不支持",
    "free_of": r"(?:不含有?|不添加|无添加|无)([^\W\x00-\x7f]{1,8})",
    "denied": r"(?:不|非|无)(?:支持|可以?|能|是|适合)?[^\W\x00-\x7f]{2}",
    "length": r"\d ?(?:厘米|毫米|公分|米|英?寸)",
    "name_ends": "",
}

# For each kind of attribute: its label, what a column of it is called, and how it is asked for.
FACETS = {
    "colour": ("颜色", r"颜色(?:分类)?|色系|配色", r"颜色|[么啥些]色|配色"),
    "size": ("尺码", r"尺码|码数|鞋码|规格", r"尺码|码数|[么啥些大]码|规格|多大|大小"),
    "weight": ("重量", r"重量|净重|毛重|克重|净含量", r"重量|多重|多沉|重不重|[重沉]吗|净重|几斤|多少(?:克|斤|公斤)"),
    "material": ("材质", r"材质|材料|面料|成分", r"材质|材料|面料|[么啥]做的|料子|成分"),
    "capacity": ("容量", r"容量|容积|(?:适用)?人数", r"容量|容积|[能可]以?[装住睡]|多少毫?升|几升|多大"),
    "dimensions": ("尺寸", r"尺寸|长度|宽度|高度", r"尺寸|多[大长宽高](?!时间)|长度|宽度|高度|大小"),
    "brand": ("品牌", r"品牌|厂家|厂商", r"品牌|牌子|厂家"),
    "origin": ("产地", r"原?产地", r"产地|哪里?生?产|哪儿产"),
    "warranty": ("保修", r"保修期?|质保期?", r"保修|质保"),
}

FILLER = """请问 问题 请 问 问下 麻烦 谢谢 你好 您好 亲 老板 你们 你家 我们 咱们 店里 店 家 这里 这边 我 你 您 他 她
它 的 了 吗 呢 吧 啊 呀 哦 嘛 么 哈 嗯 是 在 有 没有 没 不 和 与 跟 或 或者 还是 还 也 都 就 很 再 给 帮 帮忙 把 想
要 买 看 能 可以 一下 下 一个 一款 一件 一双 一顶 一只 一把 一条 一台 一些 一点 几款 几个 个 款 件 双 顶 只 条 台 些
点 这 那 哪 哪些 哪个 哪款 什么 啥 怎么 多少 几 现在 目前 商品 产品 东西 款式 比较 最 更 好 好点 不错 合适 适合 用
用来 之间 里面 里 中 其中 第一 第二 第三 第四 第五 最后 两个 两款 不要 不是 除了 是不是 告诉 知道 码 号 色 一 来 比
各 那么 刚才 上面 左右 种 类 送 以及 为 到 去 时 准备 打算 有点
不含 含有 不带 不加 不喜欢 不能吃 不吃 无 对 过敏 除外 以外 办法"""

# A line's first word is the meaning, as the English pack names it.
COLOURS = """black, 黑色, 黑; white, 白色, 白; red, 红色, 红; blue, 蓝色, 蓝; green, 绿色, 绿; yellow, 黄色, 黄;
orange, 橙色, 橘色, 橙; purple, 紫色, 紫; pink, 粉色, 粉红色, 粉; brown, 棕色, 咖啡色, 褐色; grey, 灰色, 灰;
navy, 藏青色, 藏青, 藏蓝; beige, 米色; khaki, 卡其色, 卡其; gold, 金色; silver, 银色"""
SIZES = "s, 小码, 小号; m, 中码, 中号; l, 大码, 大号; xl, 加大码, 加大号"
QUALITIES = """waterproof, 防水; windproof, 防风; lightweight, 轻便, 轻量, 超轻; breathable, 透气;
foldable, 折叠, 可折叠; wireless, 无线; rechargeable, 可充电; organic, 有机; handmade, 手工; portable, 便携;
men, 男, 男士, 男款, 男式, 男生; women, 女, 女士, 女款, 女式, 女生; kid, 儿童, 小孩, 孩子, 童;
cotton, 棉, 纯棉, 全棉; wool, 羊毛; leather, 真皮, 皮革; silk, 真丝, 丝绸; linen, 亚麻; nylon, 尼龙;
polyester, 涤纶, 聚酯纤维; steel, 不锈钢; aluminium, 铝合金, 铝; titanium, 钛; glass, 玻璃; ceramic, 陶瓷;
porcelain, 瓷; clay, 紫砂; bamboo, 竹, 竹制, 竹子; wood, 木, 木质, 实木, 木头; plastic, 塑料; iron, 铁, 铸铁"""
GOODS = """clothing, 衣服, 服装, 服饰; jacket, 外套, 夹克; rain jacket, 雨衣, 冲锋衣; shirt, 衬衫, 衬衣;
t shirt, t恤, 短袖; sweater, 毛衣; hoodie, 卫衣; dress, 连衣裙; skirt, 裙子, 裙; trouser, 裤子, 裤; jean, 牛仔裤;
sock, 袜子, 袜; hat, 帽子, 帽; glove, 手套; scarf, 围巾; belt, 皮带, 腰带; underwear, 内衣; swimsuit, 泳衣;
shoe, 鞋子, 鞋; sneaker, 运动鞋; boot, 靴子, 靴; sandal, 凉鞋; slipper, 拖鞋; bag, 包包, 包; backpack, 背包, 双肩包;
suitcase, 行李箱, 拉杆箱; wallet, 钱包; umbrella, 雨伞, 伞; sunglass, 墨镜, 太阳镜; watch, 手表; necklace, 项链;
earring, 耳环; tent, 帐篷, 帐蓬; sleeping bag, 睡袋; stove, 炉子, 炉具, 炉; torch, 手电筒, 手电; headlamp, 头灯;
lantern, 营地灯; lamp, 灯; bottle, 水壶, 水瓶; flask, 保温杯; cup, 杯子, 水杯, 杯; teacup, 茶杯; teapot, 茶壶;
kettle, 烧水壶; tray, 托盘, 茶盘; bowl, 碗; plate, 盘子; pan, 锅; knife, 刀; tea, 茶叶, 茶; coffee, 咖啡;
wine, 红酒, 葡萄酒; beer, 啤酒; chocolate, 巧克力; snack, 零食; chair, 椅子, 椅; table, 桌子, 桌; desk, 书桌;
sofa, 沙发; bed, 床, 窝; mattress, 床垫; pillow, 枕头; blanket, 毯子; towel, 毛巾; rug, 地毯; curtain, 窗帘;
candle, 蜡烛; vase, 花瓶; phone, 手机; laptop, 笔记本电脑; computer, 电脑; tablet, 平板电脑, 平板; tv, 电视, 电视机;
camera, 相机; headphone, 耳机; speaker, 音箱, 音响; charger, 充电器; cable, 数据线; battery, 电池; keyboard, 键盘;
mouse, 鼠标; printer, 打印机; drone, 无人机; fridge, 冰箱; microwave, 微波炉; washing machine, 洗衣机;
blender, 搅拌机; fan, 风扇; bike, 自行车, 单车; skateboard, 滑板; kayak, 皮划艇; surfboard, 冲浪板; helmet, 头盔;
racket, 球拍;
ball, 球; guitar, 吉他; piano, 钢琴; toy, 玩具; book, 书; perfume, 香水; lipstick, 口红; shampoo, 洗发水;
soap, 香皂; toothbrush, 牙刷; nappy, 纸尿裤; pushchair, 婴儿车; car, 汽车; tyre, 轮胎; flower, 鲜花"""
ANIMALS = """dog, 狗, 狗狗, 犬, 狗子, 小狗; cat, 猫, 猫咪, 猫猫; bird, 鸟, 鹦鹉; rabbit, 兔, 兔子; hamster, 仓鼠;
horse, 马匹; reptile, 爬宠"""
# By trade, and then what things are made with and what they are for. English words here serve Chinese questions only.
SYNONYMS = """pet, 宠物;
treat, 零食; puppy, 幼犬; kitten, 幼猫, 小猫; food, 粮, 食品, 主粮, 食物; kibble, dry food, 干粮;
wet food, 湿粮; canned, tinned, 罐头; leash, 牵引绳, 狗绳, 狗链, 遛狗绳; collar, 项圈; harness, 胸背带, 胸背;
litter, 猫砂; litter box, litter tray, 猫砂盆; scratcher, 猫抓板, 抓板, 猫抓柱; cat tree, 猫爬架; catnip, 猫薄荷;
wand, teaser, 逗猫棒; carrier, 航空箱, 外出包; cage, crate, 笼子, 笼; aquarium, 鱼缸;
fountain, water dispenser, 饮水机, 饮水器; feeder, 喂食器; brush, comb, 梳子, 刷子, 梳, 刷; rope, 绳子, 绳;
skincare, skin care, 护肤品, 护肤; makeup, cosmetic, 彩妆, 化妆品; serum, essence, 精华, 精华液;
moisturizer, cream, 面霜, 保湿霜; lotion, 乳液, 身体乳; toner, 爽肤水, 化妆水; cleanser, 洗面奶, 洁面, 洁面乳;
sunscreen, 防晒霜, 防晒; mask, 面膜; eye cream, 眼霜; hand cream, 护手霜; balm, 唇膏, 润唇膏; mascara, 睫毛膏;
eyeliner, 眼线笔; eyeshadow, 眼影; foundation, 粉底, 粉底液; blush, 腮红; nail polish, 指甲油; conditioner, 护发素;
body wash, shower gel, 沐浴露; essential oil, 精油; razor, shaver, 剃须刀; toothpaste, 牙膏; hair dryer, 吹风机;
robe, 浴袍, 睡袍; pajama, 睡衣; vest, 背心, 马甲; short, 短裤; legging, 打底裤, 瑜伽裤; suit, blazer, 西装;
cardigan, 开衫; down jacket, puffer, 羽绒服; fleece, 抓绒, 抓绒衣; bra, 文胸; tie, 领带; heel, 高跟鞋;
handbag, 手提包; tote, 托特包; jewelry, 首饰, 饰品; ring, 戒指; bracelet, 手链, 手镯; accessory, 配件, 配饰;
furniture, 家具; shelf, rack, 架子, 置物架; cabinet, 柜子; stool, 凳子; mirror, 镜子; clock, 时钟, 挂钟, 闹钟;
sheet, 床单; duvet, quilt, 被子; cushion, 靠垫, 抱枕; mat, pad, 垫子, 垫; basket, 篮子, 收纳篮;
storage, 收纳; frame, 相框; poster, print, 海报; diffuser, 香薰; plant, 绿植, 植物; planter, 花盆; seed, 种子;
skillet, 平底锅, 煎锅; wok, 炒锅; pot, saucepan, 汤锅, 炖锅; oven, 烤箱; cutting board, chopping board, 砧板, 菜板;
spoon, 勺子, 勺; fork, 叉子; chopstick, 筷子; spatula, 锅铲; scissor, 剪刀; jar, canister, 罐子; apron, 围裙;
grinder, 磨豆机, 研磨器; scale, 秤; filter, 滤芯, 滤纸; vacuum, 吸尘器; humidifier, 加湿器; heater, 取暖器;
bulb, 灯泡; case, 保护壳, 壳; stand, holder, 支架; power bank, 充电宝, 移动电源; adapter, 转接头, 适配器;
monitor, 显示器; microphone, 麦克风, 话筒; router, 路由器; tripod, 三脚架; lens, 镜头; bluetooth, 蓝牙;
noise cancelling, 降噪; dumbbell, 哑铃; trekking pole, 登山杖; hammock, 吊床; goggle, 泳镜, 护目镜; pump, 打气筒;
lock, 锁; baby, infant, 婴儿, 宝宝; dummy, 安抚奶嘴, 奶嘴; bib, 围兜; cot, 婴儿床; wipe, 湿巾; doll, 娃娃, 玩偶;
plush, 毛绒; puzzle, 拼图, 益智; block, 积木; notebook, journal, 本子, 记事本; pencil, 铅笔; sticker, 贴纸;
cookie, 饼干; candy, 糖果; cake, 蛋糕; bread, 面包; noodle, 面条; sauce, 酱; jam, 果酱; juice, 果汁; bean, 豆;
vitamin, 维生素; supplement, 保健品, 补剂; protein, 蛋白, 蛋白质; chicken, 鸡肉; beef, 牛肉; pork, 猪肉;
lamb, 羊肉; duck, 鸭肉, 鸭子; fish, 鱼, 鱼肉; salmon, 三文鱼; tuna, 金枪鱼, 吞拿鱼; egg, 鸡蛋;
milk, dairy, 牛奶, 乳制品; grain, 谷物, 谷; gluten, 麸质; wheat, 小麦; rice, 大米; oat, oatmeal, 燕麦; soy, 大豆;
nut, 坚果; peanut, 花生; sugar, 糖; honey, 蜂蜜; caffeine, 咖啡因; alcohol, 酒精; fragrance, 香精, 香味, 香料;
coconut, 椰子; lavender, 薰衣草; rose, 玫瑰; mint, 薄荷; lemon, 柠檬; vanilla, 香草; rubber, 橡胶; silicone, 硅胶;
latex, 乳胶; memory foam, 记忆棉; cashmere, 羊绒; vegan, 纯素; natural, 天然; gift, 礼物, 礼品, 送礼, 送人;
skin, 皮肤, 肌肤; face, facial, 脸, 面部; hair, 头发; lip, 嘴唇; eye, 眼睛, 眼部; teeth, tooth, dental, 牙齿, 洁齿;
stomach, digestion, 肠胃, 消化; joint, 关节; sensitive, 敏感, 敏感肌; dry, 干燥, 干皮, 干性;
oily, 油皮, 油性, 出油; hydrating, moisturizing, 保湿, 补水; brightening, 美白, 提亮; acne, 痘痘, 祛痘, 长痘;
wrinkle, 皱纹, 抗皱; blackhead, 黑头; pore, 毛孔; dandruff, 头屑, 头皮屑, 去屑; itch, itchy, 痒, 瘙痒, 止痒;
odor, 异味, 除臭; breath, 口臭; shedding, 掉毛; hairball, 毛球, 化毛; flea, 跳蚤; chew, chewer, 咬, 耐咬, 啃咬, 啃;
teething, 磨牙; training, 训练; anxious, 焦虑; senior, 老年, 老人; sleep, 睡眠, 助眠, 失眠; warm, 保暖, 怕冷;
quiet, silent, 静音; durable, 耐用, 结实; soft, 柔软; washable, 可水洗, 水洗, 机洗; dishwasher, 洗碗机;
reflective, 反光; adjustable, 可调节; beginner, 新手, 入门; travel, 旅行, 出差; camping, 露营; hiking, 徒步, 登山;
running, 跑步; yoga, 瑜伽; swimming, 游泳; cycling, 骑行; office, 办公, 办公室; kitchen, 厨房; winter, 冬天, 冬季;
summer, 夏天, 夏季"""
TRIMS = "升级版, 经典款, 加强版, 新款, 男款, 女款"
PARTS = "钉, 杆, 地布, 壳, 膜, 保护套, 盖, 滤芯, 支架, 配件, 鞋带, 鞋垫"
COUNTS = {"单": 1, "一": 1, "双": 2, "两": 2, "二": 2, "三": 3, "四": 4, "五": 5, "六": 6, "八": 8}
UNITS = {"p": "个?人", "l": "升", "ml": "毫升", "kg": "公斤|千克", "g": "克", "jin": "斤", "cm": "厘米"}
