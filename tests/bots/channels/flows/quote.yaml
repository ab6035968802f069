examples: [quote me]
slots:
  words: {type: text}
steps:
  - collect: words
    ask: Which words?
  - say: "You said: {{ words }}"
  - reply: via_robot
    with: {text: "They said: {{ words }}"}
