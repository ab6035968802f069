examples: [run the python]
steps:
  - action: greet
    with: {breaks: false}
    save: greeted
  - say: "{{ greeted.results | join(' | ') }}"
  - action: greet
    with: {breaks: true}
    on_error:
      - say: It broke.
