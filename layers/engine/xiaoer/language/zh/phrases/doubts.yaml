cannot_handle: 抱歉，我没明白您的意思，可以换个说法吗？
did_you_mean: 您是想问这些吗？
which_first: 我们一件一件来，您想先办哪一件？
which_object: "请问是哪个{{ {'product': '商品', 'order': '订单'}.get(object_type, '') }}？请把它的卡片发给我。"
# `title` is that of the card, if the bot showed it.
what_about_object: >-
  关于{{ '「' ~ title ~ '」' if title else {'product': '商品', 'order': '订单'}.get(focus.type, '') ~ ' ' ~ focus.id
  }}，您需要什么帮助？
out_of_date: 这个回复已过期，我没有执行。
empty: 我在呢，请问有什么可以帮您？
attachment: 我暂时看不了图片、语音和文件，麻烦您用文字描述一下。
declined: 好的，还有什么可以帮您？
dont_know: 抱歉，这个问题我不知道答案。
apology: 抱歉，我这边出了点问题，请再试一次。
too_fast: 消息有点多，我跟不上了，请一分钟后再发一次。
still_lost: 抱歉，还是没理解。您可以说得简单一些，也可以回复“转人工”。
left_over: 「{{ words }}」这个问题我暂时答不上来。
left_out: 这里只能登记地址，收件人和电话（{{ words }}）不会记录，如有需要请转人工。
nearest_answer: 这个问题没有查到确切的答案，最接近的是：
nothing_more: 这方面我只查得到这些。
topic_unserved: 您问的是「{{ topic }}」，这个我还处理不了。需要为您转人工吗？
not_ours: 我只能办理{{ bot }}的订单，您说的是本店的订单吗？
language: 抱歉，我看不懂这种语言，请用中文告诉我好吗？
take_your_time: 好的，不着急。
