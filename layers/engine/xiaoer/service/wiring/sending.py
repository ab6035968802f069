from xiaoer.service.send_for_shop import Sending
from xiaoer.service.wiring.channels import channels
from xiaoer.service.wiring.delivery import outbox
from xiaoer.service.wiring.replies import reply_tools
from xiaoer.service.wiring.shared import wired
from xiaoer.service.wiring.turns import committer


@wired
def sending() -> Sending:
    return Sending(committer(), reply_tools(), channels(), outbox())
