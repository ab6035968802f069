# Every bot's classifier also learns these. A phrase that the bot lists itself belongs to the bot.
"chitchat:greet": [hello, hi, hey, hi there, hello there, good morning, good afternoon, good evening, anyone there,
  hiya, 你好, 您好, 嗨, 哈喽, 在吗, 在不在, 有人吗, 早上好, 下午好, 晚上好, 你好呀]
"chitchat:thanks": [thanks, thank you, thanks a lot, thank you so much, many thanks, thx, cheers, much appreciated,
  ok thanks, great thanks, 谢谢, 谢谢你, 多谢, 感谢, 非常感谢, 辛苦了, 好的谢谢, 谢啦]
"chitchat:bye": [bye, goodbye, see you, see you later, bye for now, good night, that's all for today, 再见, 拜拜, 回头见,
  晚安, 先这样吧, 没别的事了]
"chitchat:acknowledge": [ok, okay, got it, i see, understood, alright, makes sense, 知道了, 明白了, 了解, 收到, 哦, 好吧]
"chitchat:how_are_you": [how are you, how's it going, how are you doing today, what's up, 你好吗, 最近怎么样, 你今天过得好吗]
"chitchat:who": [who are you, what's your name, are you a robot, are you a bot, am i talking to a machine, 你是谁,
  你叫什么名字, 你是机器人吗, 你是真人吗]
"chitchat:help": [help, what can you do, how can you help me, what do you do, menu, show me the options, i need help,
  你能做什么, 你会什么, 帮助, 菜单, 有什么功能, 你能帮我什么]
"chitchat:praise": [you are great, well done, awesome, nice work, very helpful, perfect, 你真棒, 太好了, 真不错, 厉害, 服务真好]
"chitchat:complain": [you are useless, this is terrible, stupid bot, awful service, i am so annoyed, you are no help,
  你真笨, 太差了, 什么破服务, 气死我了, 一点用都没有]
":human": [let me talk to somebody, i want a real person, get me a human being, connect me with your staff,
  can a person help me instead, put me through to support, i'd like to speak with a manager, 我想和真人聊,
  让你们的工作人员来, 帮我接一下客服人员, 我不想跟机器人说, 找你们经理]
":out_of_scope": [what's the weather like today, tell me a joke, who won the game last night, write me a poem,
  what is the capital of peru, how tall is that mountain, solve this equation, what is the meaning of life,
  do you like movies, my cat is asleep, i am going for a walk, how do i cook noodles, who is the president,
  今天天气怎么样, 讲个笑话, 昨晚比赛谁赢了, 写一首诗, 地球有多大, 你喜欢看电影吗, 我的猫睡着了, 面条怎么煮, 人生的意义是什么]
