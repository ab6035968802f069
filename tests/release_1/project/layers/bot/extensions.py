"""Actions written in Python. To call your shop's HTTP API instead, name it under `backends` in bot.yaml."""

from xiaoer import ActionContext, ActionError, action

_SAMPLE_ORDERS = {
    "A1001": {"en": "on its way", "zh": "已发货"},
    "A1002": {"en": "being packed", "zh": "正在打包"},
}


# Anyone may look up these samples. For real orders, return `customer_id` and write `@action(owner="customer_id")`.
@action(owner=None)
def get_order(context: ActionContext, order_id: str) -> dict[str, str]:
    """Looks up one order."""
    if order_id not in _SAMPLE_ORDERS:
        raise ActionError("not_found")
    status = _SAMPLE_ORDERS[order_id]
    return {"id": order_id, "status": status.get(context.language, status["en"])}
