examples: [count to three, 数到三]
steps:
  - say: one
  - say: two
  - say: three
