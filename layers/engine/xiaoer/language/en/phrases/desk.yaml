offer_human: Would you like to talk to a person?
handoff: "I'm passing you to a person, who will reply here."
bot_returned: The assistant is back, and happy to help.
request_still_open: Your request is still with our staff, who will reply here.
answer_goes_to_staff: If you answer our staff, your message will still go to them.
# Sees days (from today), weekday (0 for Monday), time and timezone.
staff_away: >-
  Our staff are away, and are back {{ ["today", "tomorrow"][days] if days < 2 else "on " ~
  ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"][weekday] }} at {{ time }} ({{ timezone }}).
  They have your message and will reply here. I can help in the meantime.
ask_contact: In case you leave this page, what email address or phone number can they reach you at?
contact_noted: Thank you. Our staff will reach you at {{ contact }}.
staff_mail_subject: A reply from {{ bot }}
staff_mail: "{{ text }}\n\nTo answer, open the chat with {{ bot }} again, in the same browser or app."
# The lines of the summary, which staff read.
summary_who: "{{ conversation }}{{ ' (customer ' ~ who ~ ')' if who and who != conversation else '' }}: {{ reason }}"
summary_asked: asked for a person
summary_stepped_in: staff stepped in
summary_by_flow: the bot passed this task to staff
summary_unidentified: could not be identified
summary_in_doubt: the shop's system did not say whether a change went through
summary_kept_changing: the details changed after each yes, so nothing was done
summary_check: "To check: {{ action }} ({{ detail }}), Idempotency-Key {{ key }}"
summary_wants: "Wants: {{ task }}{{ ' (' ~ detail ~ ')' if detail else '' }}"
summary_done: "The bot answered: {{ task }} ({{ detail }})"
summary_object: "About: {{ type }} {{ id }}"
summary_contact: "Reach them at: {{ contact }}"
summary_reminder: Still waiting for staff. The request is {{ minutes }} minutes old.
