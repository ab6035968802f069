button_continue: Continue
button_cancel: Cancel
button_confirm: 'Yes'
button_refuse: 'No'
button_yes: 'Yes'
button_no: 'No'
button_skip: Skip
button_done: "That's all"
button_human: Talk to a person
