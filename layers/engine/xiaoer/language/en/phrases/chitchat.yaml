chitchat_greet: Hello! How can I help?
chitchat_thanks: "You're welcome!"
chitchat_bye: Goodbye, and come again!
chitchat_acknowledge: All right.
chitchat_how_are_you: Very well, thank you. How can I help?
chitchat_who: "I'm {{ bot }}'s automated assistant."
chitchat_help: Here is what I can do. You can also just ask me a question.
chitchat_praise: "Thank you, that's kind!"
chitchat_complain: "I'm sorry about that. Tell me what went wrong, or ask for a person."
