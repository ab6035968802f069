"""What shoppers write about. Each language pack's topics.yaml has examples, and says where one topic ends."""

from difflib import get_close_matches
from typing import Annotated

from pydantic import AfterValidator, Field

NO_TOPIC = "other"
# For a topic that may be asked of one order or in general: the topic that has the general rule.
RULES_OF = {
    "return_item": "return_policy",
    "exchange": "return_policy",
    "refund": "refund_status",
    "delivery_time": "shipping_options",
    "dispatch_time": "shipping_options",
    "track_parcel": "shipping_options",
}
ABOUT_GOODS = {"product_details", "stock", "recommend", "size_advice", "how_to_use"}
ABOUT_THE_SHOP = {
    "account", "coupon_problem", "how_to_order", "membership", "payment_methods", "promotions", "return_policy",
    "shipping_fee", "site_problem", "store_info",
}  # fmt: skip
ABOUT_AN_ORDER = {
    "cancel_order", "change_address", "change_order", "exchange", "faulty_item", "missing_item", "not_received",
    "order_status", "refund", "return_item", "return_status", "track_parcel",
}  # fmt: skip
TITLES = {
    "account": {"en": "My account", "zh": "账户问题"},
    "authenticity": {"en": "Is it genuine?", "zh": "正品保障"},
    "cancel_order": {"en": "Cancel an order", "zh": "取消订单"},
    "change_address": {"en": "Change the address", "zh": "修改地址"},
    "change_delivery": {"en": "Reschedule delivery", "zh": "改配送时间"},
    "change_order": {"en": "Change an order", "zh": "修改订单"},
    "complaint": {"en": "Make a complaint", "zh": "投诉"},
    "coupon_problem": {"en": "Coupon problem", "zh": "优惠券问题"},
    "delivery_time": {"en": "When will it arrive?", "zh": "送达时间"},
    "dispatch_time": {"en": "When will it ship?", "zh": "发货时间"},
    "exchange": {"en": "Exchange an item", "zh": "申请换货"},
    "faulty_item": {"en": "Damaged or faulty item", "zh": "商品有问题"},
    "how_to_order": {"en": "How to order", "zh": "如何下单"},
    "how_to_use": {"en": "How to use it", "zh": "使用方法"},
    "installation": {"en": "Installation", "zh": "安装服务"},
    "invoice": {"en": "Invoice or receipt", "zh": "发票"},
    "membership": {"en": "Membership and points", "zh": "会员积分"},
    "missing_item": {"en": "Missing or wrong item", "zh": "少发错发"},
    "not_received": {"en": "Parcel not received", "zh": "没收到货"},
    "order_status": {"en": "Check an order", "zh": "查订单"},
    "payment_methods": {"en": "Ways to pay", "zh": "支付方式"},
    "payment_problem": {"en": "Payment problem", "zh": "支付问题"},
    "price_protection": {"en": "Price protection", "zh": "价格保护"},
    "product_details": {"en": "About a product", "zh": "商品咨询"},
    "promotions": {"en": "Offers and prices", "zh": "优惠活动"},
    "recommend": {"en": "Help me choose", "zh": "选购推荐"},
    "refund": {"en": "Ask for a refund", "zh": "申请退款"},
    "refund_status": {"en": "Where is my refund?", "zh": "退款进度"},
    "return_item": {"en": "Return an item", "zh": "申请退货"},
    "return_policy": {"en": "Return policy", "zh": "退换政策"},
    "return_status": {"en": "Check a return", "zh": "售后进度"},
    "review": {"en": "Reviews and praise", "zh": "评价反馈"},
    "shipping_fee": {"en": "Shipping cost", "zh": "运费"},
    "shipping_options": {"en": "Delivery options", "zh": "配送方式"},
    "site_problem": {"en": "Site or app problem", "zh": "页面故障"},
    "size_advice": {"en": "Find my size", "zh": "尺码建议"},
    "stock": {"en": "Is it in stock?", "zh": "库存到货"},
    "store_info": {"en": "About the shop", "zh": "店铺信息"},
    "track_parcel": {"en": "Track a parcel", "zh": "查物流"},
    "warranty": {"en": "Warranty and repair", "zh": "保修维修"},
}


def _is_known(name: str) -> str:
    if name not in TITLES:
        close = get_close_matches(name, TITLES, 1)
        raise ValueError(
            f"no topic is called `{name}`; "
            + (f"the nearest is `{close[0]}`" if close else f"there are {', '.join(TITLES)}")
        )
    return name


Topic = Annotated[str, AfterValidator(_is_known), Field(json_schema_extra={"enum": list(TITLES)})]
