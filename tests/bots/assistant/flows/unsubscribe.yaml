title: Stop the newsletter
examples: [unsubscribe me, stop the newsletter, 退订邮件]
steps:
  - action: unsubscribe
    unconfirmed: true
  - say: Done. Mail stops within 48 hours.
    rephrase: true
