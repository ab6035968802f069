offer_human: Would you like to talk to a person?
handoff: "I'm passing you to a person, who will reply here."
bot_returned: The assistant is back, and happy to help.
