chitchat_greet: 您好！请问有什么可以帮您？
chitchat_thanks: 不客气！
chitchat_bye: 再见，欢迎下次光临！
chitchat_acknowledge: 好的。
chitchat_how_are_you: 我很好，谢谢！有什么可以帮您？
chitchat_who: 我是{{ bot }}的智能客服。
chitchat_help: 这些我都可以帮您办理，也可以直接向我提问。
chitchat_praise: 谢谢夸奖！
chitchat_complain: 很抱歉给您带来不好的体验。请告诉我具体问题，也可以转接人工客服。
