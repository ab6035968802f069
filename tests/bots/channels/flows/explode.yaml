examples: [divide by zero]
steps:
  - say: "{{ 1 / 0 }}"
