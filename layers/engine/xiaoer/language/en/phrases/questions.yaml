invalid_value: >-
  Sorry, I couldn't use that{{ {'date': ' as a date (try the form 2027-01-31)', 'integer': ' as a whole number',
  'decimal': ' as a number', 'email': ' as an email address', 'phone': ' as a phone number'}.get(type, '') }}.
need_yes_or_no: I need a plain yes or no before I go ahead.
pick_more: Any others?
nothing_to_choose: Sorry, there is nothing to choose from.
too_late: "That part has already gone through, so I can't change it now."
