- name: a large refund takes a photo, waits for a supervisor, and is followed up when the return arrives
  turns:
    - {user: please refund order A1006}
    - {user: two of the teapots are cracked, asks: photo}
    - {photo: true, asks: confirm, says: "597.00"}
    - {user: "yes", calls: [], says: supervisor}
    - {wait: 1d, user: "any news?", says: still waiting}
    - {approve: true, calls: [{create_refund: {amount: 597.00}}], says: Refund R1006}
    - {event: {name: return_arrived, data: {order_id: A1002}}, silent: true}
    - {wait: 3d, event: {name: return_arrived, data: {order_id: A1006}}, says: has arrived}

- name: a return that does not come is asked for
  turns:
    - {user: please refund order A1006}
    - {user: two of the teapots are cracked}
    - {press: Skip}
    - {user: "yes"}
    - {approve: true}
    - {wait: 15d, says: has not reached us}

- name: a refund that the supervisor declines is not made
  turns:
    - {user: please refund order A1006}
    - {user: two of the teapots are cracked}
    - {photo: true}
    - {user: "yes"}
    - {approve: false, calls: []}
