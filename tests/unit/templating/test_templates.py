from decimal import Decimal

import pytest

from xiaoer.templating.templates import TemplateFault, render, render_value

SCOPE = {"order": {"items": [1, 2], "total": Decimal("19.90"), "code": "007"}, "text": "{{ 7*7 }}"}


@pytest.mark.parametrize(
    ("template", "value"),
    [
        ("{{ order.items }}", [1, 2]),
        ("{{ order.code }}", "007"),
        ("{{ order.total * 0.1 }}", Decimal("1.990")),
        ("{{ (order.total / 3) | round(2) }}", Decimal("6.63")),
        ("{{ 0.1 + 0.2 == 0.3 }}", True),
        ("{{ order.total }} in {{ order.items | length }}", "19.90 in 2"),
        ("<{{ text }}>", "<{{ 7*7 }}>"),
    ],
)
def test_values_keep_their_type_and_exactness(template, value):
    assert repr(render_value(template, SCOPE)) == repr(value)


@pytest.mark.parametrize(
    "template", ["{{ nothing }}", "{{ [order.nothing] }}", "{{ text.__class__ }}", "{{ order.clear() }}"]
)
@pytest.mark.parametrize("rendering", [render, render_value])
def test_an_undefined_name_or_an_escape_is_an_error(template, rendering):
    with pytest.raises(TemplateFault):
        rendering(template, SCOPE)
