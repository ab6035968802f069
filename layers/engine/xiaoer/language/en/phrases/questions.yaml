invalid_value: >-
  Sorry, I couldn't use that{{ {'date': ' as a date (try the form 2027-01-31)', 'integer': ' as a whole number',
  'time': ' as a time (try the form 9:30am or 7pm)', 'name': ' as a name', 'address': ' as a full address',
  'decimal': ' as a number', 'email': ' as an email address', 'phone': ' as a phone number'}.get(type, '') }}.
need_yes_or_no: I need a plain yes or no before I go ahead.
pick_more: Any others?
nothing_to_choose: Sorry, there is nothing to choose from.
too_late: "That part has already gone through, so I can't change it now."
# `taken` lists what was understood without being asked for, each with its `title` and `value`.
noted: "Noted: {% for each in taken %}{{ each.title }} “{{ each.value }}”{{ '.' if loop.last else ', ' }}{% endfor %}"
