opening_hours:
  examples: [what are your opening hours, what time do you close, 营业时间, 几点下班]
  answer: {en: "Every day, 9:00 to 21:00.", zh: 每天 9:00 到 21:00。}
return_policy:
  examples: [what is your return policy, do you accept returns, 退货政策是什么, 可以退货吗]
  documents: [returns.md]
