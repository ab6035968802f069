- name: a yes that is delivered twice refunds once
  turns:
    - {user: please refund order A1002, asks: reason}
    - {user: the cup has a crack, asks: confirm, says: "19.90"}
    - user: "yes"
      twice: true
      calls: [{create_refund: {order_id: A1002, amount: 19.90, reason: the cup has a crack}}]
      says: Refund R1002
    - {user: please refund order A1002, says: already refunded, asks: null}

- name: a no refunds nothing
  turns:
    - {user: please refund order A1002, asks: reason}
    - {user: the cup has a crack, asks: confirm}
    - {press: "No", calls: [], asks: null}

- name: a refund that the shop refuses is reported
  turns:
    - {user: please refund order A1002}
    - {user: the cup has a crack}
    - {user: "yes", fail: {create_refund: not_refundable}, says: can't be refunded, never_says: on its way}

- name: a refund whose answer is lost is settled later
  turns:
    - {user: please refund order A1002}
    - {user: the cup has a crack}
    - {user: "yes", fail: {create_refund: timeout}, says: I'm checking}
    - {wait: 2m, calls: [create_refund], says: Refund R1002}

- name: consent lapses with the session
  turns:
    - {user: please refund order A1002}
    - {user: the cup has a crack, asks: confirm}
    - {wait: 2h, user: "yes", calls: [], says: lapsed}

- name: a question in the middle of a refund is answered, and the refund goes on
  turns:
    - {user: I'd like a refund please, asks: order_id}
    - {user: what are your opening hours?, intent: opening_hours, says: "21:00"}
    - {press: Continue, asks: order_id}

- name: the bot is silent while staff have the conversation
  turns:
    - {user: please refund order A1002}
    - {takeover: true, user: are you there?, silent: true, handled_by: human}
    - {staff: I will look into it., silent: true}
    - {takeover: false, user: what are your opening hours?, says: "21:00", handled_by: bot}
