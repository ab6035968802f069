photo_received: Thank you, I have your {{ "file" if count == 1 else "files" }}.
photo_what_for: I can't see what is in it myself. What can I help you with?
