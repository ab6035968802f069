from decimal import Decimal

import pytest

from xiaoer.templating.templates import TemplateFault, render


@pytest.mark.parametrize("number", ["1e300000", "1e-300000", '[{"deep": -1E+999999999}]'])
def test_a_tool_refuses_a_number_that_cannot_be_written_out(shop, number):
    parameters = f'{{"template": "welcome", "variables": {{"name": {number}}}}}'
    body = f'{{"conversation_id": "u1", "parameters": {parameters}}}'.encode()
    result = shop.request("POST", "/v1/replies/template_message", body)
    assert (result.status, "variables" in result.json["detail"]) == (422, True)


def test_a_template_does_not_write_one_out():
    scope = {"n": Decimal("1e300000"), "usual": Decimal("1e3")}
    assert render("{{ n }} {{ usual }} {{ usual | int }}", scope) == "1E+300000 1000 1000"
    with pytest.raises(TemplateFault):
        render("{{ n | int }}", scope)
