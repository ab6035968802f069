examples: [change the shipping address, send my order to a new address, the address on order W1234567 is wrong]
slots:
  street: {type: text}
  unit: {type: text}
  city: {type: text}
  state: {type: text}
  new_zip: {type: text, pattern: '\d{5}', title: zip}
steps:
  - set: {needed_status: pending}
  - call: find_order
  - {collect: street, ask: "What is the new street and number?"}
  - {collect: unit, ask: "Any suite or flat?", optional: true, default: ""}
  - {collect: city, ask: "Which city?"}
  - {collect: state, ask: "Which state?", validate: {if: state | length == 2, else: Please give its two letters.}}
  - {collect: new_zip, ask: "Which zip code?"}
  - confirm: "Send {{ order.order_id }} to {{ [street, unit, city, state | upper, new_zip] | select | join(', ') }}?"
  - action: change_address
    with:
      order_id: "{{ order.order_id }}"
      address:
        {address1: "{{ street }}", address2: "{{ unit }}", city: "{{ city }}", state: "{{ state | upper }}",
         zip: "{{ new_zip }}", country: "{{ order.address.country }}"}
  - say: The address is changed.
