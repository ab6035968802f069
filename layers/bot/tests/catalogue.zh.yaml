- name: 按种类、颜色和价格找商品
  turns:
    - {user: 有没有两百以内的蓝色保温杯, says: 焖茶保温杯}
    - {user: 你们卖咖啡吗, says: 没有找到}

- name: 询问其中一件
  turns:
    - {user: 有哪些烧水壶, says: 铸铁烧水壶}
    - {user: 第二个多重, says: 1.9 kg}
