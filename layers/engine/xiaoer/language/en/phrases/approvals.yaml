approval_needed: "A supervisor has to approve this first. I've asked, and I'll tell you here as soon as they decide."
approval_pending: "Your request ({{ task }}{{ ', ' ~ about if about }}) is still waiting for approval. I'll tell you here when it is decided."
approval_withdrawn: "I've withdrawn your request ({{ task }}), and nothing has been done."
approval_declined: "I'm sorry, your request ({{ task }}) was not approved."
approval_expired: "I'm sorry, nobody approved your request ({{ task }}) in time, so nothing has been done."
approval_for_staff: "Approval needed in {{ conversation }}: {{ ask }}"
nothing_to_withdraw: "That request is no longer waiting, so it can't be withdrawn."
task_waits_its_turn: "There is news on your earlier request ({{ task }}). We'll come back to it after this."
button_withdraw: Withdraw
button_another_request: Make another request
