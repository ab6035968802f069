- name: an invoice
  turns:
    - {user: "I need an invoice for order A1002"}
    - {user: "Willow Trading"}
    - {press: Skip}
    - {user: "yes", says: invoice is requested}

- name: an invoice goes to staff if the shop is down
  turns:
    - {user: "I need an invoice for order A1002"}
    - {user: "Willow Trading"}
    - {press: Skip}
    - {user: "yes", fail: request_invoice, track: human}

- name: an invoice for an order in the wrong state
  turns:
    - {user: "I need an invoice for order A1005", says: nothing to invoice, asks: null}

- name: a wish to hurry
  turns:
    - {user: "please hurry my order A1003", says: as soon as it can}

- name: a wish to hurry goes to staff if the shop is down
  turns:
    - {user: "please hurry my order A1003", fail: hurry_order, track: human}

- name: a wish to hurry for an order in the wrong state
  turns:
    - {user: "please hurry my order A1001", says: on its way, asks: null}

- name: an exchange
  turns:
    - {user: "start an exchange for order A1002"}
    - {user: "the white one"}
    - {user: "yes", says: exchange is requested}

- name: an exchange goes to staff if the shop is down
  turns:
    - {user: "start an exchange for order A1002"}
    - {user: "the white one"}
    - {user: "yes", fail: request_return, track: human}

- name: an exchange for an order in the wrong state
  turns:
    - {user: "start an exchange for order A1003", says: not yet shipped, asks: null}

- name: a missing item
  turns:
    - {user: "an item is missing from my parcel A1002"}
    - {user: "the box was empty", says: I have reported it}

- name: a missing item goes to staff if the shop is down
  turns:
    - {user: "an item is missing from my parcel A1002"}
    - {user: "the box was empty", fail: report_problem, track: human}

- name: a missing item for an order in the wrong state
  turns:
    - {user: "an item is missing from my parcel A1003", says: not yet shipped, asks: null}

- name: a refund that was paid, and an order that has none
  turns:
    - {user: "has my refund for order A1004 been paid", says: was sent back}
    - {user: "has my refund for order A1001 been paid", says: has no refund}

- name: an order that has not shipped, and one that was signed for
  turns:
    - {user: "track order A1003", says: within 48 hours}
    - {user: "track order A1002", says: "If you don't have it"}
