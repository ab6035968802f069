examples: [post between two words]
steps:
  - say: one
  - reply: via_crm
    with: {text: two}
  - say: three
