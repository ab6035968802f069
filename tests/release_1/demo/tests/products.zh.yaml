- name: 推荐有货的商品，点选后可以提问
  turns:
    - {user: 有什么推荐的吗, says: [紫砂茶壶, 青瓷茶杯], never_says: 竹制茶盘}
    - {press: 青瓷茶杯, track: clarify}
    - {user: 这个卖多少钱, intent: product_price, says: "19.90"}

- name: 引用政策时注明出处
  turns:
    - {user: 你们的退货政策是什么, intent: return_policy, sources: policies/returns.zh.md}

- name: 没说是哪个商品或订单时先问清楚
  turns:
    - {user: 这单我付了多少钱, says: 请输入订单号}
    - {user: 价格是多少, says: 哪个商品}
    - {press: 看看商品, says: 紫砂茶壶}
    - {user: 茶壶的价格是多少, says: "199.00"}
