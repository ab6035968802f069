action_failed: >-
  {{ "Sorry, I can't find that." if error.code == 'not_found' else "Sorry, that didn't work. Please try again
  later." }}
checking: >-
  I'm checking whether that went through, and I'll tell you as soon as I know. There is no need to ask again.
still_checking: "I'm still checking on your earlier request."
write_in_progress: "I can't start that until I know how your earlier request went."
write_done: "That's done."
write_unknown: "I couldn't find out whether your request went through, so a colleague will check it."
confirm_again: "Just to be sure, please answer this question once more."
details_changed: "Something has changed since I asked, so I haven't gone ahead."
recheck_failed: "I couldn't reach the shop to check the latest details, so nothing has been done. Please try again."
