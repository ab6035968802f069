product_found: >-
  {% if sold_out %}{{ 'This matches, but it is' if total == 1 else 'These match, but they are' }} sold out for now.
  {%- elif further %}Here are some more.
  {%- elif total == 1 %}This one matches.
  {%- elif total > shown %}I found {{ total }}. Here are the first {{ shown }}.
  {%- else %}I found these {{ total }}.{% endif %}
product_suited: "Going by {{ 'its description, this' if total == 1 else 'their descriptions, these' }} may suit."
# `refused` are things that the customer does not want, of which these products' rows say nothing either way.
product_unstated: "I left out any whose details mention “{{ refused | join('” or “') }}”. If it matters, please check the label too."
product_some: Here is some of what we sell.
product_categories: "We sell {{ categories | join(', ') }}. What are you looking for?"
product_not_sold: >-
  Sorry, we don't sell “{{ asked }}”, as far as I can find.
  {%- if categories %} We do have {{ categories | join(', ') }}.{% endif %}
product_only_named: "I can't find “{{ asked }}” by itself. We do have {{ names | join(', ') }}."
product_untranslated: "Our product details are in English, and I can't tell what “{{ asked }}” is. Tell me its English name, or pick below."
# `lowest` is the lowest price of that kind, if a price was asked for.
product_no_match: >-
  Sorry, we don't have {{ 'any' if kind else 'anything' }} like that.
  {%- if lowest %} Prices{{ ' for “' ~ kind ~ '”' if kind }} start at {{ lowest }}.{% endif %}
product_no_more: That is all that we have of those.
product_which: Which product do you mean? Pick one, or tell me its name.
# `among` is `all` that match, or `these` on the screen.
product_leader: >-
  {{ 'Of these, the' if among == 'these' else 'The' }}
  {{ {'least_price': 'cheapest', 'most_price': 'most expensive', 'least_weight': 'lightest', 'most_weight': 'heaviest',
  'least_capacity': 'smallest', 'most_capacity': 'largest'}[order] }} is {{ name }}, at {{ figure }}.
product_price: |-
  {% if not price %}I don't have a price for {{ name }}.
  {%- elif variants %}{{ name }} costs {{ price }}:{% for each in variants %}
  {{ each.name }}: {{ each.price }}{% endfor %}
  {%- else %}{{ name }}{{ ' (' ~ variant ~ ')' if variant }} costs {{ price }}.{% endif %}
product_stock: |-
  {{ name }}{{ ':' if variants | length > 1 }}{% for each in variants %}{{ '\n' ~ each.name if variants | length > 1 else ' (' ~ each.name ~ ')' if each.name }}:
  {%- if each.available is none %} I can't see how many we have
  {%- elif not each.available %} sold out
  {%- elif each.count %} {{ each.count }} in stock
  {%- else %} in stock{% endif %}{% endfor %}.
product_no_variant: |-
  Sorry, {{ name }} doesn't come in {{ asked | join(', ') }}.{% for each in attributes %}
  {{ each.label }}: {{ each.values | join(', ') }}{% endfor %}
product_attributes: |-
  {{ name }}{% for each in attributes %}
  {{ each.label }}: {{ each.values | join(', ') }}{% endfor %}
product_overview: |-
  {{ name }}{{ ', ' ~ price if price }}{{ '' if available is none else ', in stock' if available else ', sold out for now' }}.
  {{- '\n' ~ description if description }}{% for each in attributes %}
  {{ each.label }}: {{ each.values | join(', ') }}{% endfor %}{{ '\n' ~ url if url }}
# `question` is the FAQ row's own, if the text is an answer to one. `is_new` if the talk was not yet about this product.
product_passage: |-
  {% if not sure %}I can't find a sure answer to that for {{ name }}. This is the nearest that I have:
  {% elif is_new %}{{ name }}: {% endif %}{{ text }}
product_unknown: "Sorry, I don't have that information about {{ name }}."
product_comparison: |-
  {% for product in products %}{{ '\n\n' if not loop.first }}{{ product.name }}{{ ': ' ~ product.price if product.price }}{{ ' (sold out)' if product.sold_out }}
  {%- for each in product.attributes %}
  {{ each.label }}: {{ each.values | join(', ') }}{% endfor %}{{ '\n' ~ product.summary if product.summary }}
  {{- '\nIts details say nothing of that.' if product.is_silent }}{% endfor %}
product_not_live: "I couldn't check the latest prices and stock just now, so these may have changed."
product_gone: Sorry, we don't sell that product any more.
product_sold_out: Sold out
button_more_products: Show more
product_ask_for_more: show me more  # what that button says for the customer
