if: not customer.id
slots:
  email: {type: email}
  full_name: {type: text}
  zip: {type: text, pattern: '\d{5}'}
steps:
  - collect: email
    ask: What is your email address? Skip this to use your name and zip code.
    optional: true
  - if: email
    then:
      - identify: find_user
        with: {email: "{{ email }}"}
        id: user_id
        on_error:
          - say: I can't find an account with that address.
          - ask_again: email
    else:
      - collect: full_name
        ask: What is your full name?
        validate: {if: full_name.split() | length > 1, else: I need your first and last name.}
      - collect: zip
        ask: And your zip code?
      - identify: find_user
        with: {first_name: "{{ full_name.split()[-2] }}", last_name: "{{ full_name.split()[-1] }}", zip: "{{ zip }}"}
        id: user_id
        on_error:
          - say: I can't find an account with that name and zip code.
          - ask_again: [full_name, zip]
