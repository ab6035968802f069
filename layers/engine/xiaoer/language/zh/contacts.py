"""Names of people, and postal addresses, without the chat around them."""

import re
from collections.abc import Iterator
from datetime import date

from xiaoer.base.text import HAN
from xiaoer.language.spans import Span

_REGION = r"省|自治区|(?<![超上])市|(?<![地误])区|县|镇|乡|村|街道"
_ROAD = r"(?<![走迷原线网思套])路|街|大道|巷|弄|胡同|小区|花园|大厦|广场|公寓|中心|大学|学院|园区|家园|苑"
_DOOR = r"[\da-z一二三四五六七八九十] ?(?:号楼|号院|号|栋|幢|座|单元|楼|层|室)"
_MARK = re.compile(f"{_REGION}|{_ROAD}|{_DOOR}")
_PIECE = re.compile(rf"[{HAN}a-z\d#()-]+")
_GAP = re.compile(r"[ ,\n]{1,3}(?:(?:详细地址|所在地区|街道地址|门牌号) ?: ?)?")
_LEAD = re.compile(
    r".*(?:[寄送发改换搬填写][到往至成去为在给]|地址(?:就?是|为|改|换|写|填)?|应该是|我?住在?|我家?在|改寄|就是"
    r"|那就|不对)"
    r"|(?:[是寄送写填用就嗯那]|还是|麻烦|请|帮我)+"
)
_TAIL = re.compile(
    r"(?:就行|就好|就可以|就是|即可|谢谢|麻烦|这个|那个|这里|那里|那边|这边|可以|行吗|行不|好吗|能|不要|不是"
    r"|收件人|收货人|联系|电话|手机|然后|顺便|[吧啊呀哈哦呢啦了吗]).*"
)

# The commonest family names, which cover nearly everybody.
_FAMILY = (
    "欧阳|司马|上官|诸葛|东方|皇甫|尉迟|公孙|慕容|司徒|令狐|夏侯|端木|宇文|长孙|"
    "[王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕"
    "丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付傅方白邹孟熊秦邱江尹薛闫阎段雷侯龙史陶黎贺顾毛郝龚邵万钱严"
    "覃武戴莫孔向汤常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申欧耿关兰焦俞左柳甘祝包宁尚符舒"
    "阮柯纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤阳时穆农司卓古"
    "吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟应臧闵苟邬边卞姬师和仇栾隋商刁沙荣巫寇"
    "桑郎甄丛仲虞敖巩明佘池查麻苑迟邝官封谈匡鞠惠荆乐冀郁胥南班储原栗燕楚鄢劳谌奚皮粟冼蔺楼盘满闻位厉"
    "伊仝区郜海阚花权强帅屠豆朴盖练廉禹井祖漆巴丰支卿国狄平计索宣晋相初门云容敬来扈晁芮都普阙浦戈伏鹿"
    "薄邸雍辜羊乌母裘亓修邰赫杭况那宿鲜印逯隆茹诸战慕危玉银亢嵇公哈湛宾戎勾茅利居揭干但尉冶斯元束檀衣"
    "信展阴昝智幸奉植衡富尧闭由萧赖洪]"
)
_SURE = (
    r"(?:我|本人)?(?:叫做?|名字(?:是|叫|写|填|改[成为]|:)|姓名(?:是|写|填|改[成为]|:| )?|(?:收[件货]|联系)人(?:是"
    r"|叫|写|填|改[成为]|:| )?)[ :]*"
)
_NAME_LEAD = re.compile(
    r"(?:嗯+|哦|那|就|还是|应该|是|我是|我姓|免贵姓|姓|写|填|用|留|登记|改[成为]|换成|麻烦|请|帮我|给|找|的话|上)*"
)
_NAME_TAIL = r"(?=$|[^{HAN}]|就行|就好|就可以|即可|谢谢|收$|电话|手机|的名字|[吧啊呀哈哦呢啦了])".replace("{HAN}", HAN)
_NAME = re.compile(rf"(?:{_FAMILY})[{HAN}]{{1,2}}?{_NAME_TAIL}")
_ANY_NAME = re.compile(rf"[{HAN}·]{{2,10}}?{_NAME_TAIL}")
_NO_NAME = re.compile(
    r"[的了吗呢吧么啥我你他她不没别这哪]|谢谢|名字|真名|随便|都行|都可|等等|等下|稍等|明天|明白|马上|时间|方便"
    r"|地址|电话|快递|全部|应该|什么|怎么|那个|那就|公司|包邮|查询|单号|关于|管用|商品|商家|来个|麻烦|万一|高兴"
    r"|哈哈|付款|路上|门口|房间|信息|平台|成功|和|查|都|先$"
)


def addresses(text: str, today: date) -> Iterator[Span]:
    """Pieces between spaces and commas are joined while each is like a part of an address."""
    if not _MARK.search(text):
        return
    pieces, taken = list(_PIECE.finditer(text)), 0
    for piece in pieces:
        first = _MARK.search(piece[0])
        if first is None or piece.start() < taken:
            continue
        lead = _LEAD.match(piece[0], 0, max(first.start() - 1, 0))
        start = piece.start() + (lead.end() if lead else 0)
        taken = end = _end_of_address(text, start, piece.start() + first.end())
        kinds = [bool(re.search(marks, text[start:end])) for marks in (_REGION, _ROAD, rf"{_DOOR}|\d$")]
        if sum(kinds) >= 2 and end - start >= 6 and not re.match(r"[\d这那]", text[start:]):
            yield Span("address", start, end)


def _end_of_address(text: str, start: int, marked: int) -> int:
    end = start
    for _ in range(10):
        piece = _PIECE.match(text, start)
        if piece is None or (
            end < start
            and not (_MARK.search(piece[0]) or re.fullmatch(r"[\d-]{1,6}(?:[号室楼栋].*|吧)?|号.*", piece[0]))
        ):
            break
        if tail := _TAIL.search(text, max(marked, start), piece.end()):
            return tail.start() if tail.start() > start else end
        end = piece.end()
        gap = _GAP.match(text, end)
        if gap is None:
            break
        start = gap.end()
    return end


def names(text: str, cased: str) -> Iterator[Span]:
    """Each with how sure it is: `sure` after 我叫, and else only `if_asked`."""
    for cue in re.finditer(_SURE, text):
        name = _NAME.match(text, cue.end()) or _ANY_NAME.match(text, cue.end())
        is_about_a_person = cue[0].strip() not in ("叫", "叫做") or (name and name.re is _NAME and not cue.start())
        if name and is_about_a_person and not _NO_NAME.search(name[0]):
            yield Span("name", *name.span(), unit="sure")
    for piece in re.finditer(rf"[{HAN}]+", text):
        lead = _NAME_LEAD.match(text, piece.start())
        starts = dict.fromkeys([lead.end() if lead else piece.start(), piece.start()])
        name = next(filter(None, (_NAME.match(text, start) for start in starts)), None)
        if name and not _NO_NAME.search(name[0]):
            yield Span("name", *name.span(), unit="if_asked" if name.start() > piece.start() else "bare")
