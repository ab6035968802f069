- name: what is in stock is shown, and can be asked about
  turns:
    - {user: can you recommend something, says: [Clay teapot, Celadon cup], never_says: Bamboo tea tray}
    - {press: Celadon cup, track: clarify}
    - {user: how much is this one, intent: product_price, says: "19.90"}

- name: a shop that is down gives an apology
  turns:
    - {user: can you recommend something, fail: list_products, says: try again later}

- name: a policy is quoted with its source
  turns:
    - {user: what is your return policy?, intent: return_policy, sources: policies/returns.md}

- name: a question about no product or order in particular is asked back
  turns:
    - {user: how much did I pay for this order, says: type its number}
    - {user: what is the price, says: Which product}
    - {press: See the products, says: Clay teapot}
    - {user: what is the price of the teapot, says: "199.00"}
