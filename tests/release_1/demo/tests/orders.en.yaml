# The demo's actions are Python, so they really run, each test on a fresh copy of sample_shop.json.
- name: an order is picked from cards
  turns:
    - {user: please show my orders, intent: order_status, asks: order_id, says: [A1001, A1003], never_says: B2001}
    - {press: A1003, says: paid and not yet shipped, asks: null}

- name: someone else's order looks like one that does not exist
  turns:
    - {user: check my order B2001, says: I can't find that order, never_says: "398", asks: order_id}
    - {user: A1002, says: delivered}

- name: a guest is asked who they are
  guest: true
  turns:
    - {user: where is my parcel now, asks: email}
    - {user: mei@example.com, asks: order_id, calls: [find_customer, list_orders]}
    - {user: A1001, says: [SF7301001, due tomorrow]}

- name: an order that has not shipped has no parcel
  turns:
    - {user: track order A1003 please, says: has no parcel}

- name: an order's card is what the next question is about
  turns:
    - {card: {type: order, id: A1001}, track: clarify}
    - {press: Track a parcel, says: SF7301001}

- name: an order is cancelled before it ships
  turns:
    - {user: I want to cancel order A1003, asks: confirm, says: "89.50", buttons: ["Yes", "No"]}
    - {press: "Yes", calls: [{cancel_order: {order_id: A1003}}], says: is cancelled}
    - {user: check my order A1003, says: cancelled}

- name: a shipped order is not cancelled
  turns:
    - {user: I want to cancel order A1001, says: can't be cancelled, asks: null}

- name: the address of an unshipped order is changed
  turns:
    - {user: change the delivery address of A1003, asks: address}
    - {user: here, says: the full address, asks: address}
    - {user: "3 Lotus Road, Ningbo", asks: confirm}
    - {user: "yes", calls: [{change_address: {address: "3 Lotus Road, Ningbo"}}], says: will go to 3 Lotus Road}

- name: the address of a delivered order stays
  turns:
    - {user: change the delivery address of A1002, says: can't be changed}
