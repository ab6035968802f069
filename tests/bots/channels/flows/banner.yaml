examples: [show the banner]
steps:
  - reply: show_banner
    with: {content: Sale}
  - reply: send_alert
    with: {message: "{{ '19.90' | decimal }}"}
  - say: Still here.
