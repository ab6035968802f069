"""Made-up catalogues of any size, and questions about them with their right answers. The wordings are model-written."""

import csv
import random
from dataclasses import dataclass, field
from itertools import product as every

SHOPS = {
    "en": {
        "headers": ["id", "name", "category", "description", "price", "stock", "colour", "size", "weight", "material"],
        "kinds": [("rain jacket", "Jackets", 1), ("fleece jacket", "Jackets", 1), ("tent", "Tents", 0),
                  ("tent peg", "Accessories", 0), ("sleeping bag", "Sleep", 0), ("backpack", "Packs", 0),
                  ("hiking boot", "Footwear", 1), ("headlamp", "Lighting", 0), ("camp stove", "Cooking", 0),
                  ("water bottle", "Cooking", 0), ("trekking pole", "Accessories", 0), ("laptop sleeve", "Packs", 0),
                  ("hammock", "Sleep", 0), ("wool sock", "Footwear", 1), ("camp chair", "Furniture", 0),
                  ("dry sack", "Packs", 0)],
        "lines": ["Ridge", "Alder", "Summit", "Kestrel", "Fjord", "Tundra", "Juniper", "Basalt", "Osprey", "Cirrus"],
        "models": ["Trail", "Scout", "Venture", "Nomad", "Pioneer", "Drift"],
        "colours": ["blue", "red", "green", "black", "grey", "orange"],
        "materials": ["nylon", "polyester", "canvas", "aluminium"],
        "about": "A dependable {kind} for weekends away.",
        "unsold": ["kayaks", "laptops", "fishing rods", "guitars", "dog food", "snowboards", "perfume",
            "coffee grinders",
                   "tennis shoes", "tent heaters", "bicycles", "binoculars"],
        "find": ["do you have a {colour} {kind} under {limit}?", "a {colour} {kind} under {limit}",
                 "I'm looking for {colour} {kind}s, no more than ${limit}", "show me {kind}s in {colour} below {limit}",
                 "hi, need a {kind}, {colour} if possible, budget is {limit}",
                 "any {colour} {kind}s for {limit} or less"],
        "cheapest": ["what's your cheapest {kind}?", "cheapest {kind}", "which {kind} costs the least",
                     "I want the least expensive {kind} you have", "whats the lowest priced {kind} u sell"],
        "by name": ["how heavy is the {name}?", "what does the {name} weigh", "{name} weight",
            "weight of {lower} please"],
        "list": "show me your {kind}s",
        "by reference": ["how heavy is the second one", "what does the 2nd one weigh?", "and the weight of number 2?",
                         "second one, how much does it weigh"],
        "stock": ["is the {name} in stock in {colour}, size {size}?", "do you have the {name} in {colour} {size}",
                  "any {colour} {lower} left in {size}?", "is {name} available in size {size} in {colour}"],
        "sold out": "sold out",
        "compare": ["compare the {name} and the {other}", "{name} vs {other}", "which is better, {name} or {other}?",
                    "what's the difference between {lower} and {other}"],
        "not sold": ["do you sell {kind}?", "do you have any {kind}", "I'm looking for {kind}",
            "can I buy {kind} here"],
    },
    "zh": {
        "headers": ["商品编号", "商品名称", "分类", "描述", "价格", "库存", "颜色", "尺码", "重量", "材质"],
        "kinds": [("冲锋衣", "服装", 1), ("抓绒衣", "服装", 1), ("帐篷", "露营", 0), ("帐篷地钉", "配件", 0), ("睡袋",
            "露营", 0),
                  ("登山包", "箱包", 0), ("徒步鞋", "鞋袜", 1), ("头灯", "照明", 0), ("卡式炉", "炊具", 0), ("保温杯",
                  "炊具", 0),
                  ("登山杖", "配件", 0), ("电脑包", "箱包", 0), ("吊床", "露营", 0), ("羊毛袜", "鞋袜", 1), ("折叠椅",
                  "家具", 0),
                  ("防潮垫", "露营", 0)],
        "lines": ["山岚", "云杉", "北辰", "远行", "青岩", "牧野", "星河", "雪线", "长风", "大川"],
        "models": ["探路", "轻羽", "磐石", "逐日", "听雨", "凌峰"],
        "colours": ["蓝色", "红色", "绿色", "黑色", "灰色", "橙色"],
        "materials": ["尼龙", "涤纶", "帆布", "铝合金"],
        "about": "适合周末出行的{kind}。",
        "unsold": ["皮划艇", "电脑", "鱼竿", "吉他", "狗粮", "滑雪板", "香水", "咖啡机", "网球鞋", "帐篷取暖器",
            "自行车", "望远镜"],
        "find": ["有没有{limit}以内的{colour}{kind}", "{spoken}以内的{colour}{kind}",
            "想买个{colour}的{kind}，预算{limit}",
                 "{kind}有{colour}的吗 不超过{limit}块", "帮我找一下{limit}元以下的{colour}{kind}",
                 "{colour}{kind} {spoken}块以下"],
        "cheapest": ["最便宜的{kind}是哪个", "{kind}哪款最便宜", "你们家最便宜的{kind}多少钱", "价格最低的{kind}",
            "给我来个最便宜的{kind}"],
        "by name": ["{name}多重", "{name}的重量是多少？", "请问{name}有多重啊", "{name}重不重"],
        "list": "有哪些{kind}",
        "by reference": ["第二个多重", "第2款重量多少", "第二个有多重啊", "那第二款呢，多重"],
        "stock": ["{name}{colour}{size}码有货吗", "{name}有{colour}{size}码的吗", "{colour}的{name} {size}码还有没有",
            "{name} {size} {colour} 库存多少"],
        "sold out": "缺货",
        "compare": ["{name}和{other}有什么区别", "对比一下{name}和{other}", "{name}跟{other}哪个好",
            "{name}与{other}比较一下"],
        "not sold": ["你们卖{kind}吗", "有没有{kind}", "我想买{kind}", "有{kind}吗"],
    },
}  # fmt: skip
_LIMITS = {150: "一百五", 200: "两百", 300: "三百", 450: "四百五"}


@dataclass
class Item:
    id: str
    name: str
    kind: str
    category: str
    price: int
    grams: int
    material: str
    stock: dict  # by colour and size

    def has(self, colour):
        return any(each == colour for each, _ in self.stock)


@dataclass
class Question:
    skill: str
    turns: list
    is_right: object = field(repr=False)  # given each turn's (text, ids of the cards)


def items(language, count, seed=0):
    shop, chance = SHOPS[language], random.Random(seed)
    named = list(every(shop["lines"], shop["models"], shop["kinds"]))
    chance.shuffle(named)
    for number in range(count):
        line, model, (kind, category, has_sizes) = named[number % len(named)]
        series = f"X{number // len(named)}" if count > len(named) else ""
        name = (
            " ".join(filter(None, [line, model, series, kind.title()]))
            if language == "en"
            else line + model + series + kind
        )
        variants = every(chance.sample(shop["colours"], 2), "SML" if has_sizes else [""])
        stock = {variant: chance.choice([0, *range(11, 15)]) for variant in variants}
        price, grams = chance.randrange(40, 600), chance.randrange(1000, 3000)
        yield Item(f"P{number:05}", name, kind, category, price, grams, chance.choice(shop["materials"]), stock)


def write(path, language, stocked):
    shop = SHOPS[language]
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        out = csv.writer(file)
        out.writerow(shop["headers"])
        for item in stocked:
            shared = [item.id, item.name, item.category, shop["about"].format(kind=item.kind), item.price]
            out.writerows(
                [*shared, left, *variant, f"{item.grams} g", item.material] for variant, left in item.stock.items()
            )


def questions(language, stocked, each, seed=0):
    shop, chance = SHOPS[language], random.Random(seed)
    by_id = {item.id: item for item in stocked}
    for number in range(each):
        item, other = chance.sample(stocked, 2)
        sized = chance.choice([item for item in stocked if len(item.stock) > 2])
        for skill, about in [*((name, item) for name in _SKILLS if name != "stock"), ("stock", sized)]:
            (colour, size), limit = chance.choice(list(about.stock)), chance.choice(list(_LIMITS))
            values = {"kind": about.kind, "name": about.name, "lower": about.name.lower(), "other": other.name,
                      "colour": colour, "size": size, "limit": limit, "spoken": _LIMITS[limit]}  # fmt: skip
            if skill == "not sold":
                values["kind"] = chance.choice(shop["unsold"])
            turns = [shop["list"]] * (skill == "by reference") + [shop[skill][number % len(shop[skill])]]
            check = _SKILLS[skill](shop=shop, by_id=by_id, item=about, rival=other, **values)
            yield Question(skill, [turn.format(**values) for turn in turns], check)


def _find(by_id, kind, colour, limit, **_):
    right = {key for key, item in by_id.items() if item.kind == kind and item.has(colour) and item.price <= limit}
    return lambda reply: set(reply[1]) <= right and len(reply[1]) == min(5, len(right))


def _cheapest(by_id, kind, **_):
    lowest = min(item.price for item in by_id.values() if item.kind == kind and any(item.stock.values()))
    return lambda reply: bool(reply[1]) and (by_id[reply[1][0]].kind, by_id[reply[1][0]].price) == (kind, lowest)


def _stock(shop, item, colour, size, **_):
    left = item.stock[colour, size]
    others = {str(count) for count in item.stock.values() if count not in (0, left)}
    said = str(left) if left else shop["sold out"]
    return lambda reply: said in reply[0] and not any(count in reply[0] for count in others)


def _by_reference(by_id, **_):
    return lambda shown, reply: len(shown[1]) > 1 and f"{by_id[shown[1][1]].grams} g" in reply[0]


def _compare(item, rival, **_):
    facts = [str(fact) for each in (item, rival) for fact in (each.name, each.price, each.grams)]
    return lambda reply: all(fact in reply[0] for fact in facts)


_SKILLS = {
    "find": _find,
    "cheapest": _cheapest,
    "by name": lambda item, **_: lambda reply: f"{item.grams} g" in reply[0],
    "by reference": _by_reference,
    "stock": _stock,
    "compare": _compare,
    "not sold": lambda **_: lambda reply: not reply[1] and ("don't" in reply[0] or "没有" in reply[0]),
}  # fmt: skip
