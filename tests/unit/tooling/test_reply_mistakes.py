"""What is wrong with a bot's channels, reply tools and templates is said when it loads."""

import pytest

from tests.support.shop import write_bot
from xiaoer.base.mistakes import Mistakes
from xiaoer.tooling.compiler.source import BotSource

ROBOT = 'channels:\n  group: {type: dingtalk_robot, url: "${URL}"}\n'
SLACK = 'channels:\n  group: {type: slack, bot_token: "${TOKEN}", signing_secret: "${SECRET}"}\n'
TOOL = (
    ROBOT
    + "reply_tools:\n  tell:\n    channel: group\n    parameters:\n"
    + "      message: {required: true, mapped_to: content}\n"
)
CHANNEL = "from xiaoer import Channel\n\nclass Own(Channel):\n"


def read(folder, config, **files):
    return BotSource.read(write_bot(folder, {"bot.yaml": f"name: Shop\n{config}", **files})).definition.config


@pytest.mark.parametrize(
    ("config", "line", "said"),
    [
        ("channels:\n  a: {type: slak}\n", 3, "Did you mean `slack`?"),
        ("channels:\n  a: {type: webhook}\n", 3, "`url` is missing"),
        ("channels:\n  a: {type: webhook, url: shop.example}\n", 3, "http"),
        ("channels:\n  a: {type: webhook, url: 'http://a', secrt: x}\n", 3, "Did you mean `secret`?"),
        ("channels:\n  a: {type: webhook, url: 'http://a', secret: whsec_}\n", 3, "not a Standard Webhooks secret"),
        ("channels:\n  a: {type: email, from: nobody}\n", 3, "expected one email address"),
        ("channels:\n  IDE_TEXT: {type: webhook, url: 'http://a'}\n", 3, "is a built-in channel"),
        ("replies: {default_channel: sms}\n", 2, "unknown channel `sms`"),
        (TOOL.replace("channel: group", "channel: grup"), 6, "Did you mean `group`?"),
        (TOOL + "      mention: {type: array}\n", 9, "Did you mean `mentions`?"),
        (TOOL + "      mentions: {}\n", 9, "Write `type: array`"),
        (TOOL + "      mentions: {type: array, default: all}\n", 9, "default: expected an array"),
        (TOOL + "      content: {}\n", 8, "two parameters are mapped to `content`"),
        (
            TOOL.replace("message: {required: true, mapped_to: content}", "mentions: {type: array}"),
            5,
            "needs `content`",
        ),
        ("handoff: {mail: group}\n" + TOOL, 2, "not a channel of type `email`"),
        ("handoff: {hours: {weekdays: '09:00-18:00'}}\n", 2, "such as mon-fri"),
        (TOOL + "    template: receipt\n", 9, "unknown template `receipt`"),
        (TOOL.replace("message:", "words:") + "handoff: {notify: tell}\n", 9, "has no parameter `message`"),
        ("handoff: {notify: tell}\n" + TOOL.replace("    channel: group\n", ""), 2, "to the customer"),
        ("handoff: {notify: tell}\n" + TOOL.replace("channel: group", "channel: IDE_TEXT"), 2, "to the customer"),
        ("handoff: {notify: tell}\n" + TOOL.replace(ROBOT, SLACK), 2, "to the customer"),
    ],
)
def test_a_mistake_in_bot_yaml_is_placed(tmp_path, config, line, said):
    with pytest.raises(Mistakes) as refusal:
        read(tmp_path, config)
    assert [m for m in refusal.value.mistakes if m.line == line and said in str(m)], refusal.value


def test_a_chat_of_the_staffs_own_may_hear_of_handoffs(tmp_path):
    config = "handoff: {notify: tell}\n" + TOOL.replace(ROBOT, SLACK.replace("slack,", "slack, to: C1,"))
    assert read(tmp_path, config).handoff.notify == "tell"


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        ("flows/a.yaml", "steps:\n  - reply: tel\n", "Did you mean `tell`?"),
        ("flows/a.yaml", "steps:\n  - reply: tell\n", "`tell` needs `message`"),
        ("flows/a.yaml", "steps:\n  - {reply: tell, with: {message: x, mesage: x}}\n", "no parameter `mesage`"),
        ("flows/a.yaml", "steps:\n  - {reply: template_message, with: {template: no_such}}\n", "unknown template"),
        ("templates/a.txt", "{{ unclosed", "does not parse"),
        ("templates/a.docx", "", "this is not a template"),
        ("extensions.py", CHANNEL + "    code = 'OWN'\n", "lacks `send`"),
        ("extensions.py", CHANNEL + "    def send(self, outgoing, context): ...\n", "has no `code`"),
        ("extensions.py", CHANNEL + "    code = 'email'\n", "cannot be the code"),
        ("extensions.py", "import xiaoer\n@xiaoer.reply_tool_provider\ndef p(): return {'a': {'chanel': 1}}", "chanel"),
        ("extensions.py", "import xiaoer\n@xiaoer.reply_tool_provider\ndef p(): return 1 / 0", "ZeroDivisionError"),
        (
            "extensions.py",
            "import xiaoer\n@xiaoer.reply_tool_provider\ndef p(): return {'a': {'channel': 'b'}}",
            "channel `b`",
        ),
    ],
)
def test_a_mistake_in_another_file_names_it(tmp_path, file, text, said):
    with pytest.raises(Mistakes) as refusal:
        read(tmp_path, TOOL, **{file: text})
    assert [m for m in refusal.value.mistakes if m.file.endswith(file) and said in str(m)], refusal.value


def test_a_tools_template_may_use_only_its_parameters(tmp_path):
    with pytest.raises(Mistakes, match="the template needs `amount`"):
        read(tmp_path, TOOL + "    template: receipt\n", **{"templates/receipt.txt": "{{ amount }}"})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
def test_a_template_reads_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/Receipt.zh_CN.TXT").write_bytes("主题：退款通知\r\n\r\n您的退款已经提交。".encode(encoding))
    assert read(tmp_path, "").templates == {"Receipt": {"zh-cn": "主题：退款通知\n\n您的退款已经提交。"}}


def test_a_built_in_tool_can_be_turned_off_and_still_be_named(tmp_path):
    flow = {"flows/a.yaml": "steps:\n  - {reply: send_card, with: {title: x}}\n"}
    assert not read(tmp_path, "reply_tools:\n  send_card: {enabled: false}\n", **flow).all_tools["send_card"].enabled
