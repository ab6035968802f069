"""Words of the shop trade that mean alike. The encoder knows few of them across languages, and BM25 knows none."""

# A line's first word names its meaning. A compound is on the line of each part: 运费 is shipping and a fee.
_LINES = """
shipping, ship, deliver, delivery, dispatch, postage, freight, send out
shipping, 配送, 发货, 送货, 邮寄, 运送, 寄, 运费, 邮费, 包邮, 快递费
fee, cost, charge, price, postage, how much is, how much does, expensive, 费, 价格, 价钱, 售价, 多少钱, 包邮, 贵
free, no charge, 免费, 包邮, 免邮, 免运费, 不要钱
courier, carrier, logistics, 快递, 物流, 承运
arrive, arrival, reach, receive, 送到, 送达, 到货, 收到, 签收, 能到, 到账
duration, how long, how many days, how soon, how fast, how quickly, days, hours, weeks
duration, 多久, 几天, 多长时间, 多少天, 天内, 工作日, 小时, 时效
express, expedited, urgent, rush, overnight, next day, 加急, 次日达, 当日达, 特快
abroad, overseas, international, other countries, worldwide, 国外, 海外, 国际, 境外, 跨境, 外国
customs, duty, import tax, tariff, 关税, 海关, 清关
track, tracking, 跟踪, 追踪, 单号
parcel, package, 包裹, 快件
pickup, pick up, collect, 自提, 自取, 取件
address, 地址
return, send back, sent back, it back, them back, take back, taken back, 退货, 退回, 退换, 能退, 可以退, 寄回, 无理由
unwanted, any reason, change my mind, changed my mind, change of mind, 无理由, 不喜欢, 不满意, 不合适, 不想要
refund, money back, money is back, reimburse, 退款, 退钱, 返还
exchange, swap, replace, replacement, 换货, 退换, 更换, 调换, 能换, 可以换, 给换, 换新
cancel, cancellation, 取消, 撤销
change, modify, edit, amend, update, 修改, 更改, 改
damaged, broken, faulty, defective, defect, cracked, 破损, 损坏, 坏, 碎, 瑕疵, 故障, 质量问题
wrong, incorrect, mistake, 发错, 错发, 错误
lost, missing, 丢, 遗失, 漏发, 少发
opened, unsealed, 拆封, 拆开, 开封
warranty, guarantee, 保修, 质保, 三包
repair, fix, 维修, 修理
policy, rule, terms, 政策, 规则, 规定, 条款
pay, paid, payment, 付款, 支付, 付钱, 结账
cash on delivery, cod, 货到付款, 到付
bank card, credit card, debit card, visa, mastercard, amex, unionpay, 银联, 信用卡, 银行卡, 借记卡, 万事达, 刷卡
alipay, 支付宝
wechat, weixin, 微信
instalment, installment, 分期, 花呗
checkout, 结算, 下单
invoice, receipt, fapiao, 发票, 开票, 收据, 专票, 普票
tax, vat, 税
coupon, voucher, promo code, discount code, promotion code, 券, 优惠码, 折扣码
discount, sale, promotion, cheaper, 折扣, 打折, 优惠, 促销, 便宜
wholesale, bulk, 批发, 团购, 批量, 大量, 量大
member, membership, loyalty, vip, 会员
points, reward, 积分
gift, present, 礼品, 礼物, 送人, 送礼, 赠品
gift card, gift certificate, 礼品卡
wrap, packaging, box, 包装, 礼盒
order, purchase, 订单
preorder, pre order, 预售, 预订, 预定
stock, available, availability, sold out, restock, 库存, 有货, 缺货, 现货, 补货, 售罄
size, sizing, dimension, measurement, 尺码, 尺寸, 大小, 码数, 偏大, 偏小
colour, color, 颜色
material, fabric, made of, made from, 材质, 材料, 面料
ingredient, 成分, 配料
genuine, authentic, fake, counterfeit, 正品, 假货, 真假
wash, clean, launder, 洗, 清洁
storage, store, keep fresh, 保存, 存放, 储存, 保鲜
expiry, expire, shelf life, best before, valid, 保质期, 过期, 有效期
install, installation, assemble, assembly, set up, 安装, 组装
customise, customize, custom made, personalise, personalize, engrave, 定制, 刻字
sample, trial, 样品, 试用, 小样
physical store, real store, retail store, showroom, in person, visit, 实体店, 门店, 线下
opening hours, business hours, 营业时间, 上班, 下班, 工作时间
weekend, saturday, sunday, 周末, 周六, 周日
holiday, 节假日, 假期, 放假
contact, customer service, 联系, 客服
phone, telephone, hotline, 电话, 热线, 手机号
email, e mail, 邮箱, 邮件
account, 账户, 账号, 帐号
password, 密码
login, log in, sign in, 登录, 登陆
register, sign up, 注册
delete, remove, 删除, 注销
privacy, personal data, personal information, 隐私, 个人信息
complaint, complain, 投诉
"""


def _meanings() -> dict[str, list[str]]:
    meanings: dict[str, list[str]] = {}
    for words in (line.split(", ") for line in _LINES.strip().splitlines()):
        for word in words:
            if words[0] not in meanings.setdefault(word, []):
                meanings[word].append(words[0])
    return meanings


MEANINGS = _meanings()
