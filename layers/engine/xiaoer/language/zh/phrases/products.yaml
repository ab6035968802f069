product_found: >-
  {% if sold_out %}找到了符合条件的商品，不过暂时缺货。
  {%- elif further %}还有这几款。
  {%- elif total == 1 %}这一款符合您的要求。
  {%- elif total > shown %}找到 {{ total }} 款，先看看这 {{ shown }} 款。
  {%- else %}找到这 {{ total }} 款。{% endif %}
product_suited: "从商品介绍看，{{ '这一款' if total == 1 else '这几款' }}可能适合您。"
product_unstated: "已去掉资料里提到「{{ refused | join('」或「') }}」的商品。如果很在意，请再核对一下商品标签。"
product_some: 这是店里的部分商品。
product_categories: "店里有{{ categories | join('、') }}。您想看哪一类？"
product_not_sold: "抱歉，店里没有找到「{{ asked }}」。{% if categories %}我们有{{ categories | join('、') }}。{% endif %}"
product_only_named: "没有找到单卖的「{{ asked }}」。店里有{{ names | join('、') }}。"
product_untranslated: "店里的商品资料是英文的，我没有查到「{{ asked }}」对应哪一种。可以告诉我英文名称，或者点下面的按钮看看。"
product_no_match: "抱歉，没有符合条件的{{ kind or '商品' }}。{% if lowest %}{{ kind }}最低 {{ lowest }} 起。{% endif %}"
product_no_more: 这一类就这些了。
product_which: 请问是哪个商品？可以点选，也可以告诉我名称。
product_leader: >-
  {{ '这几款里' if among == 'these' }}{{ {'least_price': '最便宜', 'most_price': '最贵', 'least_weight': '最轻',
  'most_weight': '最重', 'least_capacity': '容量最小', 'most_capacity': '容量最大'}[order] }}的是{{ name }}，{{ figure }}。
product_price: |-
  {% if not price %}暂时查不到{{ name }}的价格。
  {%- elif variants %}{{ name }}售价 {{ price }}：{% for each in variants %}
  {{ each.name }}：{{ each.price }}{% endfor %}
  {%- else %}{{ name }}{{ '（' ~ variant ~ '）' if variant }}售价 {{ price }}。{% endif %}
product_stock: |-
  {{ name }}{{ '：' if variants | length > 1 }}{% for each in variants %}{{ '\n' ~ each.name if variants | length > 1 else '（' ~ each.name ~ '）' if each.name }}：
  {%- if each.available is none %}暂时查不到库存
  {%- elif not each.available %}暂时缺货
  {%- elif each.count %}有货，库存 {{ each.count }} 件
  {%- else %}有货{% endif %}{% endfor %}。
product_no_variant: |-
  抱歉，{{ name }}没有「{{ asked | join(' ') }}」的。{% for each in attributes %}
  {{ each.label }}：{{ each.values | join('、') }}{% endfor %}
product_attributes: |-
  {{ name }}{% for each in attributes %}
  {{ each.label }}：{{ each.values | join('、') }}{% endfor %}
product_overview: |-
  {{ name }}{{ '，' ~ price if price }}{{ '' if available is none else '，有货' if available else '，暂时缺货' }}。
  {{- '\n' ~ description if description }}{% for each in attributes %}
  {{ each.label }}：{{ each.values | join('、') }}{% endfor %}{{ '\n' ~ url if url }}
product_passage: |-
  {% if not sure %}{{ name }}的资料里没有查到确切的答案，最接近的是：
  {% elif is_new %}{{ name }}：{% endif %}{{ text }}
product_unknown: "抱歉，{{ name }}的资料里没有这项信息。"
product_comparison: |-
  {% for product in products %}{{ '\n\n' if not loop.first }}{{ product.name }}{{ '：' ~ product.price if product.price }}{{ '（暂时缺货）' if product.sold_out }}
  {%- for each in product.attributes %}
  {{ each.label }}：{{ each.values | join('、') }}{% endfor %}{{ '\n' ~ product.summary if product.summary }}
  {{- '\n资料里没有提到这一点。' if product.is_silent }}{% endfor %}
product_not_live: 暂时查不到最新的价格和库存，以上信息可能有变动。
product_gone: 抱歉，这个商品已经下架了。
product_sold_out: 暂时缺货
button_more_products: 再看几款
product_ask_for_more: 还有别的吗
