photo_received: 收到您发来的文件了。
photo_what_for: 我看不了其中的内容，请问需要什么帮助？
