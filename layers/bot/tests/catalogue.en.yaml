- name: products are found by kind, colour and price
  turns:
    - {user: do you have a blue flask under 200, says: Steeping flask}
    - {user: do you sell coffee, says: "don't sell"}

- name: one of several is asked about
  turns:
    - {user: do you have any kettles, says: Cast iron kettle}
    - {user: how heavy is the second one, says: 1.9 kg}
