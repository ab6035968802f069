task_started: ''
task_interrupted: "I'll keep “{{ task }}” for later."
task_resumed: Back to “{{ task }}”.
task_cancelled: "All right, I've dropped “{{ task }}”."
task_lapsed: >-
  That request lapsed while you were away, and I didn't act on this answer. Shall we start “{{ task }}” again?
task_unavailable: "Sorry, I can't do that for you right now."
offer_resume: Shall we go on with “{{ task }}”?
task_next: "Next, “{{ task }}”."
