cannot_handle: "Sorry, I didn't understand that. Could you put it another way?"
did_you_mean: Did you mean one of these?
which_first: 'One thing at a time: which shall we do first?'
which_object: Which {{ object_type }} do you mean? Please send me its card.
# `title` is that of the card, if the bot showed it.
what_about_object: >-
  What would you like to do with {{ '“' ~ title ~ '”' if title else focus.type ~ ' ' ~ focus.id }}?
out_of_date: "That answer is out of date, so I haven't acted on it."
empty: "I'm here. What can I help you with?"
attachment: "I can't open pictures, voice messages or files. Could you type it for me?"
declined: All right. Is there anything else I can do?
dont_know: "Sorry, I don't know the answer to that."
apology: Sorry, something went wrong on my side. Please try again.
too_fast: "That's more messages than I can keep up with. Please send this one again in a minute."
still_lost: I still haven't understood, I'm afraid. A few plain words may help, or you can ask for a person.
# `words` is the part of the message that nothing answers.
left_over: "I don't have an answer to “{{ words }}”."
left_out: "I can take only the address here, and not a name or a phone number ({{ words }}). For those, ask for a person."
nearest_answer: "I may not have an exact answer to that. This is the nearest that I have:"
nothing_more: That is all that I have on it.
topic_unserved: "I take it this is about “{{ topic }}”, which I can't help with myself. Shall I get a person for you?"
not_ours: "I can only help with orders from {{ bot }}. Is this about one of those?"
language: Sorry, I can't read that language. Could you write in English?
take_your_time: Take your time.
