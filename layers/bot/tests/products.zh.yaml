- name: 推荐有货的商品，点选后可以提问
  turns:
    - {user: 有什么推荐的吗, says: [紫砂茶壶, 青瓷茶杯], never_says: 竹制茶盘}
    - {press: 青瓷茶杯, track: clarify}
    - {user: 这个卖多少钱, intent: product_price, says: "19.90"}

- name: 引用政策时注明出处
  turns:
    - {user: 你们的退货政策是什么, intent: return_policy, sources: policies/returns.zh.md}
