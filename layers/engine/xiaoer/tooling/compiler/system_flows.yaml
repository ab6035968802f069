# The bot's own phrases. A bot replaces one with flows/system_<name>.yaml.
task_started: ""
task_interrupted: {en: "I'll keep “{{ task }}” for later.", zh: "「{{ task }}」先为您保留。"}
task_resumed: {en: "Back to “{{ task }}”.", zh: "好的，继续「{{ task }}」。"}
task_cancelled: {en: "All right, I've dropped “{{ task }}”.", zh: "好的，「{{ task }}」不再继续。"}
task_lapsed:
  en: "That request lapsed while you were away, and I didn't act on this answer. Shall we start “{{ task }}” again?"
  zh: "间隔太久，之前的请求已失效，本次回复没有执行。要重新「{{ task }}」吗？"
task_unavailable: {en: "Sorry, I can't do that for you right now.", zh: 抱歉，暂时无法为您办理这项业务。}
offer_resume: {en: "Shall we go on with “{{ task }}”?", zh: "要继续「{{ task }}」吗？"}

cannot_handle:
  en: Sorry, I didn't understand that. Could you put it another way?
  zh: 抱歉，我没明白您的意思，可以换个说法吗？
did_you_mean: {en: "Did you mean one of these?", zh: 您是想问这些吗？}
which_first: {en: "One thing at a time: which shall we do first?", zh: 我们一件一件来，您想先办哪一件？}
which_object:
  en: "Which {{ object_type }} do you mean? Please send me its card."
  zh: "请问是哪个{{ {'product': '商品', 'order': '订单'}.get(object_type, '') }}？请把它的卡片发给我。"
what_about_object:  # `title` is that of the card, if the bot showed it
  en: "What would you like to do with {{ '“' ~ title ~ '”' if title else focus.type ~ ' ' ~ focus.id }}?"
  zh: "关于{{ '「' ~ title ~ '」' if title else {'product': '商品', 'order': '订单'}.get(focus.type, '') ~ ' ' ~ focus.id }}，您需要什么帮助？"
out_of_date: {en: "That answer is out of date, so I haven't acted on it.", zh: 这个回复已过期，我没有执行。}
empty: {en: "I'm here. What can I help you with?", zh: 我在呢，请问有什么可以帮您？}
attachment:
  en: I can't open pictures, voice messages or files. Could you type it for me?
  zh: 我暂时看不了图片、语音和文件，麻烦您用文字描述一下。
declined: {en: "All right. Is there anything else I can do?", zh: 好的，还有什么可以帮您？}
dont_know: {en: "Sorry, I don't know the answer to that.", zh: 抱歉，这个问题我不知道答案。}
apology: {en: "Sorry, something went wrong on my side. Please try again.", zh: 抱歉，我这边出了点问题，请再试一次。}
too_fast:
  en: That's more messages than I can keep up with. Please send this one again in a minute.
  zh: 消息有点多，我跟不上了，请一分钟后再发一次。

invalid_value:
  en: "Sorry, I couldn't use that{{ {'date': ' as a date (try the form 2027-01-31)', 'integer': ' as a whole number',
    'decimal': ' as a number', 'email': ' as an email address', 'phone': ' as a phone number'}.get(type, '') }}."
  zh: "抱歉，我没能识别{{ {'date': '这个日期（可以写成 2027-01-31）', 'integer': '这个数量', 'decimal': '这个数字',
    'email': '这个邮箱', 'phone': '这个电话号码'}.get(type, '您的回答') }}。"
need_yes_or_no: {en: "I need a plain yes or no before I go ahead.", zh: 需要您明确答复后我才能办理。}
pick_more: {en: "Any others?", zh: 还有其他的吗？}
nothing_to_choose: {en: "Sorry, there is nothing to choose from.", zh: 抱歉，目前没有可选的项目。}
too_late: {en: "That part has already gone through, so I can't change it now.", zh: 这一步已经办理，无法再修改。}

action_failed:
  en: "{{ \"Sorry, I can't find that.\" if error.code == 'not_found' else \"Sorry, that didn't work. Please try again later.\" }}"
  zh: "{{ '抱歉，没有找到相关信息。' if error.code == 'not_found' else '抱歉，这次没有办成，请稍后再试。' }}"
checking:
  en: I'm checking whether that went through, and I'll tell you as soon as I know. There is no need to ask again.
  zh: 正在核实办理结果，一有消息就告诉您，请不要重复提交。
still_checking: {en: "I'm still checking on your earlier request.", zh: 您之前的请求还在核实中。}
write_in_progress:
  en: I can't start that until I know how your earlier request went.
  zh: 要等上一个请求核实清楚后，才能办理这一项。
write_done: {en: "That's done.", zh: 已经办好了。}
write_unknown:
  en: I couldn't find out whether your request went through, so a colleague will check it.
  zh: 暂时无法核实您的请求是否办成，将由同事为您查证。

offer_human: {en: "Would you like to talk to a person?", zh: 需要为您转接人工客服吗？}
handoff: {en: "I'm passing you to a person, who will reply here.", zh: 正在为您转接人工客服，稍后会在这里回复您。}
bot_returned: {en: "The assistant is back, and happy to help.", zh: 智能客服已恢复，继续为您服务。}

chitchat_greet: {en: "Hello! How can I help?", zh: 您好！请问有什么可以帮您？}
chitchat_thanks: {en: "You're welcome!", zh: 不客气！}
chitchat_bye: {en: "Goodbye, and come again!", zh: 再见，欢迎下次光临！}
chitchat_acknowledge: {en: "All right.", zh: 好的。}
chitchat_how_are_you: {en: "Very well, thank you. How can I help?", zh: 我很好，谢谢！有什么可以帮您？}
chitchat_who: {en: "I'm {{ bot }}'s automated assistant.", zh: "我是{{ bot }}的智能客服。"}
chitchat_help: {en: "Here is what I can do. You can also just ask me a question.", zh: 这些我都可以帮您办理，也可以直接向我提问。}
chitchat_praise: {en: "Thank you, that's kind!", zh: 谢谢夸奖！}
chitchat_complain:
  en: I'm sorry about that. Tell me what went wrong, or ask for a person.
  zh: 很抱歉给您带来不好的体验。请告诉我具体问题，也可以转接人工客服。

button_continue: {en: Continue, zh: 继续}
button_cancel: {en: Cancel, zh: 不用了}
button_confirm: {en: "Yes", zh: 确认}
button_refuse: {en: "No", zh: 取消}
button_yes: {en: "Yes", zh: 是}
button_no: {en: "No", zh: 否}
button_skip: {en: Skip, zh: 跳过}
button_done: {en: That's all, zh: 就这些}
button_human: {en: Talk to a person, zh: 转人工}
