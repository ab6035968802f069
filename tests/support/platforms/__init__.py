from tests.support.platforms.dingtalk import DingTalk, Robot
from tests.support.platforms.feishu import Feishu
from tests.support.platforms.own_systems import Crm, Ses
from tests.support.platforms.slack import Slack
from tests.support.platforms.telegram import Telegram
from tests.support.platforms.wechat import WeChat
from tests.support.platforms.whatsapp import WhatsApp

CHAT = [DingTalk, Feishu, Slack, Telegram, WeChat, WhatsApp]
TWO_WAY = [Crm, *CHAT]
EVERY = [*TWO_WAY, Robot, Ses]
